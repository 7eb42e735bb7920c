/* An exhaustive sweep as text: its progress, and its lines under the matrix. */
#ifndef TPI_REPORT_SWEEP_H
#define TPI_REPORT_SWEEP_H

#include "result/verdict.h"

#include <stdio.h>
#include <tierparity/internal/test.h>

/* Rewrites one line of stderr, if that is a terminal. The text is cut so that it does not wrap. */
__attribute__((format(printf, 1, 2))) void tpi_show_progress_line(const char *format, ...);

/* For a driver. It clears the line at 1. */
void tpi_show_progress(const tp_test_ *test, double fraction, double seconds);

/* Nothing for a verdict that has no sweep of its own. */
void tpi_write_sweep(FILE *out, const tpi_verdict *verdict);

#endif
