/* The reports that -O, --xml and their kin ask for: ours, Criterion's, and the program's own. */
#ifndef TPI_PLUGIN_OUTPUT_H
#define TPI_PLUGIN_OUTPUT_H

#include "result/report.h"

#include <criterion/stats.h>
#include <stdio.h>

/* From now on, Criterion hands the plugin each provider and each request for a report. */
void tpi_take_over_outputs(void);

/* Adds our providers, which replace any of their names. */
void tpi_register_outputs(void);

/* False if it is already plain, before any test, that a report cannot be written. */
bool tpi_check_outputs(char error[TPI_TEXT_SIZE]);

/* If one cannot be written, that becomes an error of the run, which the others then show. */
void tpi_write_outputs(struct criterion_global_stats *stats, tpi_report *report);

/* Criterion's formats. Its own writers escape nothing, so that a quote or a `<` in a message spoils
 * the file. Each returns false if memory has run out. */
bool tpi_write_criterion_json(FILE *out, const struct criterion_global_stats *stats);
bool tpi_write_criterion_xml(FILE *out, const struct criterion_global_stats *stats);
bool tpi_write_criterion_tap(FILE *out, const struct criterion_global_stats *stats);

#endif
