/* Makes sure that each SIGTRAP reaches the handler of breakpoints, in any thread. */
#ifndef TPI_SIDE_COVERAGE_SIGNALS_H
#define TPI_SIDE_COVERAGE_SIGNALS_H

#include <stdbool.h>
#include <stdint.h>
#include <ucontext.h>

/* A process that calls it before it forks saves each child the work. */
void tpi_prepare_signals(void);

/* From now on the program can neither block SIGTRAP nor displace `on_breakpoint`. A signal for
 * which that returns false goes to the program's own handler. */
void tpi_take_breakpoints(bool (*on_breakpoint)(uintptr_t address, ucontext_t *context));

/* Makes each of the other threads unblock SIGTRAP, and give `visit` the place at which each
 * function on its stack will go on. It does so before it runs anything else. */
void tpi_visit_threads(void (*visit)(uintptr_t address));

#endif
