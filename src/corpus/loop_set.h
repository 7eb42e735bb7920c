/* Builds the table LOOP_SET from one instruction set's primitives:
 *
 * multiply_halves(a, b)     the 64-bit products of the low halves of 64-bit lanes
 * multiply_high(a, b)       the high halves of the products of 16-bit lanes
 * narrow_8, narrow_16       the low bits of 32-bit lanes, packed at the vector's start
 * store_part(out, v, size)  the first `size` bytes
 * gather_N(table, index)    the low N bits of table[index]
 * load_alphabet_N, pick_N   the same for a table of TPI_LETTERS, held as an `alphabet`
 * leave_vectors()           leaves the upper halves of the registers clean at any -O level */

#define COUNTER_ADVANCE (uint32_t)(TPI_STREAM_STEP * (VECTOR_BYTES / 4))
#define narrow_32(vector) (vector)
#define narrow_64(vector) (vector)

INLINE u32s lane_numbers_32(void)
{
    static const uint32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    u32s vector;
    memcpy(&vector, numbers, sizeof vector);
    return vector;
}

INLINE u64s lane_numbers_64(void)
{
    return (u64s)lane_numbers_32() >> 33;
}

INLINE u32s first_counters(uint64_t start)
{
    return (uint32_t)start + lane_numbers_32() * TPI_STREAM_STEP;
}

/* Two rounds of multiply and xorshift. The salt between them keeps one stream from being another
 * at an offset. */
INLINE u32s scramble(u32s counter, uint64_t salt)
{
    u32s word = (counter ^ counter >> 16) * UINT32_C(0x21f0aaad);
    word = (word ^ word >> 15 ^ (uint32_t)salt) * UINT32_C(0x735a2d97);
    return word ^ word >> 15;
}

/* The high half of word * (last + 1): maps words evenly and in order to 0..last. A narrow
 * element needs only the word's top bits. */
INLINE u32s scale_16(u32s word, u32s last)
{
    return (word >> 16) * (last + 1) >> 16;
}
#define scale_8 scale_16

INLINE u32s scale_32(u32s word, u32s last)
{
    const u64s odd_word = (u64s)word >> 32;
    const u64s even = multiply_halves((u64s)word, (u64s)last) + ((u64s)word & UINT32_MAX);
    const u64s odd = multiply_halves(odd_word, (u64s)last >> 32) + odd_word;
    return (u32s)(even >> 32 | (odd & ~(uint64_t)UINT32_MAX));
}

INLINE u64s scale_64(u64s word, u64s last)
{
    const u64s high = word >> 32;
    const u64s bottom = multiply_halves(word, last) + (word & UINT32_MAX);
    const u64s middle = multiply_halves(high, last) + high + (bottom >> 32);
    const u64s cross = multiply_halves(word, last >> 32) + (middle & UINT32_MAX);
    return multiply_halves(high, last >> 32) + (middle >> 32) + (cross >> 32);
}

INLINE void store_bytes(unsigned char *out, u32s vector, size_t size, bool is_constant_size)
{
    if (is_constant_size)
        memcpy(out, &vector, size);
    else
        store_part(out, vector, size);
}

INLINE u32s map_masked(const tpi_masked *masked, u32s input)
{
    return (u32s)((((u64s)input & masked->mask) + masked->base) ^ masked->flip);
}

/* Each byte takes 16 bits, so that no value is much likelier than another. */
INLINE u32s map_interval(const tpi_interval *interval, u32s input, size_t size)
{
    const u16s count = (u16s){0} + interval->count;
    const u16s even = multiply_high((u16s)input, count);
    if (size == 2)
        return (u32s)(even + interval->first);
    const u16s odd = multiply_high((u16s)scramble(input, 0), count);
    return (u32s)((u8s)(even | odd << 8) + (uint8_t)interval->first);
}

/* Stores `value`, an expression of the vector `counter`, for `size` bytes. */
#define STORE_PACKED(size, value)                                               \
    do {                                                                        \
        unsigned char *at = out;                                                \
        size_t left = (size);                                                   \
        for (; left > VECTOR_BYTES; left -= VECTOR_BYTES, at += VECTOR_BYTES) { \
            store_bytes(at, value, VECTOR_BYTES, true);                         \
            counter += COUNTER_ADVANCE;                                         \
        }                                                                       \
        store_part(at, value, left);                                            \
        leave_vectors();                                                        \
    } while (0)

INLINE void store_repeated(unsigned char *out, size_t size, uint64_t bits)
{
    const u32s vector = (u32s)((u64s){0} + bits);
    for (; size > VECTOR_BYTES; size -= VECTOR_BYTES, out += VECTOR_BYTES)
        store_bytes(out, vector, VECTOR_BYTES, true);
    store_part(out, vector, size);
    leave_vectors();
}

#define ELEMENT_BITS 8
#include "corpus/loop_lanes.h"
#define ELEMENT_BITS 16
#include "corpus/loop_lanes.h"
#define ELEMENT_BITS 32
#include "corpus/loop_lanes.h"
#define ELEMENT_BITS 64
#include "corpus/loop_lanes.h"

#define LOOPS_OF(bits)                                                              \
    {                                                                               \
        {                                                                           \
            [TPI_LOOP_MASKED] = masked_##bits,                                      \
            [TPI_LOOP_INTERVAL] = (bits) <= 16 ? interval_##bits : NULL,            \
            [TPI_LOOP_RANGE] = range_##bits, [TPI_LOOP_GRID] = grid_##bits,         \
            [TPI_LOOP_SPREAD] = spread_##bits, [TPI_LOOP_TRIM] = trim_##bits,       \
            [TPI_LOOP_TABLE] = table_##bits, [TPI_LOOP_LETTERS] = letters_##bits,   \
            [TPI_LOOP_FEW] = few_##bits, [TPI_LOOP_RANGE_RAMP] = range_ramp_##bits, \
            [TPI_LOOP_FEW_RAMP] = few_ramp_##bits, [TPI_LOOP_RAMP] = ramp_##bits,   \
            [TPI_LOOP_CONSTANT] = constant_##bits,                                  \
        }                                                                           \
    }

const tpi_loops LOOP_SET[TPI_SIZE_CLASSES] = {LOOPS_OF(8), LOOPS_OF(16), LOOPS_OF(32),
                                              LOOPS_OF(64)};
