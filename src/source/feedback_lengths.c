/* Gives each axis the code's immediates, and their neighbours, as lengths. */
#include "source/feedback_constants.h"

enum {
    SHARE = 2048,       /* in KiB */
    GREATEST = 1 << 17, /* a longer case would take the whole share */
    MOST_IN_BATCH = 12, /* the cases grow, so the earlier ones say little of their cost */
    NEIGHBOURS = 3,     /* with the constant itself */
    UNITS = 2,          /* the code may count elements or bytes */
};

/* False if the axis does not allow that length, or the plan has tried it. */
static bool make_trial_case(tpi_constant_lengths *self, size_t number, tpi_case *made)
{
    const tpi_shape *const shape = &self->feedback.plan->shape;
    const uint64_t neighbour = number % NEIGHBOURS;
    const bool is_in_bytes = number / NEIGHBOURS % UNITS;
    const unsigned axis = (unsigned)(number / NEIGHBOURS / UNITS % shape->axis_count);
    const uint64_t constant = tpi_number_at(&self->constants->immediates,
                                            number / NEIGHBOURS / UNITS / shape->axis_count);
    if (constant > GREATEST ||
        (is_in_bytes && (shape->narrowest <= 1 || constant % shape->narrowest)))
        return false;
    const uint64_t length = (is_in_bytes ? constant / shape->narrowest : constant) + neighbour;
    const uint64_t steps = tpi_length_number(&shape->axes[axis], tpi_excess(length, 1));
    if (steps == TPI_GREATEST_LENGTH || steps < tpi_short_length_count(shape, axis))
        return false;
    tpi_dice dice = tpi_start_feedback_case(&self->feedback, made);
    tpi_set_length(made, shape, &dice, axis, steps);
    tpi_place_all(made, TPI_PLACE_END);
    made->pattern = shape->has_floats ? TPI_EXACT : TPI_ORDINARY;
    return true;
}

static void next(tpi_source *source, tpi_batch *batch)
{
    tpi_constant_lengths *const self = (tpi_constant_lengths *)source;
    const size_t wanted =
        tpi_min(tpi_open_feedback_batch(&self->feedback, batch, 1), MOST_IN_BATCH);
    const size_t total = tpi_number_count(&self->constants->immediates) * NEIGHBOURS * UNITS *
                         self->feedback.plan->shape.axis_count;
    while (batch->count < wanted && self->next_trial < total)
        batch->count += make_trial_case(self, self->next_trial++, &batch->cases[batch->count]);
}

void tpi_start_constant_lengths(tpi_constant_lengths *self, const tpi_plan *plan,
                                const tpi_constants *constants)
{
    *self = (tpi_constant_lengths){
        .feedback = tpi_start_feedback((tpi_source){.next = next, .hear = tpi_hear_feedback}, plan,
                                       2, SHARE),
        .constants = constants};
}
