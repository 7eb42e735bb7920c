/* The reports of a run that has no Criterion. */
#ifndef TPI_CORE_OUTPUTS_H
#define TPI_CORE_OUTPUTS_H

#include "base/bytes.h"
#include "result/report.h"

/* A list of PROVIDER:FILE, separated by commas. */
#define TPI_OUTPUTS_VARIABLE "TIERPARITY_OUTPUTS"

/* Each of these takes a list of requests, which starts as zeros and whose bytes its owner frees. */

/* Adds one PROVIDER:FILE, where "-" is the standard output. False, with a message, if it is plain
 * that the report cannot be written. */
bool tpi_request_output(tpi_bytes *requests, const char *request, char error[TPI_TEXT_SIZE]);

/* Adds those of TIERPARITY_OUTPUTS. */
bool tpi_request_listed_outputs(tpi_bytes *requests, char error[TPI_TEXT_SIZE]);

/* If one cannot be written, the report gets an error, and so do the other files. */
void tpi_write_requested(const tpi_bytes *requests, tpi_report *report);

/* Calls `visit` for each item of TIERPARITY_OUTPUTS, until it returns false. */
bool tpi_visit_listed_outputs(bool (*visit)(char *request, void *context), void *context);

#endif
