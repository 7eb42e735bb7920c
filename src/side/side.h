/* A side turns cases into observations. A live side is a process of its own that runs the body on
 * one tier; a record is a side that repeats what another build saw. */
#ifndef TPI_SIDE_SIDE_H
#define TPI_SIDE_SIDE_H

#include "case/run.h"
#include "side/coverage/log.h"

enum {
    TPI_BATCH_SIZE = 512
};

typedef struct tpi_side tpi_side;

typedef enum tpi_task {
    TPI_RUN_CASES,
    /* These two give a digest of the code that the cases run. */
    TPI_SURVEY_CASES,
    TPI_SURVEY_CASES_DEEPLY,
    /* Runs one case for a person in a debugger: on the side's tier, then on the reference's. */
    TPI_DEBUG_CASE,
    /* Asks a route's probe, runs the fixtures' ends and looks for leaks. */
    TPI_END_SIDE,
} tpi_task;

typedef struct tpi_request {
    tpi_task task;
    const tpi_case *cases; /* they stay in place until the reply */
    size_t count;          /* up to TPI_BATCH_SIZE */
    /* May be null. Otherwise the cases are those of this side's latest reply, from number `first`
     * on, and an observation may say no more than that it is the same as that side's. */
    const tpi_side *reference;
    size_t first;
    bool expects_hangs; /* a run counts as hung much sooner */
    bool is_quiet;      /* what the body prints is discarded */
    double time_limit;  /* seconds to wait for the reply; 0 for no limit */
} tpi_request;

/* Its pointers are valid until the side's second request after the one that it answers. */
typedef struct tpi_reply {
    /* Of the first few cases, and at least one. A side stops early after a fault, or when it has no
     * more room. */
    const tpi_observation *const *seen;
    size_t count;
    double cpu_seconds; /* see tpi_own_cpu_seconds */
    uint64_t code;      /* of a survey; 0 if the process cannot be covered */
    /* At the end. */
    const char *probed;
    const char *error; /* null if all went well */
    bool has_leaked;
} tpi_reply;

/* The lines that a body has logged through its test framework. */
typedef struct tpi_log_counts {
    uint64_t warnings;
    uint64_t errors;
} tpi_log_counts;

struct tpi_side {
    /* Each request is followed by one reply. The side works in between. */
    void (*request)(tpi_side *self, const tpi_request *request);
    tpi_reply (*reply)(tpi_side *self);
    void (*close)(tpi_side *self);

    tp_tier tier;
    bool only_repeats;                /* it has no answer for a case that it was not made with */
    const tpi_coverage_log *coverage; /* of all its processes; null for a record */
    /* Kept up to date by each reply. */
    tpi_usage fixtures_usage;
    double seconds_awaited;
};

static inline tpi_reply tpi_ask(tpi_side *side, const tpi_request *request)
{
    side->request(side, request);
    return side->reply(side);
}

static inline void tpi_close_side(tpi_side **side)
{
    if (*side)
        (*side)->close(*side);
    *side = NULL;
}

/* Lets a side's fixtures end, if nothing depends on how that goes, and closes it. */
static inline void tpi_end_side(tpi_side **side)
{
    if (*side)
        tpi_ask(*side, &(tpi_request){.task = TPI_END_SIDE});
    tpi_close_side(side);
}

#endif
