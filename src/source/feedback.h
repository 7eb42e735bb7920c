/* What the sources that follow the code share. They come after the plan, and choose their cases by
 * what the code has done with earlier ones. */
#ifndef TPI_SOURCE_FEEDBACK_H
#define TPI_SOURCE_FEEDBACK_H

#include "source/plan.h"
#include "source/vary.h"

/* The first member of each such source. Work is counted in bytes, as in the plan. */
typedef struct tpi_feedback {
    tpi_source source;
    const tpi_plan *plan; /* it has ended */
    uint64_t stream;      /* tells this source's random numbers from the others' */
    size_t share;         /* of work */
    size_t work;
    uint64_t made; /* cases that were started afresh */
    uint64_t heard;
    double seconds;
    bool cut_short; /* the reference is very slow in its own CPU time */
} tpi_feedback;

/* `kibibytes` is its share at the default effort. */
tpi_feedback tpi_start_feedback(tpi_source source, const tpi_plan *plan, uint64_t stream,
                                size_t kibibytes);

/* Starts a case that has only a seed and choices, and returns its dice. */
tpi_dice tpi_start_feedback_case(tpi_feedback *self, tpi_case *started);

/* Readies a batch, and says how many cases the rest of the share is likely to pay for, if each
 * leads to `runs` runs in all. It is 0 only once the share is spent. */
size_t tpi_open_feedback_batch(const tpi_feedback *self, tpi_batch *batch, size_t runs);

/* A source's `hear`, or part of it: counts the case, and is false once the share is spent. */
bool tpi_hear_feedback(tpi_source *source, const tpi_observation *seen, double seconds);

static inline bool tpi_is_spent(const tpi_feedback *self)
{
    return self->work >= self->share || self->cut_short;
}

#endif
