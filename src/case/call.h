/* The checked call: junk in what a kernel may not rely on, and a check of what it must preserve. */
#ifndef TPI_CASE_CALL_H
#define TPI_CASE_CALL_H

#include "arch/call.h"
#include "case/case.h"
#include "case/observation.h"
#include "tier/override.h"

/* What tp_probe_ and tp_checked_ do while a test runs; <tierparity/internal/hooks.h> describes
 * them. Only the outermost call on the body's thread is checked, and only if it has been probed. */
tp_function_ tpi_probe_call(tp_call_site_ *site);
tp_function_ tpi_check_call(const tp_call_site_ *site, tp_function_ function);

static inline bool tpi_in_checked_call(void)
{
    return tpi_calls.active;
}

/* Sets how a run's calls are made, and forgets any that a jump or an exception has left. */
void tpi_reset_calls(const tpi_case *self, tpi_role role);

/* Has valgrind take memory that was never written as initialised. It changes nothing else. */
void tpi_take_as_initialised(const void *memory, size_t size);

#endif
