/* The plan: every combination of choices, then the stages in each environment, then the climb. */
#include "source/plan.h"

#include "explain/pair.h"

#include <stdlib.h>

#define MEBIBYTES(n) ((size_t)(n) << 20)

enum {
    /* Work is counted in bytes of buffers, and this many for each case. */
    CASE_WORK = 256,
    /* A stage of large cases runs this many if it can, within a multiple of its share. */
    WANTED_CASES = 256,
    LARGE_CASE_ALLOWANCE = 8,
    LEAST_CASES = 2,
    /* The shape is brought up to date once in so many cases. */
    LEARNING_PERIOD = 32,
    /* The first case's length is short, odd and not 0. */
    FIRST_LENGTH = 19,
};

static const struct effort {
    double share;         /* of each stage's work */
    size_t essential;     /* the most work that an essential stage may take */
    double stage_seconds; /* past this, the kernel counts as very slow */
    tpi_long_limits long_limits;
} efforts[TPI_EFFORT_COUNT] = {
    [TPI_QUICK] = {0.125, MEBIBYTES(32), 1, {16, MEBIBYTES(1) / 4, MEBIBYTES(1), 0.5}},
    [TPI_DEFAULT] = {1, MEBIBYTES(512), 3, {24, MEBIBYTES(4), MEBIBYTES(100), 2}},
    [TPI_THOROUGH] = {12, MEBIBYTES(8192), 60, {24, MEBIBYTES(256), MEBIBYTES(3000), 30}},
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

void tpi_start_plan(tpi_plan *plan, const ParityTest_options *options, const tpi_settings *settings)
{
    const unsigned rounding =
        1U << TPI_FP_UPWARD | 1U << TPI_FP_DOWNWARD | 1U << TPI_FP_TOWARD_ZERO;
    plan->seed = tpi_random(settings->seed, 0);
    plan->effort = settings->effort;
    plan->fp_modes = (options->flush_to_zero ? 1U << TPI_FP_FLUSH : 0) |
                     (options->rounding_modes ? rounding : 0);
}

void tpi_first_case(const tpi_plan *plan, tpi_case *self)
{
    memset(self, 0, sizeof *self);
    self->seed = (uint32_t)tpi_random(plan->seed, plan->serial);
    self->pattern = TPI_ORDINARY;
    for (size_t i = 0; i < TPI_CASE_LENGTHS; i++)
        self->lengths[i] = FIRST_LENGTH >> (i < 2 ? 0 : i - 1);
    memcpy(self->choices, plan->next_combination, sizeof self->choices);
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

/* Counts on like an odometer, whose wheels are the choices that this run made. False at the end. */
static bool advance_combination(tpi_plan *plan, const tpi_observation *seen)
{
    uint64_t counts[TPI_CASE_CHOICES];
    size_t wheels = 0;
    double product = 1;
    for (size_t i = 0; i < seen->item_count && wheels < TPI_CASE_CHOICES; i++)
        if (seen->items[i].site->kind == TPI_SITE_CHOICE) {
            counts[wheels++] = seen->items[i].count;
            product *= (double)seen->items[i].count;
        }
    if (product > TPI_MOST_COMBINATIONS || plan->combination_count > TPI_MOST_COMBINATIONS) {
        plan->error =
            "the choices have more than 2^20 combinations; make some of them TP_VALUE or tp_draw";
        return false;
    }
    while (wheels > 0) {
        wheels--;
        if (++plan->next_combination[wheels] < counts[wheels])
            return true;
        plan->next_combination[wheels] = 0;
    }
    return false;
}

static void use_combination(const tpi_plan *plan, tpi_case *self, uint64_t number)
{
    if (plan->shape.choices)
        memcpy(self->choices, plan->combinations[number % plan->combination_count],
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
        plan->started = tpi_seconds();
        return;
    }
    plan->environment = 0;
    plan->phase = TPI_LONG_LENGTHS;
}

/* Each pass over a stage gives its cases other combinations, until each has met them all. */
static size_t make_stage_cases(tpi_plan *plan, tpi_case *batch)
{
    const uint64_t total = (uint64_t)plan->stage_size * plan->combination_count;
    /* The first goes alone, since the stage's size may depend on what it declares. */
    const uint64_t wanted = plan->stage_made == 0 ? 1 : TPI_BATCH_SIZE;
    const size_t count = wanted < total - plan->stage_made ? wanted : total - plan->stage_made;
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
    /* The vector lengths are many, and their faults are not subtle. */
    const double part = plan->environment < TPI_FP_MODE_COUNT ? 1 : 0.125;
    const size_t share = (size_t)(effort->share * part * (double)MEBIBYTES(stage->mebibytes));
    if (plan->stage_work < share || plan->stage_seen < LEAST_CASES + stage->essential)
        return false;
    if (stage->essential && plan->stage_work < effort->essential &&
        (plan->stage_seen < plan->stage_size ||
         plan->stage_seen < stage->essential * plan->combination_count))
        return false;
    return (double)plan->stage_seen >= WANTED_CASES * effort->share * part ||
           plan->stage_work >= LARGE_CASE_ALLOWANCE * share;
}

static bool observe_stage(tpi_plan *plan, const tpi_observation *seen)
{
    if (plan->stage_seen++ % LEARNING_PERIOD == 0)
        tpi_learn_shape(&plan->shape, seen);
    if (plan->stage_seen == 1) {
        plan->stage_size = plan->stage->size(&plan->shape);
        plan->stage_elements = plan->shape.fewest_elements;
    }
    plan->stage_work += seen->bytes + CASE_WORK;
    if (plan->stage_seen < (uint64_t)plan->stage_size * plan->combination_count &&
        !stage_is_spent(plan)) {
        const double allowed =
            efforts[plan->effort].stage_seconds * (plan->stage->essential ? 4 : 1);
        if (tpi_seconds() - plan->started < allowed)
            return true;
        plan->cut_short = true;
    }
    start_stage(plan, plan->stage + 1);
    return false;
}

static void observe_combination(tpi_plan *plan, const tpi_observation *seen)
{
    tpi_learn_shape(&plan->shape, seen);
    if (!keep_combination(plan))
        plan->error = tp_status_text(TP_ERROR_MEMORY);
    if (!plan->error && advance_combination(plan, seen))
        return;
    const tpi_shape *const shape = &plan->shape;
    const bool varies = shape->axis_count || shape->operands || shape->buffers ||
                        shape->has_draws || shape->choices > TPI_CASE_CHOICES || plan->fp_modes ||
                        plan->vector_lengths;
    plan->phase = varies && !plan->error ? TPI_STAGING : TPI_PLAN_ENDED;
    if (plan->phase == TPI_STAGING)
        start_stage(plan, tpi_stages);
}

static size_t make_long_case(tpi_plan *plan, tpi_case *self)
{
    if (!plan->long_lengths.limits.top_power) {
        plan->long_lengths.limits =
            efforts[plan->short_climb ? TPI_QUICK : plan->effort].long_limits;
        plan->serial = UINT64_C(1) << 60;
    }
    tpi_dice dice = start_case(plan, self);
    use_combination(plan, self, tpi_roll(&dice, plan->combination_count));
    plan->started = tpi_seconds();
    if (tpi_next_long_case(&plan->long_lengths, &plan->shape, &dice, self))
        return 1;
    plan->cut_short = plan->cut_short || plan->long_lengths.cut_short;
    plan->phase = TPI_PLAN_ENDED;
    return 0;
}

size_t tpi_plan_next(tpi_plan *plan, tpi_case batch[TPI_BATCH_SIZE])
{
    switch (plan->phase) {
    case TPI_COMBINING:
        tpi_first_case(plan, batch);
        plan->serial++;
        return 1;
    case TPI_STAGING:
        return make_stage_cases(plan, batch);
    case TPI_LONG_LENGTHS:
        return make_long_case(plan, batch);
    default:
        return 0;
    }
}

bool tpi_plan_observe(tpi_plan *plan, const tpi_observation *seen)
{
    if (plan->phase == TPI_STAGING)
        return observe_stage(plan, seen);
    if (plan->phase == TPI_COMBINING) {
        observe_combination(plan, seen);
    } else {
        if (plan->long_lengths.variant == 0 && seen->ending == TPI_FINISHED)
            tpi_learn_shape(&plan->shape, seen);
        tpi_observe_long_case(&plan->long_lengths, seen, tpi_seconds() - plan->started);
    }
    return true;
}

void tpi_free_plan(tpi_plan *plan)
{
    free(plan->combinations);
    plan->combinations = NULL;
}
