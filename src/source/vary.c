/* The seeded choices from which the plan's cases are put together. */
#include "source/vary.h"

#include "case/layout.h"

enum {
    /* The short lengths reach just past this many of the widest vectors: enough for a loop that is
     * unrolled four times, a single vector after it, and a tail. */
    SHORT_VECTORS = 5,
    /* They are at least this many elements, however wide those are. */
    LEAST_SHORT_ELEMENTS = 131,
    /* An axis with a large .multiple_of still gets this many. */
    LEAST_SHORT_LENGTHS = 24,
    /* Roughly the most that the random lengths of one case multiply to. */
    MOST_ELEMENTS = 1 << 13,
};

uint32_t tpi_short_length_count(const tpi_shape *shape, unsigned axis)
{
    if (axis >= shape->axis_count)
        return 1;
    const size_t narrowest = shape->narrowest ? shape->narrowest : 1;
    uint64_t size = (size_t)SHORT_VECTORS * TPI_WIDEST_VECTOR / narrowest + 3;
    size = (size > LEAST_SHORT_ELEMENTS ? size : LEAST_SHORT_ELEMENTS) / shape->axes[axis].step;
    size = size > LEAST_SHORT_LENGTHS ? size : LEAST_SHORT_LENGTHS;
    return (uint32_t)(size < shape->axes[axis].count ? size : shape->axes[axis].count);
}

void tpi_set_length(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, unsigned axis,
                    uint64_t number)
{
    static const uint8_t short_lengths[] = {1, 2, 2, 3, 3, 4, 5, 9};
    for (unsigned i = 0; i < shape->axis_count; i++) {
        const tpi_axis *const other = &shape->axes[i];
        if (i == axis)
            self->lengths[i] = number;
        else if (other->count <= LEAST_SHORT_LENGTHS && tpi_one_in(dice, 2))
            self->lengths[i] = tpi_roll(dice, other->count);
        else
            self->lengths[i] = short_lengths[tpi_roll(dice, TPI_COUNT_OF(short_lengths))] -
                               (other->least > 0 ? 1U : 0U);
    }
}

void tpi_set_all_lengths(tpi_case *self, const tpi_shape *shape, uint64_t length)
{
    for (unsigned i = 0; i < shape->axis_count; i++)
        self->lengths[i] = tpi_length_number(&shape->axes[i], length);
}

void tpi_place_all(tpi_case *self, unsigned place)
{
    memset(self->places, (int)place, sizeof self->places);
}

void tpi_mark(tpi_case *self, uint16_t operand, int32_t at, tpi_edit_kind kind, uint64_t value)
{
    tpi_add_edit(
        self, (tpi_edit){
                  .value = value, .at = at, .count = 1, .operand = operand, .kind = (uint8_t)kind});
}

void tpi_mark_any(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, int32_t at)
{
    const bool flips = self->relation == TPI_EQUAL && !tpi_one_in(dice, 4);
    const uint16_t operand =
        flips ? (uint16_t)tpi_roll(dice, shape->operands) : tpi_pick_operand(shape, dice);
    tpi_mark(self, operand, at, flips ? TPI_EDIT_FLIP : TPI_EDIT_SPECIAL,
             tpi_roll(dice, TPI_SPECIAL_PERIOD));
}

unsigned tpi_pick_axis(const tpi_shape *shape, tpi_dice *dice)
{
    return shape->axis_count > 1 ? tpi_roll(dice, shape->axis_count + 1) % shape->axis_count : 0;
}

uint16_t tpi_pick_operand(const tpi_shape *shape, tpi_dice *dice)
{
    const uint32_t operand = tpi_roll(dice, shape->operands + 1);
    return operand < shape->operands ? (uint16_t)operand : TPI_EVERY_ARRAY;
}

int32_t tpi_pick_position(tpi_dice *dice)
{
    const int32_t near = (int32_t)tpi_roll(dice, 4);
    switch (tpi_roll(dice, 6)) {
    case 0:
        return near;
    case 1:
        return -1 - near;
    default:
        return (int32_t)tpi_roll(dice, 1 << 12);
    }
}

void tpi_vary_lengths(tpi_case *self, const tpi_shape *shape, tpi_dice *dice)
{
    const unsigned first = tpi_pick_axis(shape, dice);
    uint64_t room = MOST_ELEMENTS;
    for (unsigned turn = 0; turn < shape->axis_count; turn++) {
        const unsigned axis = (first + turn) % shape->axis_count;
        const uint64_t size = tpi_short_length_count(shape, axis);
        /* With several axes, each gets a limit from 5 to 160. The low limits make it common for
         * all lengths to be within a tile or two, and for several to be 0 at once. */
        const uint64_t most = shape->axis_count > 1 ? (uint64_t)5 << tpi_roll(dice, 6) : size;
        const uint64_t limit = most < room ? most : room + 2;
        const bool greatest = shape->axes[axis].count == size && tpi_one_in(dice, 8);
        self->lengths[axis] = greatest ? TPI_GREATEST_LENGTH : tpi_roll(dice, limit);
        room /= (greatest ? size : self->lengths[axis]) + 1;
    }
}

static unsigned pick_place(tpi_dice *dice)
{
    const uint32_t place = tpi_roll(dice, 9);
    if (place < TPI_PLACE_OFFSET)
        return place;
    if (place == 8)
        return TPI_PLACE_ACROSS;
    /* Half of the offsets are a power of two, which keeps some alignment. */
    return TPI_PLACE_OFFSET +
           (place % 2 ? tpi_roll(dice, TPI_CACHE_LINE - 1) : (1U << tpi_roll(dice, 6)) - 1);
}

/* No gap between rows, a stride rounded up to 16, 32 or 64 bytes, or a gap of some elements. */
static unsigned pick_gap(tpi_dice *dice)
{
    const uint32_t kind = tpi_roll(dice, 8);
    if (kind < 2)
        return 0;
    if (kind < 4)
        return TPI_GAP_ROUND + 4 + tpi_roll(dice, 3);
    return 1 + tpi_roll(dice, kind < 6 ? 3 : TPI_CACHE_LINE + 8);
}

/* Sets the places or the gaps of the buffers, which start as 0. It leaves them all, gives all the
 * same value, changes one, or gives each its own. Independent values alone would seldom reach a
 * path that a library takes only when all pointers, or all strides, agree. */
static void vary_together(uint8_t values[TPI_CASE_LAYOUTS], unsigned count,
                          unsigned (*pick)(tpi_dice *), tpi_dice *dice)
{

    switch (tpi_roll(dice, 6)) {
    case 0:
        break;
    case 1:
    case 2:
        memset(values, (int)pick(dice), TPI_CASE_LAYOUTS);
        break;
    case 3: {
        const uint8_t value = (uint8_t)pick(dice);
        values[tpi_roll(dice, count)] = value;
        break;
    }
    default:
        for (unsigned i = 0; i < count; i++)
            values[i] = (uint8_t)pick(dice);
    }
}

/* Of the longest axis, or else of the latest run's shortest input. */
static uint64_t likely_elements(const tpi_case *self, const tpi_shape *shape)
{
    uint64_t longest = shape->axis_count ? 0 : shape->fewest_elements;
    for (unsigned i = 0; i < shape->axis_count; i++) {
        const tpi_axis *const axis = &shape->axes[i];
        longest =
            tpi_max(longest, axis->least + tpi_min(self->lengths[i], axis->count - 1) * axis->step);
    }
    return longest;
}

void tpi_vary_leads(tpi_case *self, const tpi_shape *shape, tpi_dice *dice)
{
    for (unsigned i = 0; i < tpi_placed_buffers(shape); i++) {
        self->leads[i] = 0;
        if (self->places[i] != TPI_PLACE_ACROSS)
            continue;
        /* Within a vector of 16, 32 or 64 bytes of the page, or with that anywhere in the buffer.
         */
        const uint32_t kind = tpi_roll(dice, 5);
        const uint64_t most =
            kind < 3 ? (UINT64_C(16) << kind) / shape->narrowest : likely_elements(self, shape);
        self->leads[i] = (uint8_t)(1 + tpi_roll(dice, tpi_min(most, UINT8_MAX)));
    }
}

void tpi_vary_overlap(tpi_case *self, const tpi_shape *shape, tpi_dice *dice)
{
    /* A few elements, a few vectors, anywhere, or so far that only a few elements overlap. */
    const uint64_t elements = tpi_clamp(likely_elements(self, shape), 2, 1 << 24);
    const uint32_t kind = tpi_roll(dice, 8);
    const uint64_t most = kind < 3 ? UINT64_C(4) << 3 * kind : kind == 3 ? 4 : elements;
    const uint64_t near = 1 + tpi_roll(dice, kind == 4 ? (uint64_t)4 * TPI_LEAST_PAGE : most);
    const uint64_t steps = kind == 3 && near < elements ? elements - near : near;
    const int32_t bytes = (int32_t)tpi_min(steps * shape->narrowest, INT32_MAX);
    self->in_place = shape->overlappable;
    self->overlap = tpi_one_in(dice, 2) ? bytes : -bytes;
}

/* What no declaration describes. One roll serves for all, since nearly every case comes here. */
static void vary_setting(tpi_case *self, tpi_dice *dice)
{
    const uint32_t word = tpi_roll(dice, UINT32_MAX);
    const uint32_t surroundings = word >> 8 & 15;
    self->stack_offset = word % TPI_STACK_OFFSETS;
    self->ascending = (word >> 2 & 3) == 0;
    self->upper_junk = (word >> 4 & 15) == 0;
    self->surroundings = surroundings < TPI_SURROUNDINGS_COUNT ? (uint8_t)surroundings : 0;
    /* Scratch registers normally hold junk. A kernel that forgets to initialise a running minimum
     * may get away with that, and fail only when the register holds 0. */
    if ((word >> 12 & 7) == 0)
        self->gentle = TPI_CLEAN_REGISTERS;
}

void tpi_vary_layout(tpi_case *self, const tpi_shape *shape, tpi_dice *dice)
{
    vary_together(self->places, tpi_placed_buffers(shape), pick_place, dice);
    tpi_vary_leads(self, shape, dice);
    if (shape->has_planes) {
        vary_together(self->gaps, tpi_placed_buffers(shape), pick_gap, dice);
        if (tpi_one_in(dice, 3))
            self->backwards =
                (uint8_t)(tpi_one_in(dice, 3) ? UINT8_MAX : tpi_roll(dice, UINT8_MAX));
    }
    if (shape->aliasable && tpi_one_in(dice, 3))
        self->in_place = (uint8_t)(shape->aliasable &
                                   (tpi_one_in(dice, 2) ? UINT8_MAX : tpi_roll(dice, UINT8_MAX)));
    else if (shape->overlappable && tpi_one_in(dice, 2))
        tpi_vary_overlap(self, shape, dice);
    vary_setting(self, dice);
}

void tpi_vary_values(tpi_case *self, const tpi_shape *shape, tpi_dice *dice)
{
    static const uint8_t patterns[] = {
        TPI_ORDINARY,      TPI_ORDINARY,       TPI_ORDINARY,     TPI_WIDE,
        TPI_WIDE,          TPI_BITS,           TPI_BITS,         TPI_ROUND,
        TPI_ROUND,         TPI_SPECIALS,       TPI_SPECIALS,     TPI_WALK,
        TPI_CONSTANT,      TPI_EXTREME,        TPI_ALPHABET,     TPI_ALPHABET,
        TPI_RUNS,          TPI_SORTED,         TPI_EXACT,        TPI_EXACT,
        TPI_CANCELLING,    TPI_EXTREMES_MIXED, TPI_NEAR_EXTREME, TPI_NEAR_EXTREME,
        TPI_NEAR_CONSTANT, TPI_NEAR_CONSTANT,  TPI_SIGNS,
    };
    static const uint8_t relations[] = {TPI_EQUAL, TPI_EQUAL, TPI_NEARLY_EQUAL, TPI_OPPOSITE,
                                        TPI_MIXED, TPI_MIXED, TPI_MIXED};
    self->pattern = patterns[tpi_roll(dice, TPI_COUNT_OF(patterns))];
    /* For integers, TPI_BITS would repeat TPI_ORDINARY, so its turns go to the two ends. Those need
     * many tries: a filter overflows only where they line up with the signs of its taps. */
    if (self->pattern == TPI_BITS && !shape->has_floats)
        self->pattern = tpi_one_in(dice, 2) ? TPI_EXTREMES_MIXED : TPI_SIGNS;
    if (shape->has_draws && !tpi_one_in(dice, 4)) {
        self->draw_pattern = self->pattern;
        self->optional = true; /* such draws count as more memory */
    }
    self->phase = tpi_roll(dice, 1 << 12);
    if (shape->operands > 1 && tpi_one_in(dice, 3))
        self->relation = relations[tpi_roll(dice, TPI_COUNT_OF(relations))];
    if (tpi_one_in(dice, self->relation == TPI_EQUAL ? 2 : 5))
        tpi_mark_any(self, shape, dice, tpi_pick_position(dice));
}
