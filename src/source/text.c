/* The stages that put a few bytes into plain text. A parser or a validator rejects nearly any
 * random input at its first few bytes, so random inputs do not test the rest of it. */
#include "source/text.h"

enum {
    SEQUENCE_ROUNDS = 6
};

/* Fills every array with `filler`, and writes `count` bytes into it at one place. The length is two
 * of the widest vectors, with or without a tail. */
static void write_text(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, uint8_t filler,
                       const uint8_t *bytes, unsigned count)
{
    if (shape->axis_count)
        tpi_set_length(
            self, shape, dice, 0,
            tpi_length_number(&shape->axes[0], 2 * TPI_WIDEST_VECTOR + tpi_roll(dice, 2) * 12));
    tpi_vary_layout(self, shape, dice);
    self->pattern = TPI_PLAIN;
    tpi_add_edit(self, (tpi_edit){filler, 0, TPI_TO_THE_END, TPI_EVERY_ARRAY, TPI_EDIT_BITS});
    const int32_t early = 5 + (int32_t)tpi_roll(dice, 8);
    const int32_t later = 21 + (int32_t)tpi_roll(dice, 8);
    const int32_t across = TPI_WIDEST_VECTOR - 1 - (int32_t)tpi_roll(dice, 3);
    /* Inside the first or second 16 bytes. A sequence may also lie round the end of the widest
     * vector, or end the input. */
    const int32_t starts[] = {early, later, across, -(int32_t)count};
    const int32_t start = starts[tpi_roll(dice, count > 1 ? TPI_COUNT_OF(starts) : 2)];
    for (unsigned i = 0; i < count; i++)
        tpi_mark(self, TPI_EVERY_ARRAY, start + (int32_t)i, TPI_EDIT_BITS, bytes[i]);
}

/* The text round a lone byte. A run of one of these is valid as decimal, hexadecimal, base64, a
 * name or white space. */
static const uint8_t fillers[] = {'1', 'a', ' '};

uint32_t tpi_lone_bytes_size(const tpi_shape *shape)
{
    return shape->has_bytes ? (uint32_t)TPI_COUNT_OF(fillers) * (UINT8_MAX + 1) : 0;
}

void tpi_lone_bytes(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, uint32_t index,
                    size_t elements __attribute__((unused)))
{
    write_text(self, shape, dice, fillers[index / (UINT8_MAX + 1)], &(uint8_t){(uint8_t)index}, 1);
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
    write_text(self, shape, dice, 'a', bytes, whole - (round == 1) + (round == 2));
}
