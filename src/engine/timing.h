/* TIERPARITY_BENCH: times a tier and its reference on the body's own cases. */
#ifndef TPI_ENGINE_TIMING_H
#define TPI_ENGINE_TIMING_H

#include "result/verdict.h"
#include "source/fit.h"
#include "source/plan.h"

/* Times the first of the plan's combinations that tp_assume keeps. A case that decides the test is
 * left in the prober. */
void tpi_time_tier(tpi_prober *prober, const tpi_plan *plan,
                   tpi_timing timings[TPI_TIMED_SIZE_COUNT]);

/* Whether the verdict has times of the tier's own code. */
static inline bool tpi_is_timed(const tpi_verdict *verdict)
{
    return verdict->outcome == TPI_PASSED && verdict->same_as == (tp_tier)TPI_NO_TIER &&
           verdict->timings[TPI_TIMED_SMALL].elements;
}

/* Sets `slower_than` among one test and parameter's verdicts, which are in the order of tiers. */
void tpi_mark_slower(tpi_verdict *verdicts, size_t count);

#endif
