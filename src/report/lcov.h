/* Line coverage of the tiers' code, in the form that genhtml reads. */
#ifndef TPI_REPORT_LCOV_H
#define TPI_REPORT_LCOV_H

#include "result/report.h"

#include <stdio.h>

/* It reads the debug information of the programs and libraries that the report names. */
bool tpi_write_lcov(FILE *out, const tpi_report *report);

#endif
