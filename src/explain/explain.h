/* Turns a failing case into a failure that explains itself. */
#ifndef TPI_EXPLAIN_EXPLAIN_H
#define TPI_EXPLAIN_EXPLAIN_H

#include "explain/experiment.h"
#include "result/failure.h"

/* Finds which side is to blame, shrinks the case if `shrink` is set, and names the likely causes.
 * `experiment` has been started from the case that `failure` describes. `alone` is the reference
 * with a second side of its own tier. */
void tpi_explain(tpi_experiment *experiment, tpi_pair *pair, tpi_pair *alone, bool shrink,
                 tpi_failure *failure);

#endif
