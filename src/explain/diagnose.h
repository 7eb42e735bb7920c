/* Names the likely causes of a shrunk failure, where an experiment supports them. */
#ifndef TPI_EXPLAIN_DIAGNOSE_H
#define TPI_EXPLAIN_DIAGNOSE_H

#include "explain/experiment.h"
#include "result/failure.h"

/* Causes in the layout, the machine state and the place of the difference. Needs the failure's
 * description, and adds to it. */
void tpi_diagnose_setting(tpi_experiment *experiment, tpi_failure *failure);

/* The cause in the values of a difference, or TPI_CAUSE_COUNT. It may find a more telling case. */
tpi_cause tpi_diagnose_values(tpi_experiment *experiment);

#endif
