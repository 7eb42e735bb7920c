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
    double soak_limit;   /* the seconds that TIERPARITY_EFFORT gave the whole run, or 0 */
    double soak_seconds; /* those of them that went to the soak */
    bool interrupted;    /* a signal ended the soak early */
    bool strict;
    unsigned shard; /* from 1 */
    unsigned shard_count;
    tpi_tier_set tiers; /* of TIERPARITY_TIERS; 0 for all */
    tpi_tier_set required;
    bool replay;
    uint64_t selection; /* a digest of the tests' names, and of which are selected; 0 if unknown */
    bool ran_nothing;   /* `error` says only that, which other runs can make up for */
    uint64_t failed_tests; /* by the test framework's count, so with tests that have no verdict */
    char error[TPI_TEXT_SIZE]; /* what failed the run itself, or empty */
} tpi_run;

/* The verdicts of one test are next to each other. */
typedef struct tpi_report {
    tpi_verdict *verdicts;
    size_t count;
    tpi_run run;
} tpi_report;

/* Whether the tier ran in this run: it passed, it failed, or its own test had it skipped. */
bool tpi_has_run(const tpi_verdict *verdict);

/* The same, or it was started and then left to another shard. */
static inline bool tpi_was_started(const tpi_verdict *verdict)
{
    return tpi_has_run(verdict) || verdict->outcome == TPI_OTHER_SHARD;
}

/* Frees the verdicts, and leaves none. */
void tpi_free_report(tpi_report *report);

/* False if the run, a verdict or any other test of the program failed. */
bool tpi_report_passed(const tpi_report *report);

/* Fails the run, and returns false, unless each required tier had its own code tested, or left a
 * test to another shard. */
bool tpi_check_required(tpi_report *report);

#endif
