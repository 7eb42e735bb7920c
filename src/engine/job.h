/* A job: one test and parameter, on all of its tiers that run. */
#ifndef TPI_ENGINE_JOB_H
#define TPI_ENGINE_JOB_H

#include "engine/tiers.h"
#include "side/side.h"
#include "source/soak.h"
#include "source/sweep.h"

/* Is told how far a long sweep has come, and at its end that the fraction is 1. */
typedef void tpi_progress_shower(const tp_test_ *test, double fraction, double seconds);

/* One test's turn in a soak. */
typedef struct tpi_soak_slice {
    double seconds; /* 0 for a job that runs the plan instead */
    uint64_t round;
    tpi_soak_limits limits;
    /* Is asked many times a second. A worker puts its own in its place. */
    bool (*should_stop)(void *context);
    void *context;
} tpi_soak_slice;

typedef struct tpi_job {
    const tpi_test *test;
    const tpi_settings *settings;
    tpi_tier_set running;
    tp_tier reference;
    tpi_portion portion;
    bool only_visits;     /* as in a shard that the test does not belong to, but without a sweep */
    bool is_recorded;     /* an earlier job of the test has made its track */
    double timeout;       /* for each tier, in seconds; 0 for none */
    const char *debugger; /* as in tpi_side_options; or null */
    tpi_progress_shower *show_progress;
    /* The cases that TIERPARITY_AGAINST has for it, inflated. `bytes` is null if it has none. */
    tpi_cursor recorded;
    tpi_soak_slice soak;
} tpi_job;

/* What a test framework wants to know of a tier, beyond its verdict. */
typedef struct tpi_tier_figures {
    double seconds;
    uint64_t assertions; /* of a plain body */
    bool timed_out;
} tpi_tier_figures;

/* It starts as zeros, and has entries only for the tiers that run. */
typedef struct tpi_job_result {
    tpi_verdict verdicts[TP_TIER_COUNT];
    tpi_tier_figures figures[TP_TIER_COUNT];
    char error[TPI_TEXT_SIZE]; /* why the job could not run at all; the verdicts are then unset */
    tpi_log_counts logged;
    tpi_notes notes;
    bool has_whole_plan; /* the reference ran it, so the notes are complete */
    tpi_bytes track;     /* for TIERPARITY_RECORD, as it is stored */
} tpi_job_result;

/* The caller frees the verdicts, the notes and the track. */
void tpi_run_job(const tpi_job *job, tpi_job_result *result);

#endif
