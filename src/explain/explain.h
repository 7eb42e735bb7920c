/* Turns a failing case into a failure that explains itself. */
#ifndef TPI_EXPLAIN_EXPLAIN_H
#define TPI_EXPLAIN_EXPLAIN_H

#include "engine/job.h"
#include "explain/pair.h"

/* `pair` holds the finding of the failing case. */
void tpi_explain(const tpi_job *job, tpi_pair *pair, const tpi_case *failing, tpi_failure *failure);

#endif
