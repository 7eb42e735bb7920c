/* Runs some cases of a sweep on one pair of sides, and adds up what they show. */
#ifndef TPI_SOURCE_SWEEP_PART_H
#define TPI_SOURCE_SWEEP_PART_H

#include "engine/tally.h"
#include "source/sweep_map.h"

/* The first case with the greatest error so far. */
typedef struct tpi_peak {
    double error;
    uint64_t position; /* of its segment */
    bool is_short;
} tpi_peak;

typedef enum tpi_peak_kind {
    TPI_PEAK_OF_REFERENCE,
    TPI_PEAK_OF_ORACLE,
    TPI_PEAK_KIND_COUNT
} tpi_peak_kind;

typedef struct tpi_sums {
    uint64_t done;
    uint64_t unchecked;
    tpi_peak peaks[TPI_PEAK_KIND_COUNT];
    tpi_histogram histogram;
} tpi_sums;

typedef struct tpi_sweeper {
    const tpi_sweep_map *map;
    tpi_prober *prober;
    tpi_tally *tally;
    bool misshapen; /* a case's .exhaustive inputs were not its grid's */
    tpi_segment segments[TPI_BATCH_SIZE];
    tpi_case batch[TPI_BATCH_SIZE];
} tpi_sweeper;

/* Runs up to TPI_BATCH_SIZE cases. False, with `sums` unchanged, if the prober stops or a case is
 * misshapen. */
bool tpi_sweep_cases(tpi_sweeper *self, uint64_t first, size_t count, tpi_sums *sums);

void tpi_add_sums(tpi_sums *total, const tpi_sums *sums);

/* Runs a peak's case again, to find which of its inputs gives the error. */
tpi_worst tpi_find_worst(const tpi_sweep_map *map, tpi_prober *prober, const tpi_sums *sums,
                         tpi_peak_kind kind);

static inline double tpi_error_of(const tpi_finding *finding, tpi_peak_kind kind)
{
    return kind == TPI_PEAK_OF_ORACLE ? finding->seen[TPI_TESTED]->oracle_error
                                      : (double)finding->max_ulp;
}

#endif
