/* A test and parameter in a driver's list. */
#ifndef TPI_ENGINE_LISTED_H
#define TPI_ENGINE_LISTED_H

#include "engine/job.h"

typedef struct tpi_listed_test {
    /* The caller sets these. A test whose parameters were not needed is listed once, as number 0.
     */
    tpi_test test;
    tpi_tier_set
        selected;   /* those that the test names get verdicts; scalar, if its options are bad */
    size_t number;  /* for shards, by any numbering that they all agree on */
    double timeout; /* as in a job */
    void *context;

    /* The driver sets these. */
    tpi_tier_set running;
    tpi_verdict *verdicts; /* in the report, in the order of their tiers */
    size_t verdict_count;
    tpi_tier_figures figures[TP_TIER_COUNT];
} tpi_listed_test;

/* How much of a program a list is. */
typedef enum tpi_extent {
    TPI_WHOLE_PROGRAM,
    TPI_FILTERED,    /* all tests are listed, but not all are selected */
    TPI_ONE_OF_MANY, /* other runs list the other tests */
} tpi_extent;

#endif
