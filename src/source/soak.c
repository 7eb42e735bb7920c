/* The soak: an endless source of random cases, for faults that are too rare for the plan. */
#include "source/soak.h"

#include "base/clock.h"

enum {
    /* A bulk case needs about this many bytes. It then still fits a core's own cache. */
    BULK_BYTES = 96 << 10,
    /* One bulk case in so many is shortened a little, so that the kernel's tail code runs too. */
    RAGGED_ODDS = 4,
    /* One batch in so many has another floating-point mode or vector length, if there is any. */
    ENVIRONMENT_ODDS = 3,
    FIRST_STAGE_BATCH = 4,
    /* Long cases have from 2^12 to 2^21 elements, and this weight among the stages. */
    LEAST_LONG_POWER = 12,
    LONG_POWERS = 9,
    LONG_WEIGHT = 8,
};

static const double turn_seconds = 0.02;
static const double varied_share = 1.0 / 6;

static tpi_dice next_dice(tpi_soak_source *self)
{
    return (tpi_dice){tpi_random(self->seed, self->serial++), 0};
}

static void start_case(const tpi_soak_source *self, tpi_case *made, tpi_dice *dice)
{
    const tpi_plan *const plan = self->plan;
    memset(made, 0, offsetof(tpi_case, edits));
    /* All 64 bits, since a soak can run more than 2^32 cases. */
    made->seed = dice->seed;
    if (self->shape.choices)
        memcpy(made->choices, plan->combinations[tpi_roll(dice, plan->combination_count)],
               sizeof made->choices);
}

/* Bulk cases */

static size_t bytes_of(const tpi_observation *seen)
{
    return seen->ending == TPI_FINISHED ? seen->bytes + 1 : 0;
}

static void make_bulk_case(const tpi_soak_source *self, tpi_case *made, tpi_dice *dice)
{
    static const uint8_t float_patterns[] = {TPI_ORDINARY, TPI_ORDINARY, TPI_WIDE, TPI_BITS};
    const tpi_shape *const shape = &self->shape;
    if (self->has_bulk)
        memcpy(made->lengths, self->bulk.lengths, sizeof made->lengths);
    else
        tpi_vary_lengths(made, shape, dice);
    if (shape->axis_count && tpi_one_in(dice, RAGGED_ODDS)) {
        const unsigned axis = tpi_pick_axis(shape, dice);
        made->lengths[axis] -= tpi_roll(dice, tpi_min(made->lengths[axis], TPI_WIDEST_VECTOR) + 1);
    }
    made->pattern =
        shape->has_floats ? float_patterns[tpi_roll(dice, sizeof float_patterns)] : TPI_ORDINARY;
    made->optional = true;
}

/* Varied cases */

static unsigned weight_of(const tpi_soak_source *self, const tpi_stage *stage)
{
    return stage->size(&self->shape) ? stage->mebibytes : 0;
}

static bool has_long_cases(const tpi_soak_source *self)
{
    return !self->limits.is_slow && self->shape.axis_count &&
           self->limits.longest >> LEAST_LONG_POWER;
}

static void choose_stage(tpi_soak_source *self, tpi_dice *dice)
{
    unsigned total = has_long_cases(self) ? LONG_WEIGHT : 0;
    for (const tpi_stage *stage = tpi_stages; stage->size; stage++)
        total += weight_of(self, stage);
    unsigned left = tpi_roll(dice, total);
    for (self->stage = tpi_stages; self->stage->size && left >= weight_of(self, self->stage);
         self->stage++)
        left -= weight_of(self, self->stage);
    self->kind = self->stage->size ? TPI_SOAK_STAGE : TPI_SOAK_LONG;
    self->batch_size = self->stage->size ? FIRST_STAGE_BATCH : 1;
}

static void make_long_case(const tpi_soak_source *self, tpi_case *made, tpi_dice *dice)
{
    const unsigned axis = tpi_pick_axis(&self->shape, dice);
    const uint32_t least = UINT32_C(1) << (LEAST_LONG_POWER + tpi_roll(dice, LONG_POWERS));
    const uint64_t length = tpi_min(least + tpi_roll(dice, least), self->limits.longest);
    tpi_set_length(made, &self->shape, dice, axis,
                   tpi_length_number(&self->shape.axes[axis], length));
    tpi_vary_layout(made, &self->shape, dice);
    tpi_vary_values(made, &self->shape, dice);
    made->optional = true;
}

/* A longer case than the plan could afford might be taken for a hang. */
static void limit_lengths(const tpi_soak_source *self, tpi_case *made)
{
    for (unsigned axis = 0; self->limits.is_slow && axis < self->shape.axis_count; axis++) {
        const tpi_axis *const allowed = &self->shape.axes[axis];
        if (made->lengths[axis] > tpi_length_number(allowed, self->limits.longest))
            made->lengths[axis] = tpi_length_number(allowed, self->limits.longest);
    }
}

/* Batches */

static void take_turns(tpi_soak_source *self, tpi_dice *dice)
{
    const double now = tpi_wall_seconds();
    const bool may_go_on = self->kind != TPI_SOAK_STAGE || self->stage->size(&self->shape);
    if (may_go_on && now - self->turn_started < turn_seconds) {
        if (self->kind != TPI_SOAK_LONG)
            self->batch_size = tpi_min(2 * self->batch_size, TPI_BATCH_SIZE);
        return;
    }
    self->varied_seconds += self->kind == TPI_SOAK_BULK ? 0 : now - self->turn_started;
    self->turn_started = now;
    self->kind = TPI_SOAK_BULK;
    self->batch_size = self->limits.is_slow ? 1 : TPI_BATCH_SIZE;
    if (self->varied_seconds < varied_share * (now - self->started))
        choose_stage(self, dice);
}

/* The number of a random one of the bits that are set. */
static unsigned pick_bit(uint32_t bits, tpi_dice *dice)
{
    for (uint32_t skipped = tpi_roll(dice, (uint64_t)__builtin_popcount(bits)); skipped; skipped--)
        bits &= bits - 1;
    return (unsigned)__builtin_ctz(bits);
}

static void next(tpi_source *source, tpi_batch *batch)
{
    tpi_soak_source *const self = (tpi_soak_source *)source;
    const tpi_plan *const plan = self->plan;
    tpi_dice dice = next_dice(self);
    take_turns(self, &dice);
    uint8_t fp_mode = TPI_FP_NEAREST;
    uint16_t vector_bytes = 0;
    if (plan->fp_modes && tpi_one_in(&dice, ENVIRONMENT_ODDS))
        fp_mode = (uint8_t)pick_bit(plan->fp_modes, &dice);
    if (plan->vector_lengths && tpi_one_in(&dice, ENVIRONMENT_ODDS)) {
        vector_bytes = (uint16_t)((pick_bit(plan->vector_lengths, &dice) + 1) * TPI_SVE_STEP);
        batch->tiers = plan->scalable_tiers;
    }

    const uint32_t stage_size = self->kind == TPI_SOAK_STAGE ? self->stage->size(&self->shape) : 0;
    batch->count = self->batch_size;
    for (tpi_case *made = batch->cases; made < batch->cases + batch->count; made++) {
        dice = next_dice(self);
        start_case(self, made, &dice);
        made->fp_mode = fp_mode;
        made->vector_bytes = vector_bytes;
        if (self->kind == TPI_SOAK_BULK)
            make_bulk_case(self, made, &dice);
        else if (self->kind == TPI_SOAK_LONG)
            make_long_case(self, made, &dice);
        else
            self->stage->make(made, &self->shape, &dice, tpi_roll(&dice, stage_size),
                              self->shape.fewest_elements);
        limit_lengths(self, made);
    }
}

void tpi_start_soak(tpi_soak_source *self, const tpi_plan *plan, tpi_soak_limits limits,
                    uint64_t round, tpi_prober *prober)
{
    *self = (tpi_soak_source){.source = {.next = next, .fills_every_core = true},
                              .plan = plan,
                              .limits = limits,
                              .shape = plan->shape,
                              .seed = tpi_random(~plan->seed, round),
                              .batch_size = 1};
    tpi_dice dice = next_dice(self);
    start_case(self, &self->bulk, &dice);
    self->bulk.pattern = TPI_ORDINARY;
    self->has_bulk = self->shape.axis_count && !limits.is_slow &&
                     tpi_fit_case(prober, &self->bulk, bytes_of, BULK_BYTES);
    self->started = self->turn_started = tpi_wall_seconds();
}
