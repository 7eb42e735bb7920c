/* Finds out whether a test's routes ran different code, since a library does not say. */
#ifndef TPI_ENGINE_EVIDENCE_H
#define TPI_ENGINE_EVIDENCE_H

#include "engine/search.h"

/* It starts as zeros. */
typedef struct tpi_evidence {
    tpi_tier_set traced;
    uint64_t codes[TP_TIER_COUNT]; /* 0 for a route that cannot be traced */
    char reference_probed[TPI_NAME_SIZE];
} tpi_evidence;

/* Before the sides end: traces those whose verdicts are still open. */
void tpi_trace_routes(tpi_search *search, tpi_evidence *evidence);

/* After they have ended, and their probes have spoken: fails the routes that prove nothing. */
void tpi_weigh_evidence(tpi_search *search, tpi_evidence *evidence);

#endif
