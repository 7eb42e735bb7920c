/* The plan: which cases a test runs. It depends on the seed, the effort and the body's
 * declarations, and on time only where a kernel is very slow. */
#ifndef TPI_SOURCE_PLAN_H
#define TPI_SOURCE_PLAN_H

#include "side/side.h"
#include "source/long_lengths.h"
#include "source/settings.h"
#include "source/stages.h"

enum {
    TPI_MOST_COMBINATIONS = 1 << 20
};

typedef enum tpi_plan_phase {
    TPI_COMBINING,
    TPI_STAGING,
    TPI_LONG_LENGTHS,
    TPI_PLAN_ENDED,
} tpi_plan_phase;

typedef uint32_t tpi_combination[TPI_CASE_CHOICES];

typedef struct tpi_plan {
    /* Set before the first case. */
    uint64_t seed;
    tpi_effort effort;
    unsigned fp_modes;       /* a bit for each tpi_fp_mode, beyond the default one */
    uint32_t vector_lengths; /* as in a verdict */
    /* This may be set until the climb begins. */
    bool short_climb;

    tpi_shape shape;
    tpi_plan_phase phase;
    const char *error; /* why it ended early */
    bool cut_short;
    uint64_t serial; /* of the next case */

    tpi_combination *combinations;
    size_t combination_count;
    size_t combination_capacity;
    tpi_combination next_combination;

    unsigned environment; /* 0, or a floating-point mode, or past those a vector length */
    const tpi_stage *stage;
    uint32_t stage_size;
    size_t stage_elements;
    uint64_t stage_made;
    uint64_t stage_seen;
    size_t stage_work;
    double started; /* the stage, or a case of the climb */

    tpi_long_lengths long_lengths;
} tpi_plan;

/* Sets the seed, the effort and the modes of a zeroed plan. */
void tpi_start_plan(tpi_plan *plan, const ParityTest_options *options,
                    const tpi_settings *settings);

/* The case that is run first, to learn whether the body declares anything. */
void tpi_first_case(const tpi_plan *plan, tpi_case *self);

/* Writes the next cases, and returns how many; 0 at the end. */
size_t tpi_plan_next(tpi_plan *plan, tpi_case batch[TPI_BATCH_SIZE]);

/* Takes the reference's observation of each case in turn. False if the rest of the batch is not
 * wanted. */
bool tpi_plan_observe(tpi_plan *plan, const tpi_observation *seen);

void tpi_free_plan(tpi_plan *plan);

#endif
