/* Times the code that a body tests, and none of the harness: the outermost TP_CALLs and
 * TP_CALL_PTRs, or in a body that has none, all that lies between its declarations. */
#ifndef TPI_CASE_STOPWATCH_H
#define TPI_CASE_STOPWATCH_H

/* Offsets in tpi_stopwatch. */
#define TPI_WATCH_TICKS 0
#define TPI_WATCH_DEPTH 8
#define TPI_WATCH_RETURN 16
#define TPI_WATCH_SPARE 24
#define TPI_WATCH_PENDING 32

#ifndef __ASSEMBLER__

#include "case/frame.h"
#include "case/run.h"

/* What the timed call's assembly and its C share. */
typedef struct tpi_stopwatch {
    uint64_t ticks;
    uint64_t depth;
    const void *return_address; /* null unless a call is being timed */
    uint64_t spare;
    tp_function_ pending[TPI_PENDING_CALLS]; /* their arguments are being evaluated */
} tpi_stopwatch;

extern tpi_stopwatch tpi_watch __attribute__((visibility("hidden")));

/* In assembly. The first makes the latest pending call with its own arguments, whatever they are,
 * and adds its ticks. The second reads the counter once all before it is done. */
void tpi_timed_call(void);
uint64_t tpi_read_ticks(void);

/* Begins a run, which must have this listener. */
const tpi_body_listener *tpi_start_stopwatch(void);

/* What to call in place of `function`. */
tp_function_ tpi_time_call(tp_function_ function);

/* The run's nanoseconds, less those that reading the counter takes. Noise can make it negative. */
double tpi_stop_stopwatch(void);

/* A precise clock. */
double tpi_nanoseconds(void);

#endif

#endif
