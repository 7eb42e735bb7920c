/* The plan: every combination of choices, then the stages in each environment, then long lengths.
 */
#include "source/plan.h"

#include <stdlib.h>

#define MEBIBYTES(n) ((size_t)(n) << 20)

enum {
    /* Work is counted in bytes of buffers, and this many for each case. */
    CASE_WORK = 256,
    /* A stage of large cases runs this many if it can, within a multiple of its share. */
    WANTED_CASES = 256,
    LARGE_CASE_ALLOWANCE = 8,
    LEAST_CASES = 2,
    LEAST_BATCH = 8,
    /* The shape is brought up to date once in so many cases. */
    LEARNING_PERIOD = 32,
    /* The first case's length is short, odd and not 0. */
    FIRST_LENGTH = 19,
};

static const struct effort {
    double share;         /* of each stage's work */
    size_t essential;     /* the most work that an essential stage may take */
    double stage_seconds; /* of CPU time; past this, the kernel counts as very slow */
    tpi_long_limits long_limits;
} efforts[TPI_EFFORT_COUNT] = {
    [TPI_QUICK] = {0.125, MEBIBYTES(32), 1, {16, MEBIBYTES(1) / 4, MEBIBYTES(1), 0, 0.5}},
    [TPI_DEFAULT] = {1, MEBIBYTES(512), 3, {24, MEBIBYTES(4), MEBIBYTES(100), MEBIBYTES(256), 2}},
    [TPI_THOROUGH] = {12,
                      MEBIBYTES(8192),
                      60,
                      {24, MEBIBYTES(256), MEBIBYTES(3000), MEBIBYTES(2048), 30}},
};

static tpi_dice start_case(tpi_plan *plan, tpi_case *self)
{
    tpi_dice dice = {tpi_random(plan->seed, plan->serial++), 0};
    memset(self, 0, offsetof(tpi_case, edits));
    self->seed = tpi_roll(&dice, UINT32_MAX);
    if (plan->environment < TPI_FP_MODE_COUNT)
        self->fp_mode = (uint8_t)plan->environment;
    else
        self->vector_bytes = (uint16_t)((plan->environment - TPI_FP_MODE_COUNT + 1) * TPI_SVE_STEP);
    return dice;
}

static void make_combination_case(const tpi_plan *plan, uint64_t number,
                                  const tpi_combination choices, tpi_case *self)
{
    memset(self, 0, offsetof(tpi_case, edits));
    self->seed = (uint32_t)tpi_random(plan->seed, number);
    self->pattern = TPI_ORDINARY;
    for (size_t i = 0; i < TPI_CASE_LENGTHS; i++)
        self->lengths[i] = FIRST_LENGTH >> (i < 2 ? 0 : i - 1);
    memcpy(self->choices, choices, sizeof self->choices);
}

void tpi_first_case(const tpi_plan *plan, tpi_case *self)
{
    memset(self, 0, sizeof *self);
    make_combination_case(plan, 0, (tpi_combination){0}, self);
}

/* Combinations */

static bool keep_combination(tpi_plan *plan)
{
    if (plan->combination_count == plan->combination_capacity) {
        const size_t capacity = 2 * plan->combination_capacity + 1;
        tpi_combination *const larger = reallocarray(plan->combinations, capacity, sizeof *larger);
        if (!larger)
            return false;
        plan->combinations = larger;
        plan->combination_capacity = capacity;
    }
    memcpy(plan->combinations[plan->combination_count++], plan->next_combination,
           sizeof(tpi_combination));
    return true;
}

/* Moves to the next combination, in which the last choice changes fastest. `counts` is 0 for the
 * choices that are not made. False after the last combination. */
static bool advance(tpi_combination choices, const uint64_t counts[TPI_CASE_CHOICES])
{
    for (size_t i = TPI_CASE_CHOICES; i-- > 0;) {
        if (counts[i] && ++choices[i] < counts[i])
            return true;
        choices[i] = counts[i] ? 0 : choices[i];
    }
    return false;
}

/* Returns whether the run made the same choices as the one before it. */
static bool learn_choices(tpi_plan *plan, const tpi_observation *seen)
{
    uint64_t counts[TPI_CASE_CHOICES] = {0};
    size_t made = 0;
    double product = 1;
    for (size_t i = 0; i < seen->item_count && made < TPI_CASE_CHOICES; i++)
        if (seen->items[i].site->kind == TPI_SITE_CHOICE) {
            counts[made++] = seen->items[i].count;
            product *= (double)seen->items[i].count;
        }
    if (product > TPI_MOST_COMBINATIONS || plan->combination_count > TPI_MOST_COMBINATIONS)
        plan->error =
            "the choices have more than 2^20 combinations; make some of them TP_VALUE or tp_draw";
    const bool is_same = memcmp(plan->choice_counts, counts, sizeof counts) == 0;
    memcpy(plan->choice_counts, counts, sizeof counts);
    return is_same;
}

/* A choice's range may depend on an earlier choice, so only the first of these is certain. */
static void make_combination_cases(const tpi_plan *plan, tpi_batch *batch)
{
    tpi_combination choices;
    memcpy(choices, plan->next_combination, sizeof choices);
    do {
        make_combination_case(plan, plan->combination_count + batch->count, choices,
                              &batch->cases[batch->count]);
        batch->count++;
    } while (batch->count <= tpi_min(plan->right_guesses, TPI_BATCH_SIZE - 1) &&
             advance(choices, plan->choice_counts));
}

static void use_combination(const tpi_plan *plan, tpi_case *self, uint64_t number)
{
    if (plan->shape.choices)
        memcpy(self->choices,
               plan->combinations[tpi_pick_combination(&plan->shares, number, self->seed)],
               sizeof self->choices);
}

/* Stages */

static bool environment_is_wanted(const tpi_plan *plan)
{
    const unsigned environment = plan->environment;
    if (environment < TPI_FP_MODE_COUNT)
        return plan->fp_modes >> environment & 1;
    return plan->vector_lengths >> (environment - TPI_FP_MODE_COUNT) & 1;
}

/* The vector lengths are many, and their faults are not subtle. */
static double part_of_effort(const tpi_plan *plan)
{
    return efforts[plan->effort].share * (plan->environment < TPI_FP_MODE_COUNT ? 1 : 0.125);
}

static size_t stage_share(const tpi_plan *plan)
{
    return (size_t)(part_of_effort(plan) * (double)MEBIBYTES(plan->stage->mebibytes));
}

static void start_stage(tpi_plan *plan, const tpi_stage *stage)
{
    for (;; stage++) {
        if (!stage->size) {
            do
                plan->environment++;
            while (plan->environment < TPI_FP_MODE_COUNT + TPI_SVE_LENGTHS &&
                   !environment_is_wanted(plan));
            if (plan->environment == TPI_FP_MODE_COUNT + TPI_SVE_LENGTHS)
                break;
            stage = tpi_stages;
        }
        if (!stage->size || stage->size(&plan->shape) == 0)
            continue;
        plan->stage = stage;
        plan->stage_made = plan->stage_seen = 0;
        plan->stage_work = plan->stage_elements = 0;
        plan->stage_size = TPI_ENDLESS;
        plan->stage_seconds = 0;
        plan->stage_share = stage_share(plan);
        return;
    }
    plan->environment = 0;
    plan->phase = TPI_LONG_LENGTHS;
}

static double stage_seconds(const tpi_plan *plan)
{
    return efforts[plan->effort].stage_seconds * (plan->stage->essential ? 4 : 1);
}

/* About as many as the stage has work left for, since the reference runs any more in vain. */
static uint64_t next_batch_size(const tpi_plan *plan)
{
    /* The first goes alone, since the stage's size may depend on what it declares. */
    if (plan->stage_made == 0)
        return 1;
    const uint64_t left = tpi_excess(plan->stage_share, plan->stage_work);
    const uint64_t expected =
        left ? left * plan->stage_seen / plan->stage_work + 2 : plan->stage_seen / 8;
    return tpi_clamp(expected, LEAST_BATCH, TPI_BATCH_SIZE);
}

/* Each pass over a stage gives its cases other combinations, until each has met them all. */
static size_t make_stage_cases(tpi_plan *plan, tpi_case *batch)
{
    const uint64_t total = (uint64_t)plan->stage_size * plan->combination_count;
    const size_t count = tpi_min(next_batch_size(plan), total - plan->stage_made);
    uint64_t pass = plan->stage_made / plan->stage_size;
    uint32_t index = (uint32_t)(plan->stage_made % plan->stage_size);
    const uint64_t stage_number = (uint64_t)(plan->stage - tpi_stages);
    /* A case is the same in every environment, and however much of an earlier stage was run. */
    plan->serial = (stage_number + 1) << 40 | plan->stage_made;
    for (tpi_case *self = batch; self < batch + count; self++) {
        tpi_dice dice = start_case(plan, self);
        if (plan->shape.choices)
            use_combination(plan, self,
                            pass + tpi_random(plan->seed + stage_number, index) %
                                       plan->combination_count);
        plan->stage->make(self, &plan->shape, &dice, index, plan->stage_elements);
        if (++index == plan->stage_size) {
            index = 0;
            pass++;
        }
    }
    plan->stage_made += count;
    return count;
}

static bool stage_is_spent(const tpi_plan *plan)
{
    const struct effort *const effort = &efforts[plan->effort];
    const tpi_stage *const stage = plan->stage;
    const size_t share = plan->stage_share;
    if (stage->most_cases && (double)plan->stage_seen >= stage->most_cases * part_of_effort(plan))
        return true;
    if (plan->stage_work < share || plan->stage_seen < LEAST_CASES + stage->essential)
        return false;
    if (stage->essential && plan->stage_work < effort->essential &&
        (plan->stage_seen < plan->stage_size ||
         plan->stage_seen < stage->essential * plan->combination_count))
        return false;
    const unsigned wanted = stage->wanted_cases ? stage->wanted_cases : WANTED_CASES;
    return (double)plan->stage_seen >= wanted * part_of_effort(plan) ||
           plan->stage_work >= LARGE_CASE_ALLOWANCE * share;
}

static bool observe_stage(tpi_plan *plan, const tpi_observation *seen, double seconds)
{
    if (plan->stage_seen++ % LEARNING_PERIOD == 0)
        tpi_learn_shape(&plan->shape, seen);
    if (plan->stage_seen == 1) {
        plan->stage_size = plan->stage->size(&plan->shape);
        plan->stage_elements = plan->shape.fewest_elements;
    }
    plan->stage_work += seen->bytes + CASE_WORK;
    plan->stage_seconds += seconds;
    if (plan->stage_seen < (uint64_t)plan->stage_size * plan->combination_count &&
        !stage_is_spent(plan)) {
        if (plan->stage_seconds < stage_seconds(plan))
            return true;
        plan->cut_short = true;
    }
    start_stage(plan, plan->stage + 1);
    return false;
}

static bool observe_combination(tpi_plan *plan, const tpi_observation *seen)
{
    if (!seen->is_left_out || seen->name_may_vary) {
        tpi_learn_shape(&plan->shape, seen);
        tpi_add_to_shares(&plan->shares, seen->is_named ? seen->name_key : 0);
        if (!keep_combination(plan))
            plan->error = tp_status_text(TP_ERROR_MEMORY);
    }
    const bool was_guessed = learn_choices(plan, seen);
    plan->right_guesses = was_guessed ? plan->right_guesses + 1 : 0;
    if (!plan->error && advance(plan->next_combination, plan->choice_counts))
        return was_guessed;
    if (!tpi_divide_shares(&plan->shares))
        plan->error = tp_status_text(TP_ERROR_MEMORY);
    const tpi_shape *const shape = &plan->shape;
    const bool varies = shape->axis_count || shape->operands || shape->buffers ||
                        shape->has_draws || shape->choices > TPI_CASE_CHOICES || plan->fp_modes ||
                        plan->vector_lengths;
    plan->phase = varies && !plan->error && plan->combination_count ? TPI_STAGING : TPI_PLAN_ENDED;
    if (plan->phase == TPI_STAGING)
        start_stage(plan, tpi_stages);
    return false;
}

static size_t make_long_case(tpi_plan *plan, tpi_case *self)
{
    if (!plan->long_lengths.limits.top_power) {
        plan->long_lengths.limits = efforts[plan->effort].long_limits;
        plan->serial = UINT64_C(1) << 60;
    }
    tpi_dice dice = start_case(plan, self);
    use_combination(plan, self, tpi_roll(&dice, plan->combination_count));

    if (tpi_next_long_case(&plan->long_lengths, &plan->shape, &dice, self))
        return 1;
    plan->cut_short = plan->cut_short || plan->long_lengths.cut_short;
    plan->phase = TPI_PLAN_ENDED;
    return 0;
}

static void next(tpi_source *source, tpi_batch *batch)
{
    tpi_plan *const plan = (tpi_plan *)source;
    if (plan->phase > plan->last_phase)
        return;
    if (plan->phase == TPI_COMBINING) {
        make_combination_cases(plan, batch);
    } else if (plan->phase == TPI_STAGING) {
        batch->count = make_stage_cases(plan, batch->cases);
        batch->part = (uint64_t)(plan->stage - tpi_stages + 1) << 8 | plan->environment;
        batch->part_seconds = stage_seconds(plan);
        if (plan->environment >= TPI_FP_MODE_COUNT)
            batch->tiers = plan->scalable_tiers;
    } else if (plan->phase == TPI_LONG_LENGTHS) {
        batch->count = make_long_case(plan, batch->cases);
        batch->part = UINT64_MAX - plan->long_lengths.axis;
        batch->part_seconds = 2 * plan->long_lengths.limits.case_seconds;
    }
}

static bool hear(tpi_source *source, const tpi_observation *seen, double seconds)
{
    tpi_plan *const plan = (tpi_plan *)source;
    if (plan->phase == TPI_STAGING)
        return observe_stage(plan, seen, seconds);
    if (plan->phase == TPI_COMBINING)
        return observe_combination(plan, seen);
    if (plan->long_lengths.variant == 0 && seen->ending == TPI_FINISHED)
        tpi_learn_shape(&plan->shape, seen);
    tpi_observe_long_case(&plan->long_lengths, seen, seconds);
    return true;
}

void tpi_start_plan(tpi_plan *plan, const ParityTest_options *options, const tpi_settings *settings)
{
    const unsigned rounding =
        1U << TPI_FP_UPWARD | 1U << TPI_FP_DOWNWARD | 1U << TPI_FP_TOWARD_ZERO;
    plan->source = (tpi_source){.next = next, .hear = hear};
    plan->last_phase = TPI_PLAN_ENDED;
    plan->seed = tpi_random(settings->seed, 0);
    plan->effort = settings->effort;
    plan->fp_modes = (options->flush_to_zero ? 1U << TPI_FP_FLUSH : 0) |
                     (options->rounding_modes ? rounding : 0);
}

void tpi_free_plan(tpi_plan *plan)
{
    tpi_free_shares(&plan->shares);
    free(plan->combinations);
    plan->combinations = NULL;
}
