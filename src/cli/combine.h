/* Combines the reports of several runs into one. */
#ifndef TPI_CLI_COMBINE_H
#define TPI_CLI_COMBINE_H

#include "report/matrix.h"
#include "source/settings.h"

/* Reads a JSON report, with its verdicts in the order that tpi_find_verdict needs. Complains and
 * returns false if it cannot. The caller frees the report. */
bool tpi_load_report(const char *path, tpi_report *report);

/* Keeps, for each test, parameter and tier, the verdict that says most: a failure, then a native
 * pass, an emulated one, and a skip. An error of the run is kept too, unless it is that nothing
 * ran. Complains if memory has run out. */
bool tpi_combine(tpi_report *whole, const tpi_report *part, bool is_of_all_shards);

/* Whether some tier passed or failed, or was left to another shard. */
bool tpi_has_tested(const tpi_report *report);

/* Fails a run that has no error yet, if it lacks a required tier or has tested nothing. */
void tpi_check_coverage(tpi_report *whole);

/* The verdict on the same test, parameter and tier, or null. */
const tpi_verdict *tpi_find_verdict(const tpi_report *report, const tpi_verdict *like);

/* Paths, or null. */
typedef struct tpi_outputs {
    const char *json;
    const char *html;
} tpi_outputs;

/* Complains and returns false if it is plain beforehand that one cannot be written. */
bool tpi_can_write(tpi_outputs outputs);

/* Prints the matrix and the totals, writes the outputs, and returns the exit status. */
int tpi_conclude(tpi_report *whole, tpi_outputs outputs);

#endif
