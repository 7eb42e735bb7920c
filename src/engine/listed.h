/* A test and parameter in a driver's list. */
#ifndef TPI_ENGINE_LISTED_H
#define TPI_ENGINE_LISTED_H

#include "engine/job.h"

typedef struct tpi_listed_test {
    /* The caller sets these. A test whose parameters were not needed is listed once, as number 0.
     */
    tpi_test test;
    /* Those of them that the test names get verdicts; scalar, if its options are bad. The driver
     * leaves here the tiers that have one. */
    tpi_tier_set selected;
    /* Of the tiers that it does not name, these may be added if a kernel has an entry for them, */
    tpi_tier_set allowed;
    tpi_tier_set demanded; /* and these are added anyway, as for a replay */
    size_t number;         /* for shards, by any numbering that they all agree on */
    double timeout;        /* as in a job */
    void *context;

    /* The driver sets these. */
    tpi_test_tiers tiers;
    tpi_tier_set running;
    tpi_tier_set due; /* the tiers that the driver is working on: at first all, then those added */
    tpi_tier_set soaking;  /* they have passed the plan, and the sink has yet to hear of them */
    tpi_verdict *verdicts; /* in the report, in the order of their tiers */
    size_t verdict_count;
    tpi_tier_figures figures[TP_TIER_COUNT];
    tpi_notes notes; /* of all its jobs */
    /* TIERPARITY_TIERS leaves it no tier that it lists, so its job only learns which kernels it
     * calls. */
    bool only_visits;
    bool declares; /* its body declares cases */
    bool has_whole_plan;
    bool is_waiting; /* its verdicts depend on the test's other parameters */
} tpi_listed_test;

#define TPI_EACH_VERDICT(verdict, listed)           \
    for (tpi_verdict *verdict = (listed)->verdicts; \
         verdict < (listed)->verdicts + (listed)->verdict_count; verdict++)

/* Sets its tiers from those that the caller has set. False, with a message, if its options are bad.
 */
bool tpi_choose_tiers(tpi_listed_test *listed, const tpi_settings *settings,
                      char error[TPI_TEXT_SIZE]);

/* `verdicts` must have room for them. */
void tpi_start_due_verdicts(tpi_listed_test *listed, const tpi_settings *settings);

/* Those that its next job runs on. */
tpi_tier_set tpi_tiers_of_job(const tpi_listed_test *listed);

/* Gives the tiers that were to run one outcome, for a job that has no result. */
void tpi_lose_job(const tpi_listed_test *listed, tpi_outcome outcome, const char *text);

/* Takes the result's verdicts and notes. */
void tpi_keep_verdicts(tpi_listed_test *listed, tpi_job_result *result);

bool tpi_has_failed(const tpi_listed_test *listed);

/* Whether it would fail, unless another parameter of the test makes use of an output. */
bool tpi_needs_other_parameters(const tpi_listed_test *listed);

/* Makes the due verdicts final. `parameters` are it alone, or all those of its test. */
void tpi_conclude_verdicts(tpi_listed_test *listed, const tpi_listed_test *parameters,
                           size_t count);

/* How much of a program a list is. */
typedef enum tpi_extent {
    TPI_WHOLE_PROGRAM,
    TPI_FILTERED,    /* all tests are listed, but not all are selected */
    TPI_ONE_OF_MANY, /* other runs list the other tests */
} tpi_extent;

#endif
