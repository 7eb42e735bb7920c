/* Copies what a report shows of a failing case out of its observations. */
#ifndef TPI_EXPLAIN_DESCRIBE_H
#define TPI_EXPLAIN_DESCRIBE_H

#include "judge/judge.h"
#include "result/failure.h"

/* Replaces `failure`. If that held an earlier form of the case, its lengths are kept as the
 * unshrunk ones. */
void tpi_describe(tpi_failure *failure, const tpi_case *self, const tpi_finding *finding,
                  bool again);

#endif
