/* Words for what went wrong in a case, and for its likely causes. */
#ifndef TPI_REPORT_FAULT_H
#define TPI_REPORT_FAULT_H

#include "result/verdict.h"

#include <stdio.h>

/* One clause, such as "read 4 bytes past the end of `a`". */
void tpi_write_fault(FILE *out, const tpi_verdict *verdict, const tpi_failure *failure);

/* A sentence or two. */
void tpi_write_cause(FILE *out, const tpi_failure *failure, tpi_cause cause);

/* What a failure was compared with: the reference tier, or "the record". */
const char *tpi_reference_name(const tpi_verdict *verdict, const tpi_failure *failure);

#endif
