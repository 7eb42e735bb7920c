/* How a run was set up and how it ended: what a report knows besides its verdicts. */
#ifndef TPI_REPORT_RUN_H
#define TPI_REPORT_RUN_H

#include "source/settings.h"

#include <limits.h>

typedef struct tpi_run {
    char release[TPI_NAME_SIZE]; /* of tierparity */
    char program[PATH_MAX];
    tpi_architecture architecture;
    uint64_t seed;
    tpi_effort effort;
    bool strict;
    unsigned shard; /* from 1 */
    unsigned shard_count;
    tpi_tier_set required;
    uint64_t failed_tests; /* by the test framework's count, so with tests that have no verdict */
    char error[TPI_TEXT_SIZE]; /* what failed the run itself, or empty */
} tpi_run;

/* Describes a run of this program that has not failed. */
void tpi_start_run(tpi_run *run, const tpi_settings *settings);

#endif
