/* Picks the few cases on which a routed test's code is surveyed. */
#ifndef TPI_ENGINE_SAMPLES_H
#define TPI_ENGINE_SAMPLES_H

#include "case/case.h"
#include "judge/judge.h"

enum {
    TPI_SIZE_SAMPLES = 4,
    TPI_VARIED_SAMPLES = 32,
    TPI_NEW_CODE_SAMPLES = 64,
    TPI_MOST_SAMPLES = TPI_SIZE_SAMPLES + TPI_NEW_CODE_SAMPLES + TPI_VARIED_SAMPLES,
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
    size_t new_code_count;
    tpi_case new_code[TPI_NEW_CODE_SAMPLES];
    uint64_t new_code_numbers[TPI_NEW_CODE_SAMPLES];
} tpi_samples;

/* For a run of the reference that finished without a fault. */
void tpi_sample_case(tpi_samples *samples, const tpi_case *tried, const tpi_observation *seen);

/* Keeps the case if either side reached new code in it. `number` tells one case from another. */
void tpi_sample_new_code(tpi_samples *samples, const tpi_case *tried, uint64_t number,
                         const tpi_finding *finding);

/* Returns how many. A deep survey gets the varied ones too. */
size_t tpi_list_samples(const tpi_samples *samples, bool deeply, tpi_case cases[TPI_MOST_SAMPLES]);

#endif
