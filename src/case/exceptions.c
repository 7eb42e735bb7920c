/* Notes the floating-point exceptions that a body's own code raises. */
#include "case/exceptions.h"

#include "base/arithmetic.h"
#include "case/context.h"
#include "case/input.h"

#include <fenv.h>

/* Those that programs trap. Almost any arithmetic is inexact, and underflow is as harmless. */
#define NOTED (FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW)

static bool is_in_body;

static void pause_body(void)
{
    if (is_in_body)
        tpi_context.own_usage.exceptions |= (uint8_t)fetestexcept(NOTED);
    is_in_body = false;
}

static void resume_body(const void *caller __attribute__((unused)))
{
    if (!is_in_body && fetestexcept(NOTED))
        feclearexcept(NOTED);
    is_in_body = true;
}

const tpi_body_listener *tpi_start_noting_exceptions(void)
{
    static const tpi_body_listener listener = {pause_body, resume_body};
    is_in_body = false;
    return &listener;
}

void tpi_forget_exceptions(void)
{
    tpi_context.own_usage.exceptions = 0;
    is_in_body = false;
}

static bool has_signalling_nan(const tpi_item *input)
{
    const tpi_case *const self = tpi_context.current;
    const uint64_t quiet = UINT64_C(1) << tpi_formats[input->type].fraction_bits >> 1;
    const size_t total = tpi_is_repeated(self, input)
                             ? TPI_REPEATED_PERIOD / tpi_size_of(input->type)
                             : tpi_elements(input);
    uint64_t chunk[256];
    for (size_t first = 0; first < total; first += TPI_COUNT_OF(chunk)) {
        const size_t length = tpi_min(total - first, TPI_COUNT_OF(chunk));
        tpi_fill_input(self, input, first, length, chunk);
        for (size_t i = 0; i < length; i++) {
            const uint64_t bits = tpi_load(input->type, chunk, i);
            if (tpi_is_nan(input->type, bits) && !(bits & quiet))
                return true;
        }
    }
    return false;
}

void tpi_allow_for_signalling_nans(void)
{
    const tpi_observation *const seen = tpi_context.seen;
    uint8_t *const raised = &tpi_context.own_usage.exceptions;
    for (const tpi_item *item = seen->items;
         (*raised & FE_INVALID) && item < seen->items + seen->item_count; item++)
        if (tpi_is_input(item) && tpi_is_float(item->type) && item->domain.non_finite &&
            has_signalling_nan(item))
            *raised &= (uint8_t)~FE_INVALID;
}

const char *tpi_exception_name(unsigned flags)
{
    return flags & FE_INVALID ? "invalid" : flags & FE_DIVBYZERO ? "divide-by-zero" : "overflow";
}
