/* A soak as text: its progress, and its line under the matrix. */
#ifndef TPI_REPORT_SOAK_H
#define TPI_REPORT_SOAK_H

#include "engine/driver.h"

#include <stdio.h>

/* For a driver's sink. Rewrites one line of stderr if that is a terminal, or clears it for null. */
void tpi_show_soak_progress(const tpi_soak_progress *progress);

/* Nothing for a run without a soak. */
void tpi_write_soak(FILE *out, const tpi_report *report);

#endif
