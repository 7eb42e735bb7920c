/* The results of a whole run: its verdicts, how it was set up and how it ended. */
#ifndef TPI_RESULT_REPORT_H
#define TPI_RESULT_REPORT_H

#include "result/verdict.h"

#include <limits.h>

typedef enum tpi_effort {
    TPI_QUICK,
    TPI_DEFAULT,
    TPI_THOROUGH,
    TPI_EFFORT_COUNT
} tpi_effort;

extern const char *const tpi_effort_names[TPI_EFFORT_COUNT];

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

/* The verdicts of one test are next to each other. */
typedef struct tpi_report {
    tpi_verdict *verdicts;
    size_t count;
    tpi_run run;
} tpi_report;

/* Frees the verdicts, and leaves none. */
void tpi_free_report(tpi_report *report);

/* False if the run, a verdict or any other test of the program failed. */
bool tpi_report_passed(const tpi_report *report);

/* The tiers of `required` that passed or failed no test, and left none to another shard. */
tpi_tier_set tpi_missing_tiers(const tpi_report *report, tpi_tier_set required);

#endif
