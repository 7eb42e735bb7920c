/* The checked call: junk in what a kernel may not rely on, and a check of what it must preserve. */
#ifndef TPI_CASE_CALL_H
#define TPI_CASE_CALL_H

#include "arch/call.h"
#include "tier/override.h"

/* What tp_probe_ and tp_checked_ do while a test runs; <tierparity/internal/hooks.h> describes
 * them. Only the outermost call on the body's thread is checked, and only if it has been probed. */
tp_function_ tpi_probe_call(tp_call_site_ *site);
tp_function_ tpi_check_call(const tp_call_site_ *site, tp_function_ function);

static inline bool tpi_in_checked_call(void)
{
    return tpi_calls.active;
}

/* Forgets calls that a jump or an exception has left. */
static inline void tpi_reset_calls(void)
{
    tpi_calls.depth = 0;
    tpi_calls.active = NULL;
}

#endif
