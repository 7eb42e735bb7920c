/* The stages of the plan. Each is two functions: `x_size` says how many cases it has for a body,
 * and `x` makes one of them from its index. The table at the end gives their order. */
#include "source/stages.h"

#include "source/classes.h"
#include "source/crossed.h"
#include "source/placed.h"
#include "source/text.h"

#define UNUSED __attribute__((unused))

enum {
    PAIR_COUNT = TPI_SPECIAL_PERIOD * TPI_SPECIAL_PERIOD,
    CASES_PER_LENGTH = 4,   /* in every_length */
    CASES_PER_POSITION = 4, /* in positions */
    VARIED_ROUNDS = 13,     /* how often varied_lengths goes through the short lengths */
    LONE_ROUNDS = 36,       /* how often lone_specials goes through the specials */
    WATCHED_CASES = 6,
};

/* A body without lengths counts as having one axis, so that it still gets cases. */
static unsigned axes_of(const tpi_shape *shape)
{
    return shape->axis_count ? shape->axis_count : 1;
}

static uint32_t most_short_lengths(const tpi_shape *shape)
{
    uint32_t longest = 1;
    for (unsigned axis = 0; axis < shape->axis_count; axis++)
        if (tpi_short_length_count(shape, axis) > longest)
            longest = tpi_short_length_count(shape, axis);
    return longest;
}

static uint32_t short_length_cases(const tpi_shape *shape)
{
    return most_short_lengths(shape) * axes_of(shape);
}

/* Gives a case the short length numbered `index`, counting over all axes. The axes take turns, so
 * that the shortest cases come first. */
static void set_short_length(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, uint32_t index)
{
    tpi_set_length(self, shape, dice, index % axes_of(shape), index / axes_of(shape));
}

static uint32_t every_length_size(const tpi_shape *shape)
{
    return CASES_PER_LENGTH * short_length_cases(shape);
}

/* Each short length of each axis, four times: ending at a guard page, starting at one, with values
 * whose sums are exact, and with random bits or magnitudes, in place if that is allowed.
 * The four also have each alignment of the stack, and both orders of the buffers. */
static void every_length(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, uint32_t index,
                         size_t elements UNUSED)
{
    set_short_length(self, shape, dice, index / CASES_PER_LENGTH);
    self->pattern = TPI_ORDINARY;
    switch (index % CASES_PER_LENGTH) {
    case 0:
        tpi_place_all(self, TPI_PLACE_END);
        break;
    case 1:
        tpi_vary_layout(self, shape, dice);
        tpi_place_all(self, TPI_PLACE_START);
        self->in_place = 0;
        self->overlap = 0;
        break;
    case 2:
        self->pattern = TPI_EXACT;
        self->upper_junk = index / CASES_PER_LENGTH % 2 == 0;
        break;
    default:
        tpi_vary_layout(self, shape, dice);
        self->pattern = shape->has_floats && tpi_one_in(dice, 2) ? TPI_WIDE : TPI_BITS;
        self->in_place = shape->aliasable;
        self->overlap = 0;
    }
    self->stack_offset = (uint8_t)(index % TPI_STACK_OFFSETS);
    self->ascending = index % 2;
}

static uint32_t varied_lengths_size(const tpi_shape *shape)
{
    return VARIED_ROUNDS * short_length_cases(shape);
}

/* The short lengths again, several times over, with random layouts and values. The second time,
 * the other axes are empty. */
static void varied_lengths(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, uint32_t index,
                           size_t elements UNUSED)
{
    const uint32_t cases = short_length_cases(shape);
    if (index / cases == 1)
        self->lengths[index % axes_of(shape)] = index % cases / axes_of(shape);
    else
        set_short_length(self, shape, dice, index % cases);
    tpi_vary_layout(self, shape, dice);
    tpi_vary_values(self, shape, dice);
}

/* A length of one less than a vector leaves every element to the kernel's tail code. 255 comes
 * first since it reaches both the vector loop and the tail on every tier. */
static const uint8_t special_lengths[] = {255, 1, 3, 7, 15, 31, 63, 127};

static uint32_t specials_in_turn_size(const tpi_shape *shape)
{
    return shape->operands ? TPI_SPECIAL_PERIOD *
                                 (shape->axis_count ? (uint32_t)TPI_COUNT_OF(special_lengths) : 1)
                           : 0;
}

/* Fills the inputs with the list of specials, and shifts it by one from case to case, so that each
 * special comes to each position. */
static void specials_in_turn(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, uint32_t index,
                             size_t elements UNUSED)
{
    const unsigned axis = tpi_pick_axis(shape, dice);
    const uint64_t length = special_lengths[index / TPI_SPECIAL_PERIOD];
    if (shape->axis_count)
        tpi_set_length(self, shape, dice, axis, tpi_length_number(&shape->axes[axis], length));
    tpi_vary_layout(self, shape, dice);
    self->pattern = TPI_WALK;
    self->phase = index % TPI_SPECIAL_PERIOD;
}

/* Fills the inputs with pairs of specials. Each case goes on in the list of pairs from where the
 * one before it stopped. */
static void set_pairs(tpi_case *self, const tpi_shape *shape, uint64_t length, uint32_t index,
                      size_t elements)
{
    tpi_set_all_lengths(self, shape, length);
    self->pattern = TPI_PAIRS;
    self->phase = index * elements;
}

/* Enough cases to go through the list of pairs once for each lane. The list has an odd length and a
 * vector a power of two, so a pair falls in another lane each time. */
static uint32_t pairs_in_lanes_size(const tpi_shape *shape)
{
    const size_t lanes = shape->narrowest && shape->narrowest < TPI_WIDEST_VECTOR
                             ? TPI_WIDEST_VECTOR / shape->narrowest
                             : 1;
    return shape->operands > 1 ? (uint32_t)(PAIR_COUNT * lanes / shape->fewest_elements + 1) : 0;
}

/* Each pair of specials in each lane of the vector loop, as for max(NaN, 1) or 0 * infinity. */
static void pairs_in_lanes(tpi_case *self, const tpi_shape *shape, tpi_dice *dice UNUSED,
                           uint32_t index, size_t elements)
{
    /* By the number of axes, so that a case has about 1024 to 4096 elements. */
    static const uint16_t lengths[] = {0, 1024, 64, 16, 8, 4, 4};
    set_pairs(self, shape, lengths[shape->axis_count], index, elements);
}

static uint32_t pairs_in_tails_size(const tpi_shape *shape)
{
    return shape->operands > 1 && shape->axis_count
               ? (uint32_t)(PAIR_COUNT / shape->fewest_elements + 1)
               : 0;
}

/* Each pair of specials at a length of 3, which most kernels leave to their scalar tail. */
static void pairs_in_short_tails(tpi_case *self, const tpi_shape *shape, tpi_dice *dice UNUSED,
                                 uint32_t index, size_t elements)
{
    set_pairs(self, shape, 3, index, elements);
}

/* Each pair of specials at one element short of 32 bytes, or at 7 elements if they are wide. A tail
 * that steps down through narrower vectors takes every step there: 7 floats are 4 + 2 + 1. */
static void pairs_in_long_tails(tpi_case *self, const tpi_shape *shape, tpi_dice *dice UNUSED,
                                uint32_t index, size_t elements)
{
    set_pairs(self, shape,
              shape->narrowest && shape->narrowest <= sizeof(float) ? 32 / shape->narrowest - 1 : 7,
              index, elements);
}

static uint32_t positions_size(const tpi_shape *shape)
{
    return shape->operands && shape->buffers
               ? CASES_PER_POSITION *
                     (shape->axis_count ? most_short_lengths(shape) : 4 * TPI_WIDEST_VECTOR)
               : 0;
}

/* Makes every array 0, or as near as its bounds allow. Some kernels skip blocks of zeros, and may
 * miss a lone value in one. */
static void clear_arrays(tpi_case *self)
{
    self->pattern = TPI_PLAIN;
    tpi_add_edit(self, (tpi_edit){0, 0, TPI_TO_THE_END, TPI_EVERY_ARRAY, TPI_EDIT_BITS});
}

/* Puts one element that stands out in each position of a fairly long input, for searches and
 * reductions that overlook a lane. The four kinds are the greatest value among plain ones, the
 * least among plain ones, a difference between two equal inputs, and the greatest among zeros. */
static void positions(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, uint32_t index,
                      size_t elements UNUSED)
{
    const unsigned axis = tpi_pick_axis(shape, dice);
    const uint32_t size = tpi_short_length_count(shape, axis);
    tpi_set_length(self, shape, dice, axis, size - 1 - tpi_roll(dice, size < 8 ? 1 : 4));
    tpi_vary_layout(self, shape, dice);
    const uint32_t kind = index % CASES_PER_POSITION;
    const bool among_equals = kind == 2;
    self->pattern = among_equals ? TPI_ORDINARY : TPI_PLAIN;
    self->relation = among_equals ? TPI_EQUAL : TPI_INDEPENDENT;
    if (kind == 3)
        clear_arrays(self);
    tpi_mark(
        self,
        among_equals ? (uint16_t)tpi_roll(dice, shape->operands) : tpi_pick_operand(shape, dice),
        (int32_t)(index / CASES_PER_POSITION), kind == 1 ? TPI_EDIT_LEAST : TPI_EDIT_GREATEST, 0);
}

static uint32_t lone_specials_size(const tpi_shape *shape)
{
    return shape->operands ? TPI_SPECIAL_PERIOD * LONE_ROUNDS : 0;
}

/* One special at a random position among unremarkable values, where no other special can hide its
 * effect on a result. One round in four writes two elements, which makes a tie; half of those use
 * the greatest or the least value. Every other round puts it at an edge of a length that is whole
 * blocks, or is not. */
static void lone_specials(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, uint32_t index,
                          size_t elements UNUSED)
{
    static const uint8_t backgrounds[] = {TPI_ORDINARY, TPI_ORDINARY, TPI_PLAIN,
                                          TPI_CONSTANT, TPI_EXACT,    TPI_SORTED};
    static const struct {
        tpi_length_class length;
        tpi_position_class position;
    } edges[] = {
        {TPI_LENGTH_WHOLE, TPI_AT_LAST},         {TPI_LENGTH_RAGGED, TPI_AT_LAST},
        {TPI_LENGTH_WHOLE, TPI_AT_FIRST},        {TPI_LENGTH_RAGGED, TPI_AT_BLOCK_END},
        {TPI_LENGTH_PAST_WHOLE, TPI_AT_LAST},    {TPI_LENGTH_RAGGED, TPI_AT_FIRST},
        {TPI_LENGTH_VECTORS, TPI_AT_LAST},       {TPI_LENGTH_WHOLE, TPI_AT_BLOCK_END},
        {TPI_LENGTH_RAGGED, TPI_AT_BLOCK_START},
    };
    const uint32_t round = index / TPI_SPECIAL_PERIOD;
    const size_t edge = round / 2 % TPI_COUNT_OF(edges);
    const bool is_at_edge = round % 2 == 0;
    if (is_at_edge)
        tpi_set_length_class(self, shape, dice, tpi_pick_axis(shape, dice), edges[edge].length);
    else
        tpi_vary_lengths(self, shape, dice);
    tpi_vary_layout(self, shape, dice);
    /* The first time at each edge, nothing else in the input can decide the result. */
    if (is_at_edge && round / 2 < TPI_COUNT_OF(edges)) {
        self->pattern = TPI_PLAIN;
        const uint16_t operand = tpi_pick_operand(shape, dice);
        tpi_mark(self, operand, tpi_position_of(edges[edge].position, dice), TPI_EDIT_SPECIAL,
                 index % TPI_SPECIAL_PERIOD);
        return;
    }
    self->pattern = backgrounds[tpi_roll(dice, TPI_COUNT_OF(backgrounds))];
    self->relation = tpi_one_in(dice, 6) ? TPI_EQUAL : TPI_INDEPENDENT;
    if (tpi_one_in(dice, TPI_COUNT_OF(backgrounds)))
        clear_arrays(self);
    const uint16_t operand = tpi_pick_operand(shape, dice);
    const bool twice = round % 4 == 1;
    const tpi_edit_kind extreme = tpi_one_in(dice, 2) ? TPI_EDIT_GREATEST : TPI_EDIT_LEAST;
    const tpi_edit_kind kind = twice && index % 2 ? extreme : TPI_EDIT_SPECIAL;
    for (unsigned i = 0; i <= twice; i++)
        tpi_mark(self, operand,
                 tpi_position_of(is_at_edge ? edges[edge].position : TPI_AT_ANY, dice), kind,
                 index % TPI_SPECIAL_PERIOD);
}

/* Two sizes, with three lengths on each of the first two or three axes. */
static uint32_t tile_edges_size(const tpi_shape *shape)
{
    return shape->axis_count < 2 ? 0 : shape->axis_count == 2 ? 2 * 3 * 3 : 2 * 3 * 3 * 3;
}

/* For kernels that work in tiles, such as a matrix product. The usual tile sizes divide 24 or 48,
 * so a length of one less leaves the widest partial tile, and one more the narrowest. Each axis
 * gets those two and the exact multiple, in every combination. */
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

static uint32_t watched_calls_size(const tpi_shape *shape UNUSED)
{
    return WATCHED_CASES;
}

/* Calls that are watched for changes to static storage, and interrupted if they may use the stack
 * below the red zone. An interruption takes as long as several short cases do. */
static void watched_calls(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, uint32_t index,
                          size_t elements UNUSED)
{
    static const tpi_length_class classes[WATCHED_CASES] = {
        TPI_LENGTH_RAGGED,         TPI_LENGTH_VECTORS, TPI_LENGTH_TAIL,
        TPI_LENGTH_SHORT_OF_WHOLE, TPI_LENGTH_RAGGED,  TPI_LENGTH_ROUND};
    tpi_set_length_class(self, shape, dice, 0, classes[index]);
    for (unsigned axis = 1; axis < shape->axis_count && axis < 3 && index % 2; axis++)
        self->lengths[axis] = tpi_length_number(&shape->axes[axis], 16 + index / 2);
    self->pattern = TPI_ORDINARY;
    self->interruptions = shape->choices ? 256 : 1024;
    self->optional = true;
}

static uint32_t endless(const tpi_shape *shape UNUSED)
{
    return TPI_ENDLESS;
}

/* Random lengths, layouts, values and choices, for the faults that no other stage aims at. */
static void anything(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, uint32_t index UNUSED,
                     size_t elements UNUSED)
{
    tpi_vary_lengths(self, shape, dice);
    tpi_vary_layout(self, shape, dice);
    tpi_vary_values(self, shape, dice);
    /* The plan lists the combinations of choices at one set of lengths and values. A choice whose
     * range grows with those, such as TP_EACH(int, i, 0, n), has more, which only this reaches. */
    for (unsigned i = 0; i < shape->choices && i < TPI_CASE_CHOICES; i++)
        self->choices[i] = tpi_roll(dice, UINT32_MAX);
}

static uint32_t medium_lengths_size(const tpi_shape *shape)
{
    return shape->axis_count ? TPI_ENDLESS : 0;
}

/* Lengths from just past the short ones to 32 times that, mostly under 4 times: some hundreds to
 * some thousands of elements. */
static void medium_lengths(tpi_case *self, const tpi_shape *shape, tpi_dice *dice,
                           uint32_t index UNUSED, size_t elements UNUSED)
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
    {.size = every_length_size,
     .make = every_length,
     .mebibytes = 6,
     .essential = CASES_PER_LENGTH},
    {.size = tpi_wide_strides_size, .make = tpi_wide_strides, .mebibytes = 3},
    {.size = tpi_far_strides_size, .make = tpi_far_strides, .mebibytes = 16},
    {.size = specials_in_turn_size, .make = specials_in_turn, .mebibytes = 4},
    {.size = tpi_class_pairs_size,
     .make = tpi_class_pairs,
     .mebibytes = 2,
     .wanted_cases = TPI_CLASS_LEVELS * TPI_CLASS_LEVELS},
    {.size = varied_lengths_size, .make = varied_lengths, .mebibytes = 6},
    {.size = pairs_in_lanes_size, .make = pairs_in_lanes, .mebibytes = 6},
    {.size = pairs_in_tails_size, .make = pairs_in_short_tails, .mebibytes = 4},
    {.size = pairs_in_tails_size, .make = pairs_in_long_tails, .mebibytes = 2},
    {.size = positions_size, .make = positions, .mebibytes = 4},
    {.size = lone_specials_size, .make = lone_specials, .mebibytes = 8},
    {.size = tpi_alignments_size, .make = tpi_alignments, .mebibytes = 2},
    {.size = tpi_page_crossings_size, .make = tpi_page_crossings, .mebibytes = 2},
    {.size = endless, .make = anything, .mebibytes = 5},
    {.size = tpi_round_lengths_size, .make = tpi_round_lengths, .mebibytes = 2},
    {.size = tpi_ratios_size, .make = tpi_ratios, .mebibytes = 3},
    {.size = medium_lengths_size, .make = medium_lengths, .mebibytes = 4},
    {.size = tpi_lone_bytes_size, .make = tpi_lone_bytes, .mebibytes = 2},
    {.size = tpi_sequences_size, .make = tpi_sequences, .mebibytes = 2},
    {.size = tile_edges_size, .make = tile_edges, .mebibytes = 2},
    {.size = watched_calls_size, .make = watched_calls, .mebibytes = 2, .most_cases = 256},
    {0},
};
