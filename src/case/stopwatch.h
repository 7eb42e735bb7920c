/* Times the code that a body tests, and none of the harness: the outermost TP_CALLs and
 * TP_CALL_PTRs, or in a body that has none, all that lies between its declarations. */
#ifndef TPI_CASE_STOPWATCH_H
#define TPI_CASE_STOPWATCH_H

#include "arch/timed_call.h"
#include "case/run.h"

/* Begins a run, which must have this listener. */
const tpi_body_listener *tpi_start_stopwatch(void);

/* What to call in place of `function`. */
tp_function_ tpi_time_call(tp_function_ function);

/* The run's nanoseconds, less those that reading the counter takes. Noise can make it negative. */
double tpi_stop_stopwatch(void);

/* A precise clock. */
double tpi_nanoseconds(void);

#endif
