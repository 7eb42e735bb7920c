/* The stages that put buffers where few programs would. */
#include "source/placed.h"

#include "case/layout.h"

#define UNUSED __attribute__((unused))

enum {
    ALIGNMENT_ROUNDS = 3,
    /* Searches and comparisons, which write little, are the code that reads round its input. */
    CROSSINGS = 384,
    CROSSINGS_OF_A_REDUCTION = 2048,
    FAR_ROUNDS = 4,
    /* Each row of a sparse plane takes pages and mappings of its own. */
    MOST_FAR_ROWS = 8200,
};

uint32_t tpi_alignments_size(const tpi_shape *shape)
{
    return shape->buffers ? ALIGNMENT_ROUNDS * TPI_CACHE_LINE * (tpi_placed_buffers(shape) + 1) : 0;
}

void tpi_alignments(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, uint32_t index,
                    size_t elements UNUSED)
{
    const unsigned placed = tpi_placed_buffers(shape);
    const unsigned buffer = index % (placed + 1);
    const unsigned place = TPI_PLACE_OFFSET + index / (placed + 1) % TPI_CACHE_LINE;
    tpi_vary_lengths(self, shape, dice);
    tpi_vary_layout(self, shape, dice);
    tpi_place_all(self, buffer == placed ? place : TPI_PLACE_ALIGNED);
    if (buffer < placed)
        self->places[buffer] = (uint8_t)place;
    self->pattern = tpi_one_in(dice, 2) ? TPI_ORDINARY : TPI_EXACT;
}

uint32_t tpi_page_crossings_size(const tpi_shape *shape)
{
    if (!shape->buffers)
        return 0;
    return shape->has_outputs && !shape->has_strings ? CROSSINGS : CROSSINGS_OF_A_REDUCTION;
}

void tpi_page_crossings(tpi_case *self, const tpi_shape *shape, tpi_dice *dice,
                        uint32_t index UNUSED, size_t elements UNUSED)
{
    const unsigned axis = tpi_pick_axis(shape, dice);
    const uint64_t most =
        (UINT64_C(16) << tpi_roll(dice, tpi_one_in(dice, 2) ? 2 : 5)) / shape->narrowest;
    const uint64_t length = 1 + tpi_roll(dice, most + 2);
    if (!shape->multiplies && shape->axis_count <= 3 && tpi_one_in(dice, 2))
        tpi_set_all_lengths(self, shape, length);
    else if (shape->axis_count)
        tpi_set_length(self, shape, dice, axis, tpi_length_number(&shape->axes[axis], length));
    tpi_vary_layout(self, shape, dice);
    const bool are_all_across = tpi_one_in(dice, 2);
    for (unsigned i = 0; i < tpi_placed_buffers(shape); i++)
        if (are_all_across || !tpi_one_in(dice, 3))
            self->places[i] = TPI_PLACE_ACROSS;
    tpi_vary_leads(self, shape, dice);
    self->surroundings = (uint8_t)tpi_roll(dice, TPI_SURROUNDINGS_COUNT);
    self->optional = true;
    if (tpi_one_in(dice, 3)) {
        tpi_vary_values(self, shape, dice);
        return;
    }
    /* A search or a comparison then runs as far as one element, or to the end. */
    self->pattern = TPI_ORDINARY;
    if (shape->input_arrays > 1)
        self->relation = TPI_EQUAL;
    if (!tpi_one_in(dice, 4))
        tpi_mark_any(self, shape, dice, tpi_pick_position(dice));
}

uint32_t tpi_wide_strides_size(const tpi_shape *shape)
{
    return shape->has_planes ? 6 : 0;
}

/* Rows of a vector and a tail, on the first axis. */
static void set_stride(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, uint64_t rows,
                       unsigned gap, bool may_run_backwards)
{
    tpi_set_all_lengths(self, shape, rows);
    if (shape->axis_count)
        self->lengths[0] = tpi_length_number(&shape->axes[0], TPI_WIDEST_VECTOR + 3);
    memset(self->gaps, (int)gap, sizeof self->gaps);
    self->backwards = (uint8_t)(may_run_backwards ? tpi_roll(dice, UINT8_MAX) : 0);
    self->pattern = TPI_ORDINARY;
    self->optional = true;
}

void tpi_wide_strides(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, uint32_t index,
                      size_t elements UNUSED)
{
    static const uint8_t powers[] = {12, 16, 17};
    set_stride(self, shape, dice, 3, TPI_GAP_ROUND + powers[index / 2], index % 2);
}

/* A kernel that does several rows at a time multiplies the stride by 2, 3, 4, 8 or 16. */
static const struct {
    uint8_t power;
    uint8_t rows;
} far_strides[] = {{31, 3}, {32, 5}, {30, 9}, {29, 17}, {28, 35}, {33, 2}, {31, 19}};

/* How many rows take a plane past 2^32 bytes, if the list above has too few; else 0. */
static uint64_t rows_past_32_bits(const tpi_shape *shape)
{
    const uint64_t rows = (UINT64_C(1) << 32) / shape->max_stride + 5;
    return rows > 35 && rows <= MOST_FAR_ROWS ? rows : 0;
}

uint32_t tpi_far_strides_size(const tpi_shape *shape)
{
    if (!shape->max_stride)
        return 0;
    return FAR_ROUNDS * (uint32_t)TPI_COUNT_OF(far_strides) +
           (rows_past_32_bits(shape) ? shape->axis_count : 0);
}

void tpi_far_strides(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, uint32_t index,
                     size_t elements UNUSED)
{
    const uint32_t listed = FAR_ROUNDS * TPI_COUNT_OF(far_strides);
    if (index >= listed) {
        /* Any axis may be the height. */
        const unsigned axis = index - listed;
        set_stride(self, shape, dice, 19, TPI_GAP_GREATEST, false);
        self->lengths[axis] = tpi_length_number(&shape->axes[axis], rows_past_32_bits(shape));
        return;
    }
    const size_t round = index / TPI_COUNT_OF(far_strides);
    const size_t row = index % TPI_COUNT_OF(far_strides);
    set_stride(self, shape, dice, far_strides[row].rows,
               TPI_GAP_FAR + far_strides[row].power - (unsigned)TPI_FIRST_FAR_POWER, round % 2);
    self->backwards |= round == 1 ? UINT8_MAX : 0;
    /* Later rounds leave some planes tight. */
    for (unsigned i = 0; round >= 2 && i < tpi_placed_buffers(shape); i++)
        self->gaps[i] = tpi_one_in(dice, 2) ? self->gaps[i] : 0;
}
