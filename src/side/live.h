/* A live side, seen from the engine: a process of its own that runs the body on one tier. */
#ifndef TPI_SIDE_LIVE_H
#define TPI_SIDE_LIVE_H

#include "side/pool.h"

/* What the live sides of one test have in common. It must outlive them. */
typedef struct tpi_side_options {
    const tpi_test *test;
    tp_tier reference_tier;
    bool strict;
    const char *only; /* the globs of TIERPARITY_ONLY; may be null or empty */
    bool checks_reference_calls;
    bool covers;             /* the sides find out which instructions run */
    bool shows_route_output; /* a side without a route always shows its own */
    /* Null, unless a person is to debug the side. It is the shell words that start a debugger's
     * server, or empty if the process is to stop and wait for one. */
    const char *debugger;

    /* The sides set these. */
    bool body_declares; /* until that is known, a run may take as long as it likes */
    tpi_log_counts logged;
    tpi_notes notes; /* of the processes that have ended; the owner frees them */
} tpi_side_options;

/* `reference` is null, or the live side that requests will name. The process starts with the first
 * request, and again with the next if it has died. If it cannot, each case has a TPI_MISUSE that
 * says why.  */
tpi_side *tpi_open_live_side(tpi_side_options *options, tpi_pool *pool, tp_tier tier, tpi_role role,
                             const tpi_side *reference);

#endif
