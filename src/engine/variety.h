/* Watches the reference's results, and warns of those that a comparison learns little from. */
#ifndef TPI_ENGINE_VARIETY_H
#define TPI_ENGINE_VARIETY_H

#include "result/verdict.h"

enum {
    TPI_WATCHED_RESULTS = 32
};

/* One declaration whose values are compared. */
typedef struct tpi_watched {
    const tp_site_ *site;
    uint64_t first_bits;
    bool varied;
    uint64_t cases;
    uint64_t samples;
    uint64_t nans;
} tpi_watched;

/* It starts as zeros, and points to the reference side's sites. */
typedef struct tpi_variety {
    uint64_t cases;
    bool has_inputs;
    size_t watched_count;
    size_t unvaried_count;
    tpi_watched watched[TPI_WATCHED_RESULTS];
} tpi_variety;

/* For a run that finished without a fault. */
void tpi_watch_variety(tpi_variety *variety, const tpi_observation *seen);

void tpi_warn_of_variety(const tpi_variety *variety, tpi_verdict *verdict);

#endif
