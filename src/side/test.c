/* Carries a test to another start of this program. */
#include "side/test.h"

#include "base/arithmetic.h"
#include "os/module.h"
#include "side/route.h"

#include <stdlib.h>

enum {
    /* A parameter may be of any type, such as a vector. */
    PARAMETER_ALIGNMENT = 64
};

typedef struct received_test {
    tpi_test test;
    tp_route routes[TP_TIER_COUNT + 1];
    _Alignas(PARAMETER_ALIGNMENT) unsigned char parameter[];
} received_test;

/* The struct travels as it is. These are the pointers in it that are of use afterwards. */
#define TEXTS(X)     \
    X(written.suite) \
    X(written.name)  \
    X(written.file) X(written.compiled_for) X(written.options.tiers) X(written.options.reference)
#define FUNCTIONS(X)        \
    X(written.body)         \
    X(written.wrapper)      \
    X(written.side_wrapper) \
    X(written.options.init) \
    X(written.options.fini) X(suite_init) X(suite_fini) X(prepare_program) X(prepare_side)

#define PUT_TEXT(member) tpi_put_text(out, test->member);
#define PUT_FUNCTION(member) tpi_put_function(out, (tpi_function *)test->member);
#define TAKE_TEXT(member) test->member = tpi_take_text(in);
#define TAKE_FUNCTION(member) test->member = (__typeof__(test->member))tpi_take_function(in);

static void put_routes(tpi_bytes *out, const tp_test_ *test)
{
    tpi_put_number(out, tpi_masks_cpuid(test));
    for (const tp_route *route = test->options.via; route && route->tier; route++) {
        tpi_put_text(out, route->tier);
        tpi_put_text(out, route->env);
        tpi_put_function(out, (tpi_function *)route->enter);
        tpi_put_function(out, (tpi_function *)route->probe);
    }
    tpi_put_text(out, NULL);
}

static const tp_route *take_routes(tpi_cursor *in, tp_route routes[TP_TIER_COUNT + 1])
{
    const bool masks_cpuid = tpi_take_number(in);
    for (tp_route *route = routes;
         (route->tier = tpi_take_text(in)) && route < routes + TP_TIER_COUNT; route++) {
        route->env = tpi_take_text(in);
        route->enter = (void (*)(tp_tier))tpi_take_function(in);
        route->probe = (const char *(*)(void))tpi_take_function(in);
    }
    return masks_cpuid ? tp_via_cpuid : routes->tier ? routes : NULL;
}

void tpi_put_test(tpi_bytes *out, const tpi_test *test)
{
    tpi_put_block(out, test->parameter, test->parameter_size);
    tpi_put_bytes(out, test, sizeof *test);
    TEXTS(PUT_TEXT)
    FUNCTIONS(PUT_FUNCTION)
    put_routes(out, &test->written);
    tpi_put_block(out, test->framework_data, test->framework_size);
}

tpi_test *tpi_take_test(tpi_cursor *in)
{
    tpi_cursor parameter = tpi_take_block(in);
    received_test *const self = aligned_alloc(
        PARAMETER_ALIGNMENT, tpi_round_up(sizeof *self + parameter.size, PARAMETER_ALIGNMENT));
    if (!self)
        return NULL;
    tpi_test *const test = &self->test;
    tpi_take_bytes(in, test, sizeof *test);
    if (parameter.size)
        tpi_take_bytes(&parameter, self->parameter, parameter.size);
    test->parameter = test->parameter ? self->parameter : NULL;
    TEXTS(TAKE_TEXT)
    FUNCTIONS(TAKE_FUNCTION)
    test->written.options.via = take_routes(in, self->routes);
    test->framework_data = tpi_take_block(in).bytes;
    if (!in->failed)
        return test;
    free(self);
    return NULL;
}
