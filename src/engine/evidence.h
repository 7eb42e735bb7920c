/* Finds out whether a test's routes ran different code, since a library does not say. */
#ifndef TPI_ENGINE_EVIDENCE_H
#define TPI_ENGINE_EVIDENCE_H

#include "engine/search.h"

/* It starts as zeros. */
typedef struct tpi_evidence {
    tpi_tier_set surveyed;
    uint64_t codes[TP_TIER_COUNT]; /* 0 for a route that cannot be surveyed */
    char reference_probed[TPI_NAME_SIZE];
} tpi_evidence;

/* Before the sides end: surveys those whose verdicts are still open. */
void tpi_survey_routes(tpi_search *search, tpi_evidence *evidence);

/* After they have ended, and their probes have spoken: fails the routes that prove nothing. */
void tpi_weigh_evidence(tpi_search *search, tpi_evidence *evidence);

#endif
