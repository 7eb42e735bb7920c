/* The exhaustive sweep: every value of a body's .exhaustive inputs. */
#ifndef TPI_SOURCE_SWEEP_H
#define TPI_SOURCE_SWEEP_H

#include "engine/job.h"
#include "engine/tally.h"
#include "source/fit.h"
#include "source/plan.h"

/* False if the tier runs only the reference's code, which another tier's sweep runs as well. */
bool tpi_needs_sweep(const tpi_job *job, const tpi_tally *tally);

/* Sweeps one portion, for each of the plan's combinations, and adds it to the tally and its
 * verdict. A case that decides the test is left in the prober. */
void tpi_run_sweep(const tpi_job *job, tpi_prober *prober, const tpi_plan *plan, tpi_tally *tally,
                   tpi_portion portion);

#endif
