/* The source of changed copies of the cases that reached new code. A branch behind another is then
 * met one condition at a time. */
#ifndef TPI_SOURCE_FEEDBACK_MUTATION_H
#define TPI_SOURCE_FEEDBACK_MUTATION_H

#include "side/coverage/constants.h"
#include "source/feedback.h"

/* It gives one batch for each round, so that what a round has found is known before the next. */
typedef struct tpi_mutation {
    tpi_feedback feedback;
    /* The caller sets these for each round. */
    bool is_due;
    const tpi_case *const *parents; /* at least one, the latest last */
    size_t parent_count;
    const tpi_constants *constants;
    const tpi_constants *recent; /* of code that has run only since the plan */
} tpi_mutation;

tpi_mutation tpi_start_mutation(const tpi_plan *plan);

#endif
