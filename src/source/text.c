/* The stages that put a few bytes into plain text. A parser or a validator rejects nearly any
 * random input at its first few bytes, so random inputs do not test the rest of it. */
#include "source/text.h"

#include "source/classes.h"

enum {
    SEQUENCE_ROUNDS = 6,
    /* After a round for each filler: last of whole blocks, last of a tail, and at another edge. */
    EDGE_ROUNDS = 3,
};

/* Fills every array with `filler`, and writes `count` bytes into it from `start` on. */
static void write_text(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, uint8_t filler,
                       const uint8_t *bytes, unsigned count, int32_t start)
{
    tpi_vary_layout(self, shape, dice);
    self->pattern = TPI_PLAIN;
    tpi_add_edit(self, (tpi_edit){filler, 0, TPI_TO_THE_END, TPI_EVERY_ARRAY, TPI_EDIT_BITS});
    for (unsigned i = 0; i < count; i++)
        tpi_mark(self, TPI_EVERY_ARRAY, start + (int32_t)i, TPI_EDIT_BITS, bytes[i]);
}

/* Two of the widest vectors, with or without a tail. */
static void set_text_length(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, bool has_tail)
{
    if (shape->axis_count)
        tpi_set_length(
            self, shape, dice, 0,
            tpi_length_number(&shape->axes[0], 2 * TPI_WIDEST_VECTOR + (has_tail ? 12 : 0)));
}

/* A start inside the first or the second 16 bytes. */
static int32_t pick_inner_start(tpi_dice *dice)
{
    const int32_t early = 5 + (int32_t)tpi_roll(dice, 8);
    return tpi_one_in(dice, 2) ? early : early + 16;
}

/* The text round a lone byte. A run of one of these is valid as decimal, hexadecimal, base64, a
 * name or white space. */
static const uint8_t fillers[] = {'1', 'a', ' '};

uint32_t tpi_lone_bytes_size(const tpi_shape *shape)
{
    return shape->has_bytes ? (uint32_t)(TPI_COUNT_OF(fillers) + EDGE_ROUNDS) * (UINT8_MAX + 1) : 0;
}

void tpi_lone_bytes(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, uint32_t index,
                    size_t elements __attribute__((unused)))
{
    static const tpi_position_class edges[] = {TPI_AT_FIRST, TPI_AT_BLOCK_END, TPI_AT_BLOCK_START};
    const uint8_t byte = (uint8_t)index;
    const size_t round = index / (UINT8_MAX + 1);
    if (round < TPI_COUNT_OF(fillers)) {
        set_text_length(self, shape, dice, tpi_one_in(dice, 2));
        write_text(self, shape, dice, fillers[round], &byte, 1, pick_inner_start(dice));
        return;
    }
    const size_t edge = round - TPI_COUNT_OF(fillers);
    const tpi_position_class position =
        edge < 2 ? TPI_AT_LAST : edges[tpi_roll(dice, TPI_COUNT_OF(edges))];
    set_text_length(self, shape, dice, edge > 0);
    /* A digit is valid in more kinds of text than the other fillers. */
    write_text(self, shape, dice, fillers[0], &byte, 1, tpi_position_of(position, dice));
}

/* The edges of the ranges that UTF-8 allows for a sequence's first and second byte. */
static const uint8_t first_bytes[] = {0xc0, 0xc1, 0xc2, 0xdf, 0xe0, 0xe1, 0xec, 0xed,
                                      0xee, 0xef, 0xf0, 0xf1, 0xf3, 0xf4, 0xf5, 0xf8};
static const uint8_t second_bytes[] = {0x7f, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc0};

uint32_t tpi_sequences_size(const tpi_shape *shape)
{
    return shape->has_bytes ? SEQUENCE_ROUNDS *
                                  (uint32_t)(TPI_COUNT_OF(first_bytes) * TPI_COUNT_OF(second_bytes))
                            : 0;
}

/* Each round tries every first byte with every second byte. A sequence has the length that its
 * first byte announces, except that round 1 makes it a byte too short and round 2 a byte too
 * long. */
void tpi_sequences(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, uint32_t index,
                   size_t elements __attribute__((unused)))
{
    const uint8_t first = first_bytes[index % TPI_COUNT_OF(first_bytes)];
    const uint8_t later = tpi_one_in(dice, 2) ? 0x80 : 0xbf;
    const uint8_t bytes[] = {
        first, second_bytes[index / TPI_COUNT_OF(first_bytes) % TPI_COUNT_OF(second_bytes)], later,
        later, later};
    const size_t round = index / (TPI_COUNT_OF(first_bytes) * TPI_COUNT_OF(second_bytes));
    const unsigned whole = 2U + (first >= 0xe0) + (first >= 0xf0);
    const unsigned count = whole - (round == 1) + (round == 2);
    /* It may also lie round the end of the widest vector, or end the input. */
    const int32_t inner = pick_inner_start(dice);
    const int32_t across = TPI_WIDEST_VECTOR - 1 - (int32_t)tpi_roll(dice, 3);
    const int32_t starts[] = {inner, inner, across, -(int32_t)count};
    set_text_length(self, shape, dice, tpi_one_in(dice, 2));
    write_text(self, shape, dice, 'a', bytes, count, starts[tpi_roll(dice, TPI_COUNT_OF(starts))]);
}
