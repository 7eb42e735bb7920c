/* The exhaustive sweep: the source of every value of a body's .exhaustive inputs. */
#ifndef TPI_SOURCE_SWEEP_H
#define TPI_SOURCE_SWEEP_H

#include "base/bytes.h"
#include "compare/histogram.h"
#include "source/sweep_map.h"

/* A shard's part in one test. Portion 0 runs the plan, and each has its part of a sweep. */
typedef struct tpi_portion {
    unsigned index;
    unsigned count;
} tpi_portion;

typedef struct tpi_sweep_source {
    tpi_source source;
    const tpi_sweep_map *map;
    tpi_tier_set tiers;
    /* The cases are cut into steps, which are dealt to the portions in turn. Of each step a chunk
     * is run: the whole of it, except at quick effort. */
    uint64_t seed;
    uint64_t chunk_size;
    uint64_t step_size;
    tpi_portion portion;
    uint64_t chunks; /* of this portion */
    uint64_t chunks_given;
    tpi_bytes to_repeat; /* segments that are still to be run in short cases */
} tpi_sweep_source;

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

/* What a sweep has shown of one tier. It starts as zeros. */
typedef struct tpi_sweep_sums {
    uint64_t done;
    uint64_t unchecked;
    tpi_peak peaks[TPI_PEAK_KIND_COUNT];
    tpi_histogram histogram;
} tpi_sweep_sums;

/* The caller frees `to_repeat.bytes`. */
tpi_sweep_source tpi_sweep_cases(const tpi_sweep_map *map, const tpi_plan *plan,
                                 tpi_portion portion, tpi_tier_set tiers);

/* Adds a case that `tiers` have not failed. False if it shows that the map does not hold every
 * input. */
bool tpi_add_swept_case(tpi_sweep_source *self, tpi_tag tag, const tpi_finding *finding,
                        tpi_tier_set tiers, tpi_sweep_sums *sums);

/* Runs a peak's case again, to find which of its inputs gives the error. */
tpi_worst tpi_find_worst(const tpi_sweep_map *map, tpi_prober *prober, const tpi_sweep_sums *sums,
                         tpi_peak_kind kind);

static inline double tpi_error_of_case(const tpi_finding *finding, tpi_peak_kind kind)
{
    return kind == TPI_PEAK_OF_ORACLE ? finding->seen[TPI_TESTED]->oracle_error
                                      : (double)finding->max_ulp;
}

#endif
