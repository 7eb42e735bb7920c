/* The stages of the plan. */
#include "source/stages.h"

#include "case/layout.h"
#include "source/text.h"

#define UNUSED __attribute__((unused))

enum {
    PAIR_COUNT = TPI_SPECIAL_PERIOD * TPI_SPECIAL_PERIOD,
    /* Ordinary values against each guard page, exact sums, and random bits in place. */
    BASIC_RECIPES = 4,
    POSITION_RECIPES = 4,
    VARIED_ROUNDS = 16,
    LONE_ROUNDS = 40,
};

static unsigned axes_of(const tpi_shape *shape)
{
    return shape->axis_count ? shape->axis_count : 1;
}

static uint32_t longest_sweep(const tpi_shape *shape)
{
    uint32_t longest = 1;
    for (unsigned axis = 0; axis < shape->axis_count; axis++)
        if (tpi_short_length_count(shape, axis) > longest)
            longest = tpi_short_length_count(shape, axis);
    return longest;
}

static uint32_t sweep_size(const tpi_shape *shape)
{
    return longest_sweep(shape) * axes_of(shape);
}

/* The axes take turns, so that short cases come first. */
static void sweep(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, uint32_t index)
{
    tpi_set_length(self, shape, dice, index % axes_of(shape), index / axes_of(shape));
}

static uint32_t every_length_size(const tpi_shape *shape)
{
    return BASIC_RECIPES * sweep_size(shape);
}

static void every_length(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, uint32_t index,
                         size_t elements UNUSED)
{
    sweep(self, shape, dice, index / BASIC_RECIPES);
    self->pattern = TPI_ORDINARY;
    switch (index % BASIC_RECIPES) {
    case 0:
        tpi_place_all(self, TPI_PLACE_END);
        break;
    case 1:
        tpi_vary_layout(self, shape, dice);
        tpi_place_all(self, TPI_PLACE_START);
        self->in_place = 0;
        break;
    case 2:
        self->pattern = TPI_EXACT;
        break;
    default:
        tpi_vary_layout(self, shape, dice);
        self->pattern = shape->has_floats && tpi_one_in(dice, 2) ? TPI_WIDE : TPI_BITS;
        self->in_place = shape->aliasable;
    }
}

static uint32_t varied_lengths_size(const tpi_shape *shape)
{
    return VARIED_ROUNDS * sweep_size(shape);
}

static void varied_lengths(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, uint32_t index,
                           size_t elements UNUSED)
{
    sweep(self, shape, dice, index % sweep_size(shape));
    tpi_vary_layout(self, shape, dice);
    tpi_vary_values(self, shape, dice);
}

/* One short of each vector width is all tail; the first has body and tail on every tier. */
static const uint8_t walk_lengths[] = {255, 1, 3, 7, 15, 31, 63, 127};

static uint32_t walk_size(const tpi_shape *shape)
{
    return shape->operands
               ? TPI_SPECIAL_PERIOD * (shape->axis_count ? (uint32_t)TPI_COUNT_OF(walk_lengths) : 1)
               : 0;
}

static void walk(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, uint32_t index,
                 size_t elements UNUSED)
{
    const unsigned axis = tpi_pick_axis(shape, dice);
    const uint64_t length = walk_lengths[index / TPI_SPECIAL_PERIOD];
    if (shape->axis_count)
        tpi_set_length(self, shape, dice, axis, tpi_length_number(&shape->axes[axis], length));
    tpi_vary_layout(self, shape, dice);
    self->pattern = TPI_WALK;
    self->phase = index % TPI_SPECIAL_PERIOD;
}

static void pairs(tpi_case *self, const tpi_shape *shape, uint64_t length, uint32_t index,
                  size_t elements)
{
    tpi_set_all_lengths(self, shape, length);
    self->pattern = TPI_PAIRS;
    self->phase = index * elements;
}

/* The period of the pairs is odd, so repeating it brings each pair to each lane. */
static uint32_t pairs_in_lanes_size(const tpi_shape *shape)
{
    const size_t lanes = shape->narrowest && shape->narrowest < TPI_WIDEST_VECTOR
                             ? TPI_WIDEST_VECTOR / shape->narrowest
                             : 1;
    return shape->operands > 1 ? (uint32_t)(PAIR_COUNT * lanes / shape->fewest_elements + 1) : 0;
}

static void pairs_in_lanes(tpi_case *self, const tpi_shape *shape, tpi_dice *dice UNUSED,
                           uint32_t index, size_t elements)
{
    static const uint16_t lengths[] = {0, 1024, 64, 16, 8, 4, 4};
    pairs(self, shape, lengths[shape->axis_count], index, elements);
}

static uint32_t pairs_in_tails_size(const tpi_shape *shape)
{
    return shape->operands > 1 && shape->axis_count
               ? (uint32_t)(PAIR_COUNT / shape->fewest_elements + 1)
               : 0;
}

static void pairs_in_short_tails(tpi_case *self, const tpi_shape *shape, tpi_dice *dice UNUSED,
                                 uint32_t index, size_t elements)
{
    pairs(self, shape, 3, index, elements);
}

/* Half a vector and all that is narrower: each step of a tail sees its share. */
static void pairs_in_long_tails(tpi_case *self, const tpi_shape *shape, tpi_dice *dice UNUSED,
                                uint32_t index, size_t elements)
{
    pairs(self, shape,
          shape->narrowest && shape->narrowest <= sizeof(float) ? 32 / shape->narrowest - 1 : 7,
          index, elements);
}

static uint32_t positions_size(const tpi_shape *shape)
{
    return shape->operands && shape->buffers
               ? POSITION_RECIPES *
                     (shape->axis_count ? longest_sweep(shape) : 4 * TPI_WIDEST_VECTOR)
               : 0;
}

/* Kernels skip blocks of zeros. */
static void clear_arrays(tpi_case *self)
{
    self->pattern = TPI_PLAIN;
    tpi_add_edit(self, (tpi_edit){0, 0, TPI_TO_THE_END, TPI_EVERY_ARRAY, TPI_EDIT_BITS});
}

/* The one greatest, least, unequal or non-zero element, in each position. */
static void positions(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, uint32_t index,
                      size_t elements UNUSED)
{
    const unsigned axis = tpi_pick_axis(shape, dice);
    const uint32_t size = tpi_short_length_count(shape, axis);
    tpi_set_length(self, shape, dice, axis, size - 1 - tpi_roll(dice, size < 8 ? 1 : 4));
    tpi_vary_layout(self, shape, dice);
    const uint32_t recipe = index % POSITION_RECIPES;
    const bool among_equals = recipe == 2;
    self->pattern = among_equals ? TPI_ORDINARY : TPI_PLAIN;
    self->relation = among_equals ? TPI_EQUAL : TPI_INDEPENDENT;
    if (recipe == 3)
        clear_arrays(self);
    tpi_mark(
        self,
        among_equals ? (uint16_t)tpi_roll(dice, shape->operands) : tpi_pick_operand(shape, dice),
        (int32_t)(index / POSITION_RECIPES), recipe == 1 ? TPI_EDIT_LEAST : TPI_EDIT_GREATEST, 0);
}

static uint32_t lone_size(const tpi_shape *shape)
{
    return shape->operands ? TPI_SPECIAL_PERIOD * LONE_ROUNDS : 0;
}

/* One special, or the same extreme twice, among quiet values. */
static void lone(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, uint32_t index,
                 size_t elements UNUSED)
{
    static const uint8_t backgrounds[] = {TPI_ORDINARY, TPI_ORDINARY, TPI_PLAIN,
                                          TPI_CONSTANT, TPI_EXACT,    TPI_SORTED};
    tpi_vary_lengths(self, shape, dice);
    tpi_vary_layout(self, shape, dice);
    self->pattern = backgrounds[tpi_roll(dice, TPI_COUNT_OF(backgrounds))];
    self->relation = tpi_one_in(dice, 6) ? TPI_EQUAL : TPI_INDEPENDENT;
    if (tpi_one_in(dice, TPI_COUNT_OF(backgrounds)))
        clear_arrays(self);
    const uint16_t operand = tpi_pick_operand(shape, dice);
    const bool twice = index / TPI_SPECIAL_PERIOD % 4 == 1;
    const tpi_edit_kind extreme = tpi_one_in(dice, 2) ? TPI_EDIT_GREATEST : TPI_EDIT_LEAST;
    const tpi_edit_kind kind = twice && index % 2 ? extreme : TPI_EDIT_SPECIAL;
    for (unsigned i = 0; i <= twice; i++)
        tpi_mark(self, operand, tpi_pick_position(dice), kind, index % TPI_SPECIAL_PERIOD);
}

static uint32_t tile_edges_size(const tpi_shape *shape)
{
    return shape->axis_count < 2 ? 0 : shape->axis_count == 2 ? 2 * 3 * 3 : 2 * 3 * 3 * 3;
}

/* The usual tiles divide 24 or 48. Each length has the widest edge, none or the narrowest. */
static void tile_edges(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, uint32_t index,
                       size_t elements UNUSED)
{
    const uint64_t whole = index < tile_edges_size(shape) / 2 ? 24 : 48;
    tpi_set_length(self, shape, dice, 0, 0);
    for (unsigned axis = 0; axis < shape->axis_count && axis < 3; axis++, index /= 3)
        self->lengths[axis] = tpi_length_number(&shape->axes[axis], whole - 1 + index % 3);
    self->pattern = TPI_EXACT;
    self->optional = true;
}

static unsigned laid_out(const tpi_shape *shape)
{
    return shape->buffers < TPI_CASE_LAYOUTS ? shape->buffers : TPI_CASE_LAYOUTS;
}

static uint32_t alignments_size(const tpi_shape *shape)
{
    return shape->buffers ? 4 * TPI_CACHE_LINE * (laid_out(shape) + 1) : 0;
}

/* Each offset for each buffer alone, and for all together. */
static void alignments(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, uint32_t index,
                       size_t elements UNUSED)
{
    const unsigned buffer = index % (laid_out(shape) + 1);
    const unsigned place = TPI_PLACE_OFFSET + index / (laid_out(shape) + 1) % TPI_CACHE_LINE;
    tpi_vary_lengths(self, shape, dice);
    tpi_vary_layout(self, shape, dice);
    tpi_place_all(self, buffer == laid_out(shape) ? place : TPI_PLACE_ALIGNED);
    if (buffer < laid_out(shape))
        self->places[buffer] = (uint8_t)place;
    self->pattern = tpi_one_in(dice, 2) ? TPI_ORDINARY : TPI_EXACT;
}

static uint32_t wide_strides_size(const tpi_shape *shape)
{
    return shape->has_planes ? 6 : 0;
}

/* Strides of a page, and of more than 16 bits. */
static void wide_strides(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, uint32_t index,
                         size_t elements UNUSED)
{
    static const uint8_t powers[] = {12, 16, 17};
    tpi_set_all_lengths(self, shape, 3);
    if (shape->axis_count)
        self->lengths[0] = tpi_length_number(&shape->axes[0], TPI_WIDEST_VECTOR + 3);
    memset(self->gaps, TPI_GAP_ROUND + powers[index / 2], sizeof self->gaps);
    self->backwards = (uint8_t)(index % 2 ? tpi_roll(dice, UINT8_MAX) : 0);
    self->pattern = TPI_ORDINARY;
    self->optional = true;
}

static uint32_t endless(const tpi_shape *shape UNUSED)
{
    return TPI_ENDLESS;
}

static void anything(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, uint32_t index UNUSED,
                     size_t elements UNUSED)
{
    tpi_vary_lengths(self, shape, dice);
    tpi_vary_layout(self, shape, dice);
    tpi_vary_values(self, shape, dice);
    /* This reaches the choices whose range grows with a length or a value. */
    for (unsigned i = 0; i < shape->choices && i < TPI_CASE_CHOICES; i++)
        self->choices[i] = tpi_roll(dice, UINT32_MAX);
}

static uint32_t medium_size(const tpi_shape *shape)
{
    return shape->axis_count ? TPI_ENDLESS : 0;
}

/* Lengths of some hundreds to some thousands. */
static void medium(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, uint32_t index UNUSED,
                   size_t elements UNUSED)
{
    const unsigned axis = tpi_pick_axis(shape, dice);
    const uint32_t least = tpi_short_length_count(shape, axis)
                           << tpi_roll(dice, tpi_one_in(dice, 4) ? 5 : 2);
    tpi_set_length(self, shape, dice, axis, least + tpi_roll(dice, least));
    tpi_vary_layout(self, shape, dice);
    tpi_vary_values(self, shape, dice);
    self->optional = true;
}

const tpi_stage tpi_stages[] = {
    {every_length_size, every_length, 6, BASIC_RECIPES},
    {walk_size, walk, 4, 0},
    {varied_lengths_size, varied_lengths, 8, 0},
    {pairs_in_lanes_size, pairs_in_lanes, 6, 0},
    {pairs_in_tails_size, pairs_in_short_tails, 4, 0},
    {pairs_in_tails_size, pairs_in_long_tails, 2, 0},
    {positions_size, positions, 4, 0},
    {lone_size, lone, 8, 0},
    {alignments_size, alignments, 3, 0},
    {wide_strides_size, wide_strides, 3, 0},
    {endless, anything, 8, 0},
    {medium_size, medium, 6, 0},
    {tpi_lone_bytes_size, tpi_lone_bytes, 2, 0},
    {tpi_sequences_size, tpi_sequences, 2, 0},
    {tile_edges_size, tile_edges, 2, 0},
    {0},
};
