/* A report as TAP, with one result for each verdict. */
#ifndef TPI_REPORT_TAP_H
#define TPI_REPORT_TAP_H

#include "result/report.h"

#include <stdio.h>

/* An error of the run is one more failed result. False if memory has run out. */
bool tpi_write_tap(FILE *out, const tpi_report *report);

#endif
