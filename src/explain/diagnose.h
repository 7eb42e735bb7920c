/* Names the likely causes of a shrunk failure, where an experiment supports them. */
#ifndef TPI_EXPLAIN_DIAGNOSE_H
#define TPI_EXPLAIN_DIAGNOSE_H

#include "explain/experiment.h"
#include "result/failure.h"

/* Causes in the layout, the machine state and the place of the difference. `failure` must already
 * describe the best case; this adds the causes and their details. */
void tpi_diagnose_setting(tpi_experiment *experiment, tpi_failure *failure);

/* The cause in the values of a difference, such as a NaN or an overflow; TPI_CAUSE_COUNT if none is
 * found. It may replace the best case with one that shows the cause more clearly. */
tpi_cause tpi_diagnose_values(tpi_experiment *experiment);

#endif
