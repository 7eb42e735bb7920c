/* Notes the floating-point exceptions that a body's own code raises. */
#include "case/exceptions.h"

#include "case/context.h"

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

const char *tpi_exception_name(unsigned flags)
{
    return flags & FE_INVALID ? "invalid" : flags & FE_DIVBYZERO ? "divide-by-zero" : "overflow";
}
