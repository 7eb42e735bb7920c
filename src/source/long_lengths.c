/* The end of the plan: ragged lengths round each power of two. */
#include "source/long_lengths.h"

#include "case/input.h"
#include "case/run.h"

#include <math.h>

enum {
    /* Past this, levels are four times apart, and all of a level's cases have one length. */
    LAST_DENSE_POWER = 20,
    /* An axis that ends below this is a parameter, and does not grow with the others. */
    OPEN_AXIS = 4096,
    /* Where several axes are open, each alone goes only past a 16-bit counter. */
    SHARED_TOP_POWER = 17,
    FIRST_JOINT_POWER = 5,
    /* These levels end with a case for each of the odd factors. */
    FIRST_BLOCK_POWER = 9,
    LAST_BLOCK_POWER = 16,
    NO_MARK = TPI_EDIT_KIND_COUNT,
    /* On the way to a .max, levels are this many doublings apart. One is just past 2^32, and a .max
     * beyond that is tried only if it is near. */
    REPEATED_STEP = 4,
    PAST_32_BITS = 32,
    LAST_REPEATED_POWER = 34,
    /* Such a case may take this many times the usual limit. */
    REPEATED_PATIENCE = 8,
    /* Meanwhile the other lengths are vectors and a tail, unless they multiply. */
    OTHER_LENGTH = 67,
};

typedef struct variant {
    uint8_t pattern;
    uint8_t phase;
    uint8_t mark; /* in a late place */
    uint8_t place;
    int8_t offset; /* from the power of two, in the smaller levels; RAGGED or HALFWAY for those */
} variant;

enum {
    RAGGED = INT8_MAX,
    HALFWAY = INT8_MIN,
    ANYWHERE = UINT8_MAX,
    /* Greatest values for integers, which overflow accumulators, and exact sums for floats. */
    STRESS = TPI_PATTERN_COUNT,
};

/* A long level has work for only the first few. */
static const variant for_maps[] = {
    {TPI_ORDINARY, 0, NO_MARK, TPI_PLACE_END, RAGGED},
    {TPI_EXACT, 0, NO_MARK, TPI_PLACE_ALIGNED, RAGGED},
    {TPI_EXTREME, 0, NO_MARK, TPI_PLACE_START, 0},
    {TPI_BITS, 0, NO_MARK, ANYWHERE, -1},
};

static const variant for_reductions[] = {
    {TPI_PLAIN, 0, TPI_EDIT_GREATEST, TPI_PLACE_END, RAGGED},
    {STRESS, 0, NO_MARK, TPI_PLACE_ALIGNED, RAGGED},
    {TPI_PLAIN, 0, TPI_EDIT_LEAST, TPI_PLACE_START, RAGGED},
    {TPI_ORDINARY, 0, NO_MARK, ANYWHERE, RAGGED},
};

/* An offset that wraps round, an index that does, and a count or a sum. */
static const variant for_repeated[] = {
    {TPI_ORDINARY, 0, NO_MARK, TPI_PLACE_END, RAGGED},
    {TPI_PLAIN, 0, TPI_EDIT_GREATEST, TPI_PLACE_ALIGNED, RAGGED},
    {STRESS, 0, NO_MARK, TPI_PLACE_START, RAGGED},
};

static const variant for_both[] = {
    {TPI_EXTREME, UINT8_MAX, NO_MARK, TPI_PLACE_END, RAGGED},
    {TPI_EXTREME, 1, NO_MARK, ANYWHERE, HALFWAY},
    {TPI_EXTREME, 2, NO_MARK, ANYWHERE, 1},
    {TPI_EXACT, 0, NO_MARK, TPI_PLACE_END, 0},
    {TPI_ORDINARY, 0, NO_MARK, TPI_PLACE_ALIGNED, 0},
    {TPI_EXACT, 0, NO_MARK, ANYWHERE, 1},
    {TPI_EXACT, 0, NO_MARK, TPI_PLACE_START, -1},
    {TPI_EXTREME, 0, TPI_EDIT_LEAST, ANYWHERE, HALFWAY},
    {TPI_ORDINARY, 0, TPI_EDIT_SPECIAL, ANYWHERE, 1},
    {TPI_NEAR_EXTREME, 0, NO_MARK, ANYWHERE, 0},
    {TPI_WALK, 0, NO_MARK, ANYWHERE, RAGGED},
    {TPI_ALPHABET, 0, NO_MARK, ANYWHERE, HALFWAY},
    {TPI_SORTED, 0, NO_MARK, TPI_PLACE_END, -1},
    {TPI_CONSTANT, 0, NO_MARK, ANYWHERE, RAGGED},
    {TPI_RUNS, 0, NO_MARK, ANYWHERE, HALFWAY},
};

/* A kernel's blocks need not be a power of two long. With any power of two, these make multiples of
 * most others: 48, 384, 1000, 1344, 1920 and so on. The last is for a body with other lengths,
 * which are then empty. */
static const uint16_t odd_factors[] = {3 * 3 * 5 * 7, 3 * 5 * 5 * 5, 3 * 11 * 13, 1};

#define LEADING TPI_COUNT_OF(for_maps)
#define VARIANT_COUNT (LEADING + TPI_COUNT_OF(for_both))

static bool is_open(const tpi_axis *axis)
{
    return axis->count > OPEN_AXIS / axis->step;
}

static unsigned open_axes(const tpi_shape *shape)
{
    unsigned count = 0;
    for (unsigned i = 0; i < shape->axis_count; i++)
        count += is_open(&shape->axes[i]);
    return count;
}

static bool is_joint(const tpi_long_lengths *lengths, const tpi_shape *shape)
{
    return lengths->axis == shape->axis_count;
}

/* The axis's first power, or 0 if it has nothing to add to the stages. */
static unsigned first_power(const tpi_long_lengths *lengths, const tpi_shape *shape)
{
    if (is_joint(lengths, shape))
        return shape->axis_count > 1 ? FIRST_JOINT_POWER : 0;
    const tpi_axis *const axis = &shape->axes[lengths->axis];
    const uint64_t swept = tpi_short_length_count(shape, lengths->axis);
    return swept < axis->count ? 64 - (unsigned)__builtin_clzll(axis->least + swept * axis->step)
                               : 0;
}

static unsigned top_power(const tpi_long_lengths *lengths, const tpi_shape *shape)
{
    const unsigned top = lengths->limits.top_power;
    if (is_joint(lengths, shape))
        return top / 2;
    const unsigned shared_top = lengths->axis == 0 ? LAST_DENSE_POWER : SHARED_TOP_POWER;
    return open_axes(shape) > 1 && shared_top < top ? shared_top : top;
}

static unsigned usual_step(tpi_long_lengths *lengths, const tpi_shape *shape)
{
    if (lengths->power >= top_power(lengths, shape))
        return 0;
    unsigned step =
        lengths->power >= LAST_DENSE_POWER && lengths->power + 2 <= top_power(lengths, shape) ? 2
                                                                                              : 1;
    while (step &&
           lengths->bytes * pow(lengths->byte_growth, step) > (double)TPI_OPTIONAL_MEMORY_LIMIT)
        step--;
    if (step && lengths->seconds * pow(lengths->time_growth, step) > lengths->limits.case_seconds) {
        lengths->cut_short = true;
        return 0;
    }
    return step;
}

static bool wants_max(const tpi_long_lengths *lengths, const tpi_shape *shape)
{
    return !is_joint(lengths, shape) && shape->axes[lengths->axis].has_max;
}

static unsigned repeated_step(const tpi_long_lengths *lengths, const tpi_shape *shape)
{
    const bool is_near =
        tpi_greatest_length(&shape->axes[lengths->axis]) <= UINT64_C(1) << LAST_REPEATED_POWER;
    const unsigned top =
        lengths->power >= PAST_32_BITS && is_near ? LAST_REPEATED_POWER : PAST_32_BITS;
    if (lengths->repeated_work >= lengths->limits.repeated_work)
        return 0;
    /* The first such level may well need less memory than the one before it. */
    unsigned step = (unsigned)tpi_min(REPEATED_STEP, tpi_excess(top, lengths->power));
    while (step > !lengths->repeats && lengths->power < PAST_32_BITS &&
           ldexp(lengths->bytes, (int)step) > (double)TPI_OPTIONAL_MEMORY_LIMIT)
        step--;
    while (step && lengths->seconds * pow(lengths->time_growth, step) >
                       REPEATED_PATIENCE * lengths->limits.case_seconds)
        step--;
    return step;
}

/* How many doublings up the next level is; 0 if there is none. */
static unsigned next_step(tpi_long_lengths *lengths, const tpi_shape *shape)
{
    if (lengths->at_greatest || lengths->too_large)
        return 0;
    const unsigned usual = lengths->repeats ? 0 : usual_step(lengths, shape);
    if (usual || lengths->cut_short || !wants_max(lengths, shape))
        return usual;
    /* The other lengths are about to grow too. */
    if (!lengths->repeats && shape->axis_count > 1 && !shape->multiplies)
        lengths->seconds *= OTHER_LENGTH / 2.0;
    const unsigned step = repeated_step(lengths, shape);
    lengths->repeats = true;
    return step;
}

static bool is_slow(const tpi_long_lengths *lengths)
{
    return lengths->seconds * lengths->variant >
           lengths->limits.case_seconds * (lengths->repeats ? REPEATED_PATIENCE : 1);
}

/* Only the level that is the first past 2^32, or else the .max, has more than one case. */
static bool repeated_level_is_done(const tpi_long_lengths *lengths)
{
    const bool is_top =
        lengths->power == PAST_32_BITS || (lengths->at_greatest && lengths->power < PAST_32_BITS);
    return lengths->variant > 0 && (!is_top || lengths->too_large || is_slow(lengths) ||
                                    lengths->variant == TPI_COUNT_OF(for_repeated) ||
                                    lengths->repeated_work >= lengths->limits.repeated_work);
}

static bool level_is_done(const tpi_long_lengths *lengths, const tpi_shape *shape)
{
    if (lengths->repeats)
        return repeated_level_is_done(lengths);
    const bool sparse = lengths->power > LAST_DENSE_POWER;
    const bool top = lengths->power == lengths->limits.top_power || lengths->at_greatest;
    const unsigned least = (shape->reduces ? 3U : 1U) + !sparse;
    const size_t work = top ? lengths->limits.top_work : lengths->limits.level_work;
    return lengths->too_large || is_slow(lengths) || lengths->variant >= VARIANT_COUNT ||
           (lengths->variant >= least && lengths->work >= work);
}

static bool wants_blocks(const tpi_long_lengths *lengths, const tpi_shape *shape)
{
    return lengths->power >= FIRST_BLOCK_POWER && lengths->power <= LAST_BLOCK_POWER &&
           lengths->power < lengths->limits.top_power && !is_joint(lengths, shape) &&
           !lengths->too_large && !lengths->at_greatest && !is_slow(lengths) && !lengths->repeats &&
           lengths->blocks < TPI_COUNT_OF(odd_factors) - (shape->axis_count == 1);
}

/* Where outputs have taken too much memory, starts again with the shortest that are blank. Code
 * that writes all of one gets no further. Returns the power, or 0. */
static unsigned start_blank_levels(tpi_long_lengths *lengths, const tpi_shape *shape)
{
    if (!lengths->repeats || lengths->blanks || lengths->reached_greatest || !shape->has_outputs ||
        lengths->longest > UINT32_MAX || !lengths->limits.repeated_work ||
        lengths->seconds > lengths->limits.case_seconds)
        return 0;
    lengths->blanks = true;
    lengths->repeated_work = 0;
    return (unsigned)tpi_bit_length(TPI_LEAST_BLANK) - 1;
}

static void end_axis(tpi_long_lengths *lengths, const tpi_shape *shape)
{
    if (wants_max(lengths, shape) && !lengths->reached_greatest)
        lengths->short_of_max = tpi_max(lengths->short_of_max, lengths->longest);
    lengths->repeats = lengths->blanks = lengths->reached_greatest = false;
    lengths->repeated_work = lengths->longest = 0;
    lengths->axis++;
}

/* Moves to a level that has a case left. */
static bool find_level(tpi_long_lengths *lengths, const tpi_shape *shape)
{
    while (lengths->axis <= shape->axis_count) {
        if (lengths->power && (!level_is_done(lengths, shape) || wants_blocks(lengths, shape)))
            return true;
        const bool starting = lengths->power == 0;
        lengths->doublings = starting ? 0 : next_step(lengths, shape);
        lengths->power = starting             ? first_power(lengths, shape)
                         : lengths->doublings ? lengths->power + lengths->doublings
                                              : start_blank_levels(lengths, shape);
        lengths->variant = lengths->blocks = 0;
        lengths->work = 0;
        lengths->at_greatest = lengths->too_large = false;
        if (lengths->power == 0)
            end_axis(lengths, shape);
    }
    return false;
}

static uint64_t length_for(unsigned power, int offset, tpi_dice *dice)
{
    const uint64_t base = UINT64_C(1) << power;
    /* The 128th carries a sum of bytes past 32 bits, and the rest leaves a tail on every tier. */
    const uint64_t ragged =
        base / 128 + (base < 256 ? 1 : 33) + UINT64_C(2) * tpi_roll(dice, base < 256 ? 4 : 15);
    /* Against the end guard, such a buffer starts one element past a cache line. A loop that peels
     * to too small an alignment then falls short. */
    if (power > LAST_DENSE_POWER)
        return base + (ragged | 63);
    if (offset == RAGGED)
        return base + ragged;
    return offset == HALFWAY ? base + base / 2 + ragged - 1 : base + (uint64_t)offset;
}

static void set_lengths(tpi_long_lengths *lengths, const tpi_shape *shape, tpi_dice *dice,
                        int offset, tpi_case *self)
{
    bool greatest = true;
    for (unsigned i = 0; i < shape->axis_count; i++) {
        const tpi_axis *const axis = &shape->axes[i];
        if (i == lengths->axis || is_joint(lengths, shape)) {
            self->lengths[i] = tpi_length_number(axis, length_for(lengths->power, offset, dice));
            greatest = greatest && self->lengths[i] == TPI_GREATEST_LENGTH;
        } else if (lengths->repeats) {
            self->lengths[i] = tpi_length_number(axis, shape->multiplies ? 2 : OTHER_LENGTH);
        } else {
            /* The first case of each level has the same, so that growth can be measured. */
            self->lengths[i] =
                tpi_length_number(axis, lengths->variant == 0 ? 2 : 1 + tpi_roll(dice, 3));
        }
    }
    lengths->gave_greatest = greatest;
    lengths->at_greatest = lengths->at_greatest || (greatest && lengths->variant == 0);
}

static void set_layout(const tpi_long_lengths *lengths, const tpi_shape *shape, tpi_dice *dice,
                       const variant *chosen, tpi_case *self)
{
    const bool sparse = lengths->power > LAST_DENSE_POWER;
    if (chosen->place == ANYWHERE && !sparse)
        tpi_vary_layout(self, shape, dice);
    else
        tpi_place_all(self, chosen->place == ANYWHERE ? TPI_PLACE_OFFSET : chosen->place);
    /* The level below the top has few cases too, so it tries the paths that the top does not. */
    if (sparse && lengths->variant == 0 && lengths->power < lengths->limits.top_power)
        tpi_place_all(self, TPI_PLACE_ALIGNED);
    if (!sparse && lengths->variant == 1 && lengths->power % 2)
        tpi_place_all(self, TPI_PLACE_OFFSET);
    if (lengths->power == LAST_DENSE_POWER && lengths->variant == 1)
        self->in_place = shape->aliasable;
    else if (shape->overlappable && lengths->variant > 0 && lengths->variant < LEADING &&
             !lengths->repeats)
        tpi_vary_overlap(self, shape, dice);
    /* Large planes also run backwards, and have gaps. */
    if (lengths->variant == 1 && shape->has_planes && lengths->power % 2)
        self->backwards = UINT8_MAX;
    else if (lengths->variant == 1 && shape->has_planes)
        memset(self->gaps, 1, sizeof self->gaps);
}

static void make_whole_blocks(tpi_long_lengths *lengths, const tpi_shape *shape, tpi_dice *dice,
                              tpi_case *self)
{
    uint64_t length = odd_factors[lengths->blocks++];
    if (length > 1)
        tpi_set_length(self, shape, dice, lengths->axis, 0);
    while (length >> lengths->power == 0)
        length *= 2;
    self->lengths[lengths->axis] = tpi_length_number(&shape->axes[lengths->axis], length);
    lengths->gave_greatest = false;
    self->pattern = shape->has_floats ? TPI_EXACT : TPI_ORDINARY;
    self->optional = true;
}

/* One term among zeros has a tight bound, however long the sum. */
static void leave_one_term(tpi_dice *dice, tpi_case *self)
{
    const uint32_t place = 1 + tpi_roll(dice, 64);
    self->edit_count = 0;
    tpi_add_edit(self, (tpi_edit){0, 0, place, TPI_EVERY_ARRAY, TPI_EDIT_BITS});
    tpi_add_edit(self,
                 (tpi_edit){0, (int32_t)place + 1, TPI_TO_THE_END, TPI_EVERY_ARRAY, TPI_EDIT_BITS});
}

bool tpi_next_long_case(tpi_long_lengths *lengths, const tpi_shape *shape, tpi_dice *dice,
                        tpi_case *self)
{
    if (!find_level(lengths, shape))
        return false;
    if (level_is_done(lengths, shape)) {
        make_whole_blocks(lengths, shape, dice, self);
        return true;
    }
    self->repeats = lengths->repeats;
    self->blanks = lengths->blanks;
    const variant *const leading = lengths->repeats ? for_repeated
                                   : shape->reduces ? for_reductions
                                                    : for_maps;
    const variant *const chosen = lengths->variant < LEADING
                                      ? &leading[lengths->variant]
                                      : &for_both[lengths->variant - LEADING];
    set_lengths(lengths, shape, dice, chosen->offset, self);
    set_layout(lengths, shape, dice, chosen, self);

    self->pattern = chosen->pattern != STRESS ? chosen->pattern
                    : shape->has_floats       ? TPI_EXACT
                                              : TPI_EXTREME;
    self->phase = chosen->phase;
    /* A loop for long inputs has special values to get wrong, as the usual one has. */
    if (!shape->reduces && !lengths->repeats && lengths->power % 2 == 0 &&
        (lengths->power > LAST_DENSE_POWER ? lengths->power < lengths->limits.top_power
                                           : lengths->variant == 1)) {
        self->pattern = TPI_SPECIALS;
        self->phase = 2;
    }
    /* An odd index in the vector body: past 2^24, a float cannot hold it. */
    if (chosen->mark != NO_MARK) {
        const uint32_t special = tpi_roll(dice, TPI_SPECIAL_PERIOD);
        const int32_t at = -2 * (int32_t)(33 + tpi_roll(dice, 32));
        tpi_mark(self, TPI_EVERY_ARRAY, at, chosen->mark, special);
        /* A search is then for that value, and so has to go all the way. */
        for (uint16_t i = 0; lengths->repeats && i < shape->operands && i < TPI_CASE_LAYOUTS; i++)
            tpi_mark(self, i, at, chosen->mark, special);
    }
    if (shape->reduces && shape->has_floats && self->pattern == TPI_ORDINARY && !lengths->repeats &&
        lengths->power % 2 == 0)
        leave_one_term(dice, self);
    self->optional = true;
    return true;
}

static double growth(double now, double before, unsigned doublings, double least, double most)
{
    const double measured = doublings && before > 0 ? pow(now / before, 1.0 / doublings) : least;
    return fmin(fmax(measured, least), most);
}

void tpi_observe_long_case(tpi_long_lengths *lengths, const tpi_observation *seen, double seconds)
{
    /* A product of three lengths grows eightfold in time, and fourfold in memory. */
    const double fastest_growth = 8;
    lengths->too_large = seen->ending == TPI_TOO_LARGE;
    lengths->work += seen->bytes;
    lengths->repeated_work += lengths->repeats ? seen->bytes : 0;
    if (seen->ending == TPI_FINISHED) {
        lengths->longest = tpi_max(lengths->longest, seen->longest);
        lengths->reached_greatest = lengths->reached_greatest || lengths->gave_greatest;
    }
    if (lengths->variant++ > 0)
        return;
    const double bytes = (double)seen->bytes;
    lengths->byte_growth =
        round(growth(bytes, lengths->bytes, lengths->doublings, 1, fastest_growth));
    lengths->time_growth = growth(seconds, lengths->seconds, lengths->doublings, 2,
                                  lengths->byte_growth > 2 ? fastest_growth : 4);
    lengths->bytes = bytes;
    lengths->seconds = seconds;
}
