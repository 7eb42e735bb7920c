/* The stages that cross the dimensions of a case. */
#include "source/crossed.h"

#include "source/classes.h"

#define UNUSED __attribute__((unused))

enum {
    LEVELS = TPI_CLASS_LEVELS,
    PAIR_ROUNDS = 2,
    RATIO_ROUNDS = 4,
};

/* The dimensions. Those of the axes follow. */
enum {
    VALUES,
    POSITION,
    LAYOUT,
    RELATION,
    FIRST_AXIS,
};

static const struct {
    uint8_t pattern;
    uint8_t phase; /* for those that take an end of the bounds from it */
} value_classes[LEVELS] = {
    {TPI_PLAIN, 0},        {TPI_ORDINARY, 0},        {TPI_WIDE, 0},           {TPI_BITS, 0},
    {TPI_ROUND, 0},        {TPI_SPECIALS, 0},        {TPI_WALK, 0},           {TPI_CONSTANT, 0},
    {TPI_EXTREME, 0},      {TPI_EXTREME, UINT8_MAX}, {TPI_EXTREMES_MIXED, 0}, {TPI_ALPHABET, 0},
    {TPI_RUNS, 0},         {TPI_SORTED, 0},          {TPI_CANCELLING, 0},     {TPI_EXACT, 0},
    {TPI_NEAR_EXTREME, 0}, {TPI_NEAR_CONSTANT, 0},   {TPI_SIGNS, 0},
};

/* The levels of case (i, j) lie on a line modulo LEVELS. Any two points fix one line, so in
 * LEVELS^2 cases any two dimensions meet in every pair of levels. Each round starts from other
 * levels. */
static unsigned level_of(unsigned dimension, uint32_t index)
{
    const unsigned round = index / (LEVELS * LEVELS);
    return (index + dimension * (index / LEVELS + round * dimension)) % LEVELS;
}

uint32_t tpi_class_pairs_size(const tpi_shape *shape UNUSED)
{
    return PAIR_ROUNDS * LEVELS * LEVELS;
}

void tpi_class_pairs(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, uint32_t index,
                     size_t elements UNUSED)
{
    tpi_length_class lengths[TPI_CASE_LENGTHS];
    for (unsigned axis = 0; axis < TPI_CASE_LENGTHS; axis++)
        lengths[axis] = level_of(FIRST_AXIS + axis, index) % TPI_LENGTH_CLASSES;
    tpi_set_length_classes(self, shape, dice, lengths);
    tpi_set_layout_class(self, shape, dice, level_of(LAYOUT, index) % TPI_LAYOUT_CLASSES);

    const unsigned values = level_of(VALUES, index);
    self->pattern = value_classes[values].pattern;
    self->phase =
        self->pattern == TPI_EXTREME ? value_classes[values].phase : tpi_roll(dice, 1 << 12);
    self->draw_pattern = shape->has_draws ? self->pattern : TPI_PLAIN;
    /* About half of the levels of these two leave the values as they are. */
    const unsigned relation = level_of(RELATION, index) / 2;
    if (relation < TPI_RELATION_COUNT && relation != TPI_MIXED && shape->operands > 1)
        self->relation = (uint8_t)relation;
    const unsigned position = level_of(POSITION, index) / 2;
    if (position < TPI_POSITION_CLASSES)
        tpi_mark_any(self, shape, dice, tpi_position_of(position, dice));
}

/* Multiples of the usual blocks of ciphers, hashes and codecs, past the short lengths. */
static const uint16_t round_lengths[] = {160,  192,  256,  288,  320,  384,  480,
                                         512,  576,  640,  768,  960,  1000, 1024,
                                         1152, 1280, 1536, 1920, 2048, 3072, 4096};

static unsigned round_variants(const tpi_shape *shape)
{
    return shape->axis_count > 1 ? 3 * shape->axis_count : shape->axis_count;
}

uint32_t tpi_round_lengths_size(const tpi_shape *shape)
{
    return (uint32_t)TPI_COUNT_OF(round_lengths) * round_variants(shape);
}

void tpi_round_lengths(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, uint32_t index,
                       size_t elements UNUSED)
{
    const unsigned axis = index % shape->axis_count;
    const uint32_t turn = index / shape->axis_count;
    const uint64_t length = round_lengths[turn % TPI_COUNT_OF(round_lengths)];
    const size_t others = turn / TPI_COUNT_OF(round_lengths);
    if (others == 1)
        tpi_set_length(self, shape, dice, axis, 0);
    else if (others == 2)
        tpi_set_all_lengths(self, shape, shape->multiplies || shape->axis_count > 2 ? 4 : 256);
    self->lengths[axis] = tpi_length_number(&shape->axes[axis], length);
    tpi_vary_layout(self, shape, dice);
    self->pattern = TPI_ORDINARY;
    self->optional = true;
}

typedef struct ratio {
    uint8_t terms[2];
} ratio;

/* Every fraction up to 1 of numbers up to 8, and those of usual picture sizes and sample rates. */
static const ratio ratios[] = {
    {{1, 1}}, {{1, 2}}, {{1, 3}}, {{2, 3}}, {{1, 4}}, {{3, 4}},  {{1, 5}},  {{2, 5}},  {{3, 5}},
    {{4, 5}}, {{1, 6}}, {{5, 6}}, {{1, 7}}, {{2, 7}}, {{3, 7}},  {{4, 7}},  {{5, 7}},  {{6, 7}},
    {{1, 8}}, {{3, 8}}, {{5, 8}}, {{7, 8}}, {{4, 9}}, {{1, 10}}, {{1, 12}}, {{1, 16}}, {{9, 16}},
};

uint32_t tpi_ratios_size(const tpi_shape *shape)
{
    return RATIO_ROUNDS * shape->axis_count * (shape->axis_count - 1) *
           (uint32_t)TPI_COUNT_OF(ratios);
}

/* Gives two axes multiples of the terms. The greater is about `size` or less, if they allow that.
 */
static void set_ratio(tpi_case *self, const tpi_shape *shape, tpi_dice *dice,
                      const unsigned axes[2], ratio wanted, uint64_t size)
{
    uint64_t unit = 1;
    uint64_t least = 1;
    uint64_t most = UINT32_MAX;
    for (unsigned i = 0; i < 2; i++) {
        const tpi_axis *const axis = &shape->axes[axes[i]];
        unit *= unit % axis->step ? tpi_min(axis->step, UINT16_MAX) : 1;
        least = tpi_max(least, (axis->least + wanted.terms[i] - 1) / wanted.terms[i]);
        most = tpi_min(most, tpi_greatest_length(axis) / wanted.terms[i]);
    }
    const uint64_t first = (least + unit - 1) / unit;
    const uint64_t last = tpi_min(most, least + size / wanted.terms[1]) / unit;
    const uint64_t factor = unit * (first + tpi_roll(dice, tpi_excess(last, first) + 1));
    for (unsigned i = 0; i < 2; i++)
        self->lengths[axes[i]] = tpi_length_number(&shape->axes[axes[i]], factor * wanted.terms[i]);
}

void tpi_ratios(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, uint32_t index,
                size_t elements UNUSED)
{
    const unsigned count = shape->axis_count;
    const unsigned pairs = count * (count - 1);
    const unsigned pair = index % pairs;
    const uint32_t turn = index / pairs;
    const ratio wanted = ratios[turn % TPI_COUNT_OF(ratios)];
    const unsigned axes[] = {pair % count, (pair % count + 1 + pair / count) % count};
    tpi_set_length(self, shape, dice, axes[0], 0);
    /* With w, h, dw and dh, a path may need the same ratio in both directions. The second pair
     * follows the first in the same order, whether that is w and dw, or w and h. */
    const unsigned shift = axes[0] + 1 == axes[1] || axes[1] + 1 == axes[0] ? 2 : 1;
    const unsigned next[] = {axes[0] + shift, axes[1] + shift};
    if (next[0] < count && next[1] < count && turn / TPI_COUNT_OF(ratios) != 2)
        set_ratio(self, shape, dice, next, wanted, 8);
    set_ratio(self, shape, dice, axes, wanted,
              shape->multiplies ? TPI_WIDEST_VECTOR : 4 * TPI_WIDEST_VECTOR);
    tpi_vary_layout(self, shape, dice);
    self->pattern = TPI_ORDINARY;
    self->optional = true;
}
