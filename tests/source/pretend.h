/* Follows the whole plan, budgets included, for a body that is described and not run. */
#ifndef PRETEND_H
#define PRETEND_H

#include "source/plan.h"

enum {
    MOST_AXES = 4
};

/* It has some lengths, two inputs of bytes, and either a result or an output. */
typedef struct pretended_body {
    unsigned axes;
    uint64_t max; /* of each length, or 0 */
    /* Its buffers are planes of the first two lengths. Otherwise the inputs have the first and the
     * last length. */
    bool has_planes;
    bool has_output;    /* which may overlap the first input */
    bool writes_little; /* of that */
} pretended_body;

typedef void case_visitor(const tpi_case *self, const uint64_t lengths[MOST_AXES], void *context);

/* Returns the plan's `short_of_max`. */
uint64_t follow_plan(const pretended_body *body, tpi_effort effort, uint64_t seed,
                     case_visitor *visit, void *context);

#endif
