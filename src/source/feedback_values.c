/* Gives each input the code's constants, and their neighbours, as values. */
#include "corpus/rank.h"
#include "source/feedback_constants.h"

#include <stdlib.h>

enum {
    SHARE = 1536,    /* in KiB */
    MOST_LOOKS = 32, /* for inputs, under different choices */
    /* The plan tries every value of a domain that is no greater. */
    SMALL_DOMAIN = 256,
    MOST_TRIALS = 1 << 16,
    /* This reaches the vector loop and the tail of most kernels, and costs little. */
    LEAST_LENGTH = 67,
};

/* The passes over the trials. */
enum {
    THROUGHOUT, /* the value fills the input, so that it meets every lane */
    ALONE,      /* it stands among others, where a minimum or a search can show it */
    PASS_COUNT
};

static void add_candidate(tpi_bytes *values, const tpi_domain *domain, uint64_t bits)
{
    const tpi_order order = tpi_order_of(domain->type);
    const uint64_t all = tpi_all_bits(domain->type);
    for (uint64_t step = 0; step < 3; step++) {
        const uint64_t near = tpi_bits_of(order, (tpi_rank_of(order, bits & all) + step - 1) & all);
        if (tpi_domain_clamp(domain, near) == near)
            tpi_add_number(values, near);
    }
}

/* Code often compares magnitudes, and subtracts by adding a negative number. */
static void add_both_signs(tpi_bytes *values, const tpi_domain *domain, uint64_t bits)
{
    add_candidate(values, domain, bits);
    add_candidate(values, domain,
                  tpi_is_float(domain->type) ? bits ^ tpi_sign_bit(domain->type) : -bits);
}

static void add_lanes(tpi_bytes *values, const tpi_domain *domain, uint64_t word)
{
    for (size_t lane = 0; lane < sizeof word / tpi_size_of(domain->type); lane++)
        add_both_signs(values, domain, tpi_load(domain->type, &word, lane));
}

static void add_immediate(tpi_bytes *values, const tpi_domain *domain, uint64_t number)
{
    const uint64_t all = tpi_all_bits(domain->type);
    const uint64_t magnitude = tpi_min(number, -number);
    /* Counts and offsets are small, and as floats they would all be subnormal. */
    if (tpi_is_float(domain->type) && magnitude < tpi_binades(domain->type, 1))
        return;
    if (magnitude <= all)
        add_both_signs(values, domain, number);
    else
        add_lanes(values, domain, number);
}

static void list_trials(tpi_constant_values *self, size_t target)
{
    const tpi_constants *const constants = self->constants;
    const tpi_domain *const domain = &self->targets[target].domain;
    tpi_bytes values = {0};
    for (size_t i = 0; i < tpi_number_count(&constants->immediates); i++)
        add_immediate(&values, domain, tpi_number_at(&constants->immediates, i));
    for (size_t i = 0; i < tpi_number_count(&constants->words); i++)
        add_lanes(&values, domain, tpi_number_at(&constants->words, i));
    tpi_sort_numbers(&values);
    for (size_t i = 0; i < tpi_number_count(&values); i++)
        tpi_put_bytes(&self->trials, &(tpi_value_trial){tpi_number_at(&values, i), target},
                      sizeof(tpi_value_trial));
    self->trials.failed = self->trials.failed || values.failed;
    free(values.bytes);
}

static tpi_value_trial *trials_of(const tpi_constant_values *self)
{
    return (tpi_value_trial *)(void *)self->trials.bytes;
}

static size_t trial_count(const tpi_constant_values *self)
{
    return self->trials.size / sizeof(tpi_value_trial);
}

/* If the share cannot pay for all of them, other seeds try the others. */
static void shuffle_trials(const tpi_constant_values *self)
{
    tpi_value_trial *const trials = trials_of(self);
    tpi_dice dice = {self->feedback.plan->seed + self->feedback.stream, 0};
    for (size_t left = trial_count(self); left > 1; left--) {
        const size_t picked = tpi_roll(&dice, left);
        const tpi_value_trial last = trials[left - 1];
        trials[left - 1] = trials[picked];
        trials[picked] = last;
    }
}

static void add_target(tpi_constant_values *self, const tpi_case *look, const tpi_item *input)
{
    if (self->target_count == TPI_MOST_TARGETS || trial_count(self) > MOST_TRIALS ||
        tpi_domain_size(&input->domain) <= SMALL_DOMAIN)
        return;
    for (size_t i = 0; i < self->target_count; i++) {
        const tpi_target *const known = &self->targets[i];
        if (known->site == input->site->identity && known->operand == input->operand &&
            known->domain.low == input->domain.low && known->domain.high == input->domain.high)
            return;
    }
    tpi_target *const added = &self->targets[self->target_count];
    *added = (tpi_target){.domain = input->domain,
                          .site = input->site->identity,
                          .operand = input->operand,
                          .is_array = tpi_is_buffer(input)};
    memcpy(added->choices, look->choices, sizeof added->choices);
    list_trials(self, self->target_count++);
}

static tpi_dice start_case(tpi_feedback *feedback, tpi_case *started)
{
    const tpi_shape *const shape = &feedback->plan->shape;
    tpi_dice dice = tpi_start_feedback_case(feedback, started);
    const unsigned axis = tpi_pick_axis(shape, &dice);
    const uint64_t length = LEAST_LENGTH + tpi_roll(&dice, 8);
    if (shape->axis_count)
        tpi_set_length(started, shape, &dice, axis, tpi_length_number(&shape->axes[axis], length));
    started->pattern = TPI_ORDINARY;
    return dice;
}

/* False if the pass has no case for this trial. */
static bool make_trial_case(tpi_constant_values *self, tpi_value_trial trial, size_t pass,
                            tpi_case *made)
{
    const tpi_target *const target = &self->targets[trial.target];
    const bool is_alone = pass == ALONE;
    if (is_alone && !target->is_array)
        return false;
    tpi_dice dice = start_case(&self->feedback, made);
    /* Half keep their random choices, since many combinations may declare the same input. */
    if (tpi_one_in(&dice, 2))
        memcpy(made->choices, target->choices, sizeof made->choices);
    if (is_alone && tpi_one_in(&dice, 2))
        made->pattern = TPI_PLAIN;
    tpi_add_edit(made, (tpi_edit){.value = trial.bits,
                                  .at = is_alone ? tpi_pick_position(&dice) : 0,
                                  .count = is_alone ? 1 : TPI_TO_THE_END,
                                  .operand = target->operand,
                                  .kind = TPI_EDIT_BITS});
    return true;
}

static void next(tpi_source *source, tpi_batch *batch)
{
    tpi_constant_values *const self = (tpi_constant_values *)source;
    const size_t wanted = tpi_open_feedback_batch(&self->feedback, batch, 1);
    if (!self->feedback.made) {
        self->looks = batch->cases;
        while (self->feedback.plan->shape.operands &&
               batch->count < tpi_min(self->feedback.plan->combination_count, MOST_LOOKS))
            start_case(&self->feedback, &batch->cases[batch->count++]);
        return;
    }
    if (self->looks)
        shuffle_trials(self);
    self->looks = NULL;
    const size_t count = trial_count(self);
    for (; count && batch->count < wanted && self->next_trial / count < PASS_COUNT;
         self->next_trial++)
        batch->count += make_trial_case(self, trials_of(self)[self->next_trial % count],
                                        self->next_trial / count, &batch->cases[batch->count]);
}

static bool hear(tpi_source *source, const tpi_observation *seen, double seconds)
{
    tpi_constant_values *const self = (tpi_constant_values *)source;
    for (size_t i = 0; self->looks && i < seen->item_count; i++)
        if (tpi_is_input(&seen->items[i]))
            add_target(self, &self->looks[self->feedback.heard], &seen->items[i]);
    return tpi_hear_feedback(source, seen, seconds);
}

void tpi_start_constant_values(tpi_constant_values *self, const tpi_plan *plan,
                               const tpi_constants *constants)
{
    *self = (tpi_constant_values){
        .feedback = tpi_start_feedback((tpi_source){.next = next, .hear = hear}, plan, 1, SHARE),
        .constants = constants};
}
