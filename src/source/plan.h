/* The plan: the source of a test's usual cases. It depends on the seed, the effort and the body's
 * declarations; and on time only where the reference is very slow in its own CPU time. */
#ifndef TPI_SOURCE_PLAN_H
#define TPI_SOURCE_PLAN_H

#include "source/long_lengths.h"
#include "source/settings.h"
#include "source/shares.h"
#include "source/source.h"
#include "source/stages.h"

enum {
    TPI_MOST_COMBINATIONS = 1 << 20
};

typedef enum tpi_plan_phase {
    TPI_COMBINING, /* one case for each combination of choices */
    TPI_STAGING,
    TPI_LONG_LENGTHS,
    TPI_PLAN_ENDED,
} tpi_plan_phase;

typedef uint32_t tpi_combination[TPI_CASE_CHOICES];

typedef struct tpi_plan {
    tpi_source source;
    /* Set before the first case. */
    uint64_t seed;
    tpi_effort effort;
    unsigned fp_modes;           /* a bit for each tpi_fp_mode, beyond the default one */
    uint32_t vector_lengths;     /* as in a verdict */
    tpi_tier_set scalable_tiers; /* those that are tried at each of them */
    /* The source gives no case of a later phase, until this is raised. */
    tpi_plan_phase last_phase;

    tpi_shape shape;
    tpi_plan_phase phase;
    const char *error; /* why it ended early */
    bool cut_short;
    uint64_t serial; /* of the next case */

    tpi_combination *combinations;
    size_t combination_count;
    size_t combination_capacity;
    tpi_combination next_combination;
    tpi_shares shares;
    /* How many values each choice had in the latest run. Later combinations are guessed from it. */
    uint64_t choice_counts[TPI_CASE_CHOICES];
    size_t right_guesses; /* in a row */

    unsigned environment; /* 0, or a floating-point mode, or past those a vector length */
    const tpi_stage *stage;
    uint32_t stage_size;
    size_t stage_elements;
    uint64_t stage_made;
    uint64_t stage_seen;
    size_t stage_work;
    size_t stage_share; /* of work */
    double stage_seconds;

    tpi_long_lengths long_lengths;
} tpi_plan;

/* The plan starts as zeros. */
void tpi_start_plan(tpi_plan *plan, const ParityTest_options *options,
                    const tpi_settings *settings);

/* The plan's first case, which is also run on its own to learn whether the body declares any. */
void tpi_first_case(const tpi_plan *plan, tpi_case *self);

void tpi_free_plan(tpi_plan *plan);

#endif
