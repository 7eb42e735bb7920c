/* The source of cases that lie just where the reference's integer results change. A tier that has a
 * threshold or a sum wrong by one differs only there.
 *
 * A walk starts at a random case, and overwrites one input with one value. If that changes the
 * results, it bisects for the element that does so, and then for that element's value. */
#ifndef TPI_SOURCE_FEEDBACK_BISECTION_H
#define TPI_SOURCE_FEEDBACK_BISECTION_H

#include "source/feedback.h"

enum {
    TPI_MOST_WALKS = 128
};

typedef enum tpi_walk_step {
    TPI_WALK_ENDED,
    TPI_WALK_AT_START,
    TPI_WALK_AT_FAR_END,
    TPI_WALK_OVER_ELEMENTS,
    TPI_WALK_OVER_VALUES,
} tpi_walk_step;

/* A place on a walk, and the reference's integers there. */
typedef struct tpi_walk_point {
    uint64_t position; /* a count of overwritten elements, or the rank of one element's value */
    uint64_t digest;
    double sum;
} tpi_walk_point;

typedef struct tpi_walk {
    tpi_walk_step step;
    tpi_dice dice;
    bool ignores_arrays; /* of output, which change with nearly every element of input */
    bool seeks_jump;     /* the greatest change, and not the first */
    tpi_item input;
    tp_site_ site;       /* the input's own may not outlive the reference's process */
    tpi_walk_point near; /* it has the start's side of the change */
    tpi_walk_point far;
    uint64_t position; /* of `next` */
    tpi_case next;     /* its last edit is what moves */
} tpi_walk;

/* The walks advance together, by one case each in a batch. */
typedef struct tpi_bisection {
    tpi_feedback feedback;
    bool has_integers;  /* some run has given one */
    size_t widest_bits; /* of an element that a walk has overwritten */
    size_t walk_count;
    size_t next_heard;
    tpi_walk walks[TPI_MOST_WALKS];
} tpi_bisection;

void tpi_start_bisection(tpi_bisection *self, const tpi_plan *plan);

#endif
