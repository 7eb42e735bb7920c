/* Makes one change to each copy of a case that reached new code. */
#include "source/feedback_mutation.h"

enum {
    SHARE = 1024, /* in KiB */
    ROUND_CASES = 256,
    NEAR = 4, /* the fields of a header, or of a sequence, lie within so many elements */
};

static size_t count_of(const tpi_constants *constants)
{
    return tpi_number_count(&constants->immediates) + tpi_number_count(&constants->words);
}

/* The condition that guards the next branch is mostly in the code that was reached last. */
static uint64_t pick_constant(const tpi_mutation *self, tpi_dice *dice)
{
    const tpi_constants *const from =
        count_of(self->recent) && !tpi_one_in(dice, 4) ? self->recent : self->constants;
    const size_t immediates = tpi_number_count(&from->immediates);
    const size_t index = tpi_roll(dice, count_of(from));
    const uint64_t constant = index < immediates ? tpi_number_at(&from->immediates, index)
                                                 : tpi_number_at(&from->words, index - immediates);
    return tpi_one_in(dice, 4) ? constant + tpi_roll(dice, 3) - 1 : constant;
}

static int32_t pick_position(const tpi_case *parent, tpi_dice *dice)
{
    if (!parent->edit_count || tpi_one_in(dice, 3))
        return tpi_pick_position(dice);
    const int32_t distance = 1 + (int32_t)tpi_roll(dice, NEAR);
    return parent->edits[parent->edit_count - 1].at % (INT32_MAX / 2) +
           (tpi_one_in(dice, 3) ? -distance : distance);
}

static void mutate(const tpi_mutation *self, tpi_case *changed, tpi_dice *dice)
{
    const tpi_shape *const shape = &self->feedback.plan->shape;
    const uint32_t kind = tpi_roll(dice, 8);
    const int32_t at = pick_position(changed, dice);
    if (kind < 5 && shape->operands && count_of(self->constants)) {
        const uint16_t operand = (uint16_t)tpi_roll(dice, shape->operands);
        tpi_mark(changed, operand, at, TPI_EDIT_BITS, pick_constant(self, dice));
    } else if (kind < 6 && shape->operands) {
        tpi_mark_any(changed, shape, dice, at);
    } else if (kind < 7 && shape->axis_count) {
        const unsigned axis = tpi_pick_axis(shape, dice);
        changed->lengths[axis] = tpi_roll(dice, tpi_short_length_count(shape, axis));
    } else {
        changed->seed = tpi_roll(dice, UINT32_MAX);
    }
}

static void next(tpi_source *source, tpi_batch *batch)
{
    tpi_mutation *const self = (tpi_mutation *)source;
    const size_t wanted = tpi_min(tpi_open_feedback_batch(&self->feedback, batch, 1), ROUND_CASES);
    for (; self->is_due && batch->count < wanted; batch->count++) {
        tpi_case *const changed = &batch->cases[batch->count];
        tpi_dice dice = tpi_start_feedback_case(&self->feedback, changed);
        const size_t last = self->parent_count - 1;
        tpi_copy_case(changed,
                      self->parents[tpi_one_in(&dice, 2) ? last : tpi_roll(&dice, last + 1)]);
        changed->optional = true;
        changed->interruptions = 0;
        mutate(self, changed, &dice);
    }
    self->is_due = false;
}

tpi_mutation tpi_start_mutation(const tpi_plan *plan)
{
    return (tpi_mutation){
        tpi_start_feedback((tpi_source){.next = next, .hear = tpi_hear_feedback}, plan, 3, SHARE),
        .is_due = false};
}
