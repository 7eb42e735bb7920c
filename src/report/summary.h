/* What a run prints at its end. */
#ifndef TPI_REPORT_SUMMARY_H
#define TPI_REPORT_SUMMARY_H

#include "engine/driver.h"

#include <stdio.h>

typedef enum tpi_verbosity {
    TPI_QUIET, /* only what is amiss */
    TPI_USUAL,
    TPI_VERBOSE, /* every name too */
} tpi_verbosity;

/* The matrix, the notes on records and the run's error. */
void tpi_write_summary(FILE *out, const tpi_driver *driver, tpi_verbosity verbosity, bool colour);

/* A line such as "5 passed, 1 failed, 2 skipped". Returns how many failed. */
size_t tpi_write_totals(FILE *out, const tpi_report *report);

#endif
