/* Gathers the verdicts from the board, and makes Criterion's statistics agree with them. */
#ifndef TPI_PLUGIN_GATHER_H
#define TPI_PLUGIN_GATHER_H

#include "report/matrix.h"
#include "source/settings.h"

#include <criterion/stats.h>

/* False, with errno set, if the board cannot be read. */
bool tpi_gather(struct criterion_global_stats *stats, const tpi_settings *settings,
                tpi_report *report);

/* Frees the report, and takes back what was lent to Criterion's statistics. */
void tpi_release_gathered(tpi_report *report);

#endif
