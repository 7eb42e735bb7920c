/* Runs the sources that follow the code, and tells them what the sides have found out about it. */
#include "engine/feedback.h"

#include "source/feedback_bisection.h"
#include "source/feedback_constants.h"
#include "source/feedback_mutation.h"

#include <stdlib.h>

/* The sides' logs of coverage, and what has been read from them. */
typedef struct code {
    size_t log_count;
    const tpi_coverage_log *logs[TP_TIER_COUNT + 1];
    size_t marks_read[TP_TIER_COUNT + 1];
    tpi_constants constants;
    tpi_constants recent; /* of what has run only since the plan */
} code;

static void run_feedback(tpi_search *search, tpi_feedback *feedback, tpi_purpose *purpose)
{
    tpi_run_source(search, &feedback->source, purpose);
    TPI_EACH_TIER(tier, tpi_active_tiers(search))
        search->runs[tier].verdict->cut_short |= feedback->cut_short;
}

static void refuse_for_memory(tpi_search *search)
{
    tpi_refuse_search(search, tp_status_text(TP_ERROR_MEMORY));
}

static void bisect(tpi_search *search, tpi_purpose *purpose)
{
    tpi_bisection *const bisection = malloc(sizeof *bisection);
    if (!bisection) {
        refuse_for_memory(search);
        return;
    }
    tpi_start_bisection(bisection, &search->plan);
    run_feedback(search, &bisection->feedback, purpose);
    free(bisection);
}

static void add_log(code *self, const tpi_side *side)
{
    if (!side || !side->coverage)
        return;
    tpi_find_constants(&self->constants, side->coverage, 0, 0);
    self->marks_read[self->log_count] = side->coverage->mark_count;
    self->logs[self->log_count++] = side->coverage;
}

/* The tested side of the reference's own tier runs the reference's code. */
static void read_code(code *self, const tpi_search *search)
{
    const tpi_group *const group = search->groups[0];
    add_log(self, group->reference);
    TPI_EACH_TIER(tier, search->leaders & ~tpi_tier_bit(search->job->reference))
        add_log(self, group->tested[tier]);
}

/* Returns whether mutation has something to gain: code that has not run, or that the plan missed
 * and few cases have run. */
static bool read_recent_code(code *self)
{
    bool has_hole = false;
    for (size_t i = 0; i < self->log_count; i++) {
        tpi_find_constants(&self->recent, self->logs[i], self->marks_read[i], TPI_MARK_RAN);
        self->marks_read[i] = self->logs[i]->mark_count;
        has_hole = has_hole ||
                   tpi_count_marks(self->logs[i], 0) > tpi_count_marks(self->logs[i], TPI_MARK_RAN);
    }
    return has_hole || self->recent.immediates.size || self->recent.words.size;
}

static void try_constants(tpi_search *search, tpi_purpose *purpose, const tpi_constants *constants)
{
    tpi_constant_values values;
    tpi_start_constant_values(&values, &search->plan, constants);
    run_feedback(search, &values.feedback, purpose);
    if (values.trials.failed)
        refuse_for_memory(search);
    free(values.trials.bytes);
    tpi_constant_lengths lengths;
    tpi_start_constant_lengths(&lengths, &search->plan, constants);
    run_feedback(search, &lengths.feedback, purpose);
}

/* In the order in which the sources gave them, which is not always that of their judging. */
static void list_parents(const tpi_samples *samples, const tpi_case **parents)
{
    for (size_t i = 0; i < samples->new_code_count; i++) {
        size_t earlier = 0;
        for (size_t other = 0; other < samples->new_code_count; other++)
            earlier += samples->new_code_numbers[other] < samples->new_code_numbers[i];
        parents[earlier] = &samples->new_code[i];
    }
}

static void mutate(tpi_search *search, tpi_purpose *purpose, code *found)
{
    const tpi_case *parents[TPI_NEW_CODE_SAMPLES];
    tpi_mutation mutation = tpi_start_mutation(&search->plan);
    mutation.parents = parents;
    mutation.constants = &found->constants;
    mutation.recent = &found->recent;
    while (search->samples.new_code_count && tpi_active_tiers(search) &&
           !tpi_is_spent(&mutation.feedback) && read_recent_code(found)) {
        list_parents(&search->samples, parents);
        mutation.parent_count = search->samples.new_code_count;
        mutation.is_due = true;
        run_feedback(search, &mutation.feedback, purpose);
    }
}

static void free_constants(tpi_search *search, const tpi_constants *constants)
{
    if (constants->immediates.failed || constants->words.failed)
        refuse_for_memory(search);
    free(constants->immediates.bytes);
    free(constants->words.bytes);
}

void tpi_follow_code(tpi_search *search, tpi_purpose *purpose)
{
    const tpi_plan *const plan = &search->plan;
    const tpi_shape *const shape = &plan->shape;
    /* A kernel that was too slow for the plan has no time left. */
    if (!tpi_active_tiers(search) || !plan->combination_count || plan->cut_short ||
        (!shape->operands && !shape->axis_count))
        return;
    code found = {0};
    if (search->side_options.covers) {
        read_code(&found, search);
        try_constants(search, purpose, &found.constants);
    }
    if (shape->operands)
        bisect(search, purpose);
    mutate(search, purpose, &found);
    free_constants(search, &found.constants);
    free_constants(search, &found.recent);
}
