/* Routed tests that must pass. routes.sh reads their matrix. */
#include "side/bodies.h"

#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

/* Each of these would fail if the two routes were taken for the same code. */
#define DIFFERS(name)                   \
    ParityTest(differs, name, ON(good)) \
    {                                   \
        add_with(library_##name);       \
    }
DIFFERS(add)
DIFFERS(add_when_long)
DIFFERS(add_by_name)
DIFFERS(add_after_set_up)
DIFFERS(add_noisily)
DIFFERS(add_inline)
DIFFERS(add_in_pool)
#ifdef __x86_64__ /* qemu takes milliseconds to start a thread */
DIFFERS(add_in_new_thread)
#endif

ParityTest(differs, in_one_choice, ON(good))
{
    TP_EACH(int, mode, 0, 7);
    TP_IN(uint8_t, in, 40);
    TP_OUT(uint8_t, out, 40);
    (mode == 5 ? library_add : library_add_when_long)(out, in, 40);
}

static const tp_route probed[] = {
    {.tier = "scalar", .env = "LIBRARY_TIER=plain", .probe = library_tier},
    {.tier = "sse2", .env = "LIBRARY_TIER=plain"},
    {.tier = "ssse3", .env = "LIBRARY_TIER=vector", .probe = library_tier},
    {.tier = "sse4", .env = "LIBRARY_TIER=vector"},
    {.tier = "neon", .env = "LIBRARY_TIER=vector", .probe = library_tier},
    {0},
};

ParityTest(matrix, shared_code, .via = probed)
{
    add_with(library_add);
}

ParityTest(matrix, chosen_reference, .via = good, .reference = VECTOR)
{
    add_with(library_add);
}

ParityTest(matrix, probed_pool, .via = probed)
{
    add_with(library_add_in_pool);
}

/* An output of varying length, from a context that lives through many calls. */
ParityTest(bodies, stateful, ON(good))
{
    uint8_t stream[200];
    size_t used = 0;
    for (int64_t calls = tp_draw(0, 4); calls > 0; calls--) {
        const size_t n = (size_t)tp_draw(0, 50);
        for (size_t i = 0; i < n; i++)
            stream[used + i] = (uint8_t)tp_draw(0, UINT8_MAX);
        library_add(stream + used, stream + used, n);
        used += n;
        TP_RESULT(used);
    }
    TP_RESULT_ARRAY(stream, used);
}

ParityTest(bodies, planes, ON(good))
{
    TP_LENGTH(width, .max = 70);
    TP_LENGTH(height, .max = 9);
    TP_IN_2D(uint8_t, in, width, height, .negative_stride = true);
    TP_OUT_2D(uint8_t, out, width, height, .negative_stride = true);
    for (ptrdiff_t row = 0; row < (ptrdiff_t)height; row++)
        library_add(out + row * out_stride, in + row * in_stride, width);
}

ParityTest(bodies, larger_than_the_pipe, ON(good))
{
    TP_LENGTH(n, .min = 1 << 20, .max = 1 << 21, .multiple_of = 1 << 19);
    TP_INOUT(uint8_t, bytes, n);
    library_add(bytes + n - 99, bytes + n - 99, 99);
}

ParityTest(bodies, plain, .via = good)
{
    cr_log_info("a routed process has no runner to tell");
    cr_assert_eq(on_vector(), tp_current_tier() != TP_TIER_SCALAR);
    cr_assert_str_eq(criterion_current_test->category, "bodies");
}

ParityTest(bodies, expected_signal, ON(good), .signal = SIGABRT)
{
    raise(SIGABRT);
}

ParityTest(bodies, expected_exit, ON(good), .exit_code = 7)
{
    exit(7);
}

ParityTest(bodies, forks, ON(good))
{
    add_with(library_add);
    const pid_t child = fork();
    if (child == 0)
        _exit(5);
    int status;
    cr_assert_eq(waitpid(child, &status, 0), child);
    cr_assert_eq(WEXITSTATUS(status), 5);
}

static char order[8];

static void note(const char *step)
{
    strncat(order, step, sizeof order - strlen(order) - 1);
}

static void enter(tp_tier tier)
{
    cr_assert_eq(tier, tp_current_tier());
    note("e");
}

static void suite_init(void)
{
    note("s");
}

static void test_init(void)
{
    note("t");
}

TestSuite(fixtures, .init = suite_init);
ROUTES(entered, .env = "LIBRARY_TIER=vector", .enter = enter);

ParityTest(fixtures, follow_the_route, ON(entered), .init = test_init)
{
    cr_assert_str_eq(order, on_vector() ? "est" : "st");
    add_with(library_add);
}

static void skip(tp_tier tier)
{
    cr_skip_test("built without %s", tp_tier_name(tier));
}

ROUTES(skipping, .enter = skip);

ParityTest(fixtures, skip, ON(skipping))
{
    add_with(library_add);
}

struct made {
    pid_t by;
    char *text;
};

/* Parameters that were made again in each process would differ. */
ParameterizedTestParameters(bodies, parameters)
{
    static struct made list[2];
    for (size_t i = 0; i < 2; i++) {
        list[i] = (struct made){getpid(), cr_malloc(32)};
        snprintf(list[i].text, 32, "%d", getpid());
    }
    return cr_make_param_array(struct made, list, 2);
}

ParameterizedParityTest(struct made *made, bodies, parameters, ON(good))
{
    cr_assert_eq(strtol(made->text, NULL, 10), made->by);
    TP_IN(uint8_t, in, 32);
    TP_OUT(uint8_t, out, 32);
    library_add(out, in, 32);
    TP_RESULT(made->by + out[0]);
}
