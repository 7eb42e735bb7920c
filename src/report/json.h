/* A report as versioned JSON, written and read back. docs/reports.md describes the format. */
#ifndef TPI_REPORT_JSON_H
#define TPI_REPORT_JSON_H

#include "report/matrix.h"

/* It rises only if a reader of the last version would misunderstand a report, not for new fields.
 */
#define TPI_JSON_VERSION 1
#define TPI_JSON_FORMAT "tierparity-report"

/* False if memory has run out or the stream has failed. */
bool tpi_write_json(FILE *out, const tpi_report *report);

/* The caller frees the report. On failure the report is empty, and `error` says why in words
 * that can follow the file's name and a colon. */
bool tpi_read_json(FILE *in, tpi_report *report, char error[TPI_TEXT_SIZE]);

#endif
