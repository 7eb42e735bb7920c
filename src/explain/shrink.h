/* Finds the shortest length, plainest values and simplest layout that still fail. */
#ifndef TPI_EXPLAIN_SHRINK_H
#define TPI_EXPLAIN_SHRINK_H

#include "explain/experiment.h"

/* Leaves the result in experiment->best. */
void tpi_shrink(tpi_experiment *experiment);

/* Two steps of tpi_shrink, which shrink.c and shrink_values.c share. The first returns whether any
 * length became shorter. */
bool tpi_shrink_lengths(tpi_experiment *experiment);
void tpi_shrink_values(tpi_experiment *experiment);

#endif
