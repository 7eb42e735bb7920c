/* What a run prints at its end. */
#ifndef TPI_REPORT_SUMMARY_H
#define TPI_REPORT_SUMMARY_H

#include "engine/driver.h"

#include <stdio.h>

/* The matrix, the notes on records and the run's error. If it is quiet, only what is amiss. */
void tpi_write_summary(FILE *out, const tpi_driver *driver, bool is_quiet, bool colour);

#endif
