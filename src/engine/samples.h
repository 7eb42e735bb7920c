/* Picks the few cases on which a routed test's code is traced. */
#ifndef TPI_ENGINE_SAMPLES_H
#define TPI_ENGINE_SAMPLES_H

#include "case/case.h"
#include "case/observation.h"

enum {
    TPI_SIZE_SAMPLES = 4,
    TPI_VARIED_SAMPLES = 32,
    TPI_MOST_TRACED = TPI_SIZE_SAMPLES + TPI_VARIED_SAMPLES,
};

typedef struct tpi_sample {
    bool is_taken;
    uint64_t size;
    tpi_case chosen;
} tpi_sample;

/* It starts as zeros. */
typedef struct tpi_samples {
    tpi_sample by_size[TPI_SIZE_SAMPLES];
    tpi_sample varied[TPI_VARIED_SAMPLES];
    bool has_choices;
} tpi_samples;

/* For a run of the reference that finished without a fault. */
void tpi_sample_case(tpi_samples *samples, const tpi_case *tried, const tpi_observation *seen);

/* Returns how many: a few, or for a deep trace all. */
size_t tpi_list_samples(const tpi_samples *samples, bool deeply, tpi_case cases[TPI_MOST_TRACED]);

#endif
