/* Bisects between inputs on which the reference's integer results differ.
 *
 * Floats are not followed: they change everywhere, and most steeply where a sum cancels. */
#include "source/feedback_bisection.h"

#include "case/input.h"
#include "corpus/rank.h"

#include <math.h>
#include <xxhash.h>

enum {
    SHARE = 3072,         /* in KiB */
    ELEMENT_STEPS = 8,    /* of a usual walk, besides one for each bit of an element */
    FIRST_LOOKS = 16,     /* a body that gives no integer in so many runs is left alone */
    MOST_OVERWRITTEN = 3, /* inputs, in search of a change */
    MOST_SUMMED = 256,    /* elements of one output */
};

static void add_integer(tpi_walk_point *point, tp_type type, uint64_t bits)
{
    const tpi_order order = tpi_order_of(type);
    const uint64_t rank = tpi_rank_of(order, bits & tpi_all_bits(type));
    point->sum += (rank < order.zero ? -1 : 1) * (double)tpi_rank_magnitude(order, rank);
}

static void add_output(tpi_walk_point *point, const tpi_item *output)
{
    for (size_t row = 0, left = MOST_SUMMED; row < output->height; row++) {
        const void *const data = tpi_row_of(output, row);
        point->digest =
            XXH3_64bits_withSeed(data, output->width * tpi_element_size(output), point->digest);
        for (size_t i = 0; i < output->width && left; i++, left--)
            add_integer(point, output->type, tpi_load(output->type, data, i));
    }
}

/* Its digest is 0 if the run gave no integer. */
static tpi_walk_point point_of(const tpi_walk *walk, const tpi_observation *seen)
{
    tpi_walk_point point = {.position = walk->position};
    for (size_t i = 0; i < seen->result_count; i++) {
        const tpi_result *const result = &seen->results[i];
        if (tpi_is_float_site(result->site))
            continue;
        point.digest = tpi_random(point.digest, result->bits);
        if (result->site->type < TP_TYPE_COUNT)
            add_integer(&point, result->site->type, result->bits);
    }
    if (point.digest && walk->ignores_arrays)
        return point;
    for (size_t i = 0; i < seen->item_count; i++) {
        const tpi_item *const item = &seen->items[i];
        if (tpi_is_compared(item) && tpi_elements(item) && !item->in_arena &&
            !tpi_is_float(item->type))
            add_output(&point, item);
    }
    return point;
}

static void start_walk(tpi_feedback *feedback, tpi_walk *walk)
{
    const tpi_shape *const shape = &feedback->plan->shape;
    walk->step = TPI_WALK_AT_START;
    walk->position = 0;
    walk->dice = tpi_start_feedback_case(feedback, &walk->next);
    walk->ignores_arrays = !tpi_one_in(&walk->dice, 8);
    walk->seeks_jump = tpi_one_in(&walk->dice, 2);
    walk->next.pattern = TPI_ORDINARY;
    tpi_vary_lengths(&walk->next, shape, &walk->dice);
    if (tpi_one_in(&walk->dice, 2))
        tpi_vary_values(&walk->next, shape, &walk->dice);
}

static tpi_edit *moving_edit(tpi_walk *walk)
{
    return &walk->next.edits[walk->next.edit_count - 1];
}

/* One that has elements, or null. */
static const tpi_item *pick_input(const tpi_observation *seen, tpi_dice *dice)
{
    const tpi_item *picked = NULL;
    unsigned count = 0;
    for (size_t i = 0; i < seen->item_count; i++)
        if (tpi_is_input(&seen->items[i]) && tpi_elements(&seen->items[i]) &&
            tpi_one_in(dice, ++count))
            picked = &seen->items[i];
    return picked;
}

static uint64_t pick_value(const tpi_domain *domain, tpi_dice *dice)
{
    const uint32_t kind = tpi_roll(dice, 8);
    return kind < 3   ? domain->high
           : kind < 6 ? domain->low
           : kind < 7 ? tpi_domain_clamp(domain, 0)
                      : tpi_special(domain, tpi_roll(dice, TPI_SPECIAL_PERIOD));
}

/* The width of the rows whose columns are overwritten in turn. With 1, that is the order of memory;
 * a power of two fills one lane of a vector after another; and an odd width scatters. */
static size_t pick_width(const tpi_item *input, tpi_dice *dice)
{
    if (input->height > 1 && tpi_one_in(dice, 2))
        return input->width;
    const uint32_t kind = tpi_roll(dice, 4);
    return kind < 2 ? 1 : kind == 2 ? 4U << tpi_roll(dice, 4) : 3 + 2 * tpi_roll(dice, 8);
}

/* A string's terminator is never edited. */
static size_t editable_elements(const tpi_item *input)
{
    return tpi_elements(input) - input->is_string;
}

/* Overwrites all of one more input. */
static void go_to_far_end(tpi_walk *walk, const tpi_observation *seen)
{
    const tpi_item *const input = pick_input(seen, &walk->dice);
    walk->step = TPI_WALK_ENDED;
    if (!input || !editable_elements(input) || tpi_elements(input) > INT32_MAX / 2 ||
        walk->next.edit_count >= MOST_OVERWRITTEN)
        return;
    const size_t width = pick_width(input, &walk->dice);
    walk->step = TPI_WALK_AT_FAR_END;
    walk->input = *input;
    walk->site = *input->site;
    walk->near.position = 0;
    walk->position = (editable_elements(input) + width - 1) / width * width;
    tpi_add_edit(&walk->next, (tpi_edit){.value = pick_value(&input->domain, &walk->dice),
                                         .at = width > 1 ? (int32_t)width : 0,
                                         .count = (uint32_t)walk->position,
                                         .operand = input->operand,
                                         .kind = width > 1 ? TPI_EDIT_COLUMNS : TPI_EDIT_BITS});
}

/* The two points differ in one element. From here on they stand for its two values. */
static void turn_to_values(tpi_walk *walk)
{
    tpi_edit *const edit = moving_edit(walk);
    const size_t total = editable_elements(&walk->input);
    const size_t width = edit->kind == TPI_EDIT_COLUMNS ? (size_t)edit->at : 1;
    const size_t rows = (total + width - 1) / width;
    const size_t index = walk->near.position % rows * width + walk->near.position / rows;
    const tpi_order order = tpi_order_of(walk->input.type);
    walk->step = index < total ? TPI_WALK_OVER_VALUES : TPI_WALK_ENDED;
    if (walk->step == TPI_WALK_ENDED)
        return;
    walk->input.site = &walk->site;
    edit->count = (uint32_t)walk->near.position;
    walk->far.position = tpi_rank_of(order, edit->value);
    if (!edit->count)
        walk->next.edit_count--;
    walk->near.position = tpi_rank_of(order, tpi_input_element(&walk->next, &walk->input, index));
    tpi_mark(&walk->next, walk->input.operand, (int32_t)index, TPI_EDIT_BITS, 0);
}

static uint64_t distance_left(const tpi_walk *walk)
{
    return tpi_max(walk->near.position, walk->far.position) -
           tpi_min(walk->near.position, walk->far.position);
}

static void go_to_middle(tpi_walk *walk)
{
    if (walk->step == TPI_WALK_OVER_ELEMENTS && distance_left(walk) <= 1)
        turn_to_values(walk);
    if (distance_left(walk) <= 1)
        walk->step = TPI_WALK_ENDED;
    walk->position = tpi_min(walk->near.position, walk->far.position) + distance_left(walk) / 2;
    if (walk->step == TPI_WALK_OVER_ELEMENTS)
        moving_edit(walk)->count = (uint32_t)walk->position;
    else if (walk->step == TPI_WALK_OVER_VALUES)
        moving_edit(walk)->value = tpi_bits_of(tpi_order_of(walk->input.type), walk->position);
}

static bool is_before_change(const tpi_walk *walk, const tpi_walk_point *point)
{
    if (point->digest == walk->near.digest || point->digest == walk->far.digest)
        return point->digest == walk->near.digest;
    return walk->seeks_jump && fabs(point->sum - walk->near.sum) < fabs(walk->far.sum - point->sum);
}

static void advance(tpi_walk *walk, const tpi_observation *seen, const tpi_walk_point *point)
{
    if (walk->step == TPI_WALK_AT_START ||
        (walk->step == TPI_WALK_AT_FAR_END && point->digest == walk->near.digest)) {
        walk->near = *point;
        go_to_far_end(walk, seen);
        return;
    }
    if (walk->step == TPI_WALK_AT_FAR_END) {
        walk->far = *point;
        walk->step = TPI_WALK_OVER_ELEMENTS;
    } else {
        *(is_before_change(walk, point) ? &walk->near : &walk->far) = *point;
    }
    go_to_middle(walk);
}

/* Walks that are under way may take half as much again as the share. */
static bool must_stop(const tpi_bisection *self)
{
    const tpi_feedback *const feedback = &self->feedback;
    return feedback->cut_short || feedback->work > feedback->share + feedback->share / 2 ||
           (feedback->heard >= FIRST_LOOKS && !self->has_integers);
}

static void next(tpi_source *source, tpi_batch *batch)
{
    tpi_bisection *const self = (tpi_bisection *)source;
    if (must_stop(self))
        return;
    const size_t wanted =
        tpi_min(tpi_open_feedback_batch(&self->feedback, batch, ELEMENT_STEPS + self->widest_bits),
                self->has_integers ? TPI_MOST_WALKS : FIRST_LOOKS);
    for (size_t i = self->walk_count; i-- > 0;)
        if (self->walks[i].step == TPI_WALK_ENDED && i < --self->walk_count)
            self->walks[i] = self->walks[self->walk_count];
    /* A few last walks would each take a whole exchange with every side for each step. */
    while (self->walk_count < wanted && self->feedback.work < self->feedback.share / 2)
        start_walk(&self->feedback, &self->walks[self->walk_count++]);
    for (; batch->count < self->walk_count; batch->count++)
        tpi_copy_case(&batch->cases[batch->count], &self->walks[batch->count].next);
    self->next_heard = 0;
}

static bool hear(tpi_source *source, const tpi_observation *seen, double seconds)
{
    tpi_bisection *const self = (tpi_bisection *)source;
    tpi_walk *const walk = &self->walks[self->next_heard++];
    tpi_hear_feedback(source, seen, seconds);
    const tpi_walk_point point =
        seen->ending == TPI_FINISHED && !seen->fault ? point_of(walk, seen) : (tpi_walk_point){0};
    self->has_integers = self->has_integers || point.digest;
    if (point.digest)
        advance(walk, seen, &point);
    else
        walk->step = TPI_WALK_ENDED;
    if (walk->step == TPI_WALK_AT_FAR_END)
        self->widest_bits = tpi_max(self->widest_bits, 8 * tpi_size_of(walk->input.type));
    return !must_stop(self);
}

void tpi_start_bisection(tpi_bisection *self, const tpi_plan *plan)
{
    self->feedback = tpi_start_feedback((tpi_source){.next = next, .hear = hear}, plan, 0, SHARE);
    self->has_integers = false;
    self->walk_count = self->widest_bits = 0;
}
