/* Finds the shortest length, plainest values and simplest layout that still fail. */
#ifndef TPI_EXPLAIN_SHRINK_H
#define TPI_EXPLAIN_SHRINK_H

#include "explain/experiment.h"

void tpi_shrink(tpi_experiment *experiment);

/* Its parts that call each other. The first says whether it got anywhere. */
bool tpi_shrink_lengths(tpi_experiment *experiment);
void tpi_shrink_values(tpi_experiment *experiment);

#endif
