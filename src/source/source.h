/* A source gives batches of cases, and hears what the reference made of each. */
#ifndef TPI_SOURCE_SOURCE_H
#define TPI_SOURCE_SOURCE_H

#include "side/side.h"

/* What a source wants to know of a case again when it has been judged. */
typedef struct tpi_tag {
    uint64_t position;
    uint32_t count;
    bool is_short;
} tpi_tag;

typedef struct tpi_batch {
    size_t count;
    tpi_tier_set tiers; /* that are to run it */
    /* Batches with one number form a part, such as a stage of the plan. A tier that takes so many
     * seconds of CPU time more for a part than the reference can explain leaves out the rest of it.
     * With 0, there is no limit. */
    uint64_t part;
    double part_seconds;
    tpi_tag tags[TPI_BATCH_SIZE];
    tpi_case cases[TPI_BATCH_SIZE];
} tpi_batch;

typedef struct tpi_source tpi_source;

struct tpi_source {
    /* Adds cases to a batch that is empty, for all tiers, and without a limit. It adds none if it
     * has none for now; it is asked again once all that it has given has been judged. */
    void (*next)(tpi_source *self, tpi_batch *batch);
    /* Hears of each case in turn before the next batch is asked for, with the reference's CPU time.
     * False if the rest of the batch is not wanted. Null if the source need not hear. */
    bool (*hear)(tpi_source *self, const tpi_observation *reference, double seconds);
    bool fills_every_core; /* it is long enough to repay more sides; `hear` must be null */
};

/* The source of one case, such as a replay's. */
typedef struct tpi_single_source {
    tpi_source source;
    const tpi_case *left;
    tpi_tier_set tiers;
} tpi_single_source;

tpi_single_source tpi_single_case(const tpi_case *self, tpi_tier_set tiers);

#endif
