/* The names of a test, and which of them each failure is in, as text. */
#ifndef TPI_REPORT_NAMES_H
#define TPI_REPORT_NAMES_H

#include "result/report.h"

#include <stdio.h>

size_t tpi_count_failed_names(const tpi_verdict *verdict);

/* Lines for the other names and tiers that have a failure, if there are any. */
void tpi_write_spread(FILE *out, const tpi_verdict *verdict, const tpi_failure *failure);

/* "put_w4, put_w8": those that failed. */
void tpi_write_failed_names(FILE *out, const tpi_verdict *verdict);

/* How a name fared, for a cell: "passed", "FAILED" or "same as avx2". */
void tpi_write_named_result(FILE *out, const tpi_named_result *result);

/* A line for each name of each verdict that has several. */
void tpi_write_all_names(FILE *out, const tpi_report *report);

#endif
