/* The patterns that mix values of several kinds. */
#include "corpus/fill.h"
#include "corpus/special.h"

enum {
    ROUND_BLOCK = 128,
    RUN_BLOCK = 509,
    RUN_LENGTH_BITS = 8,
    POWER_STRETCH_BITS = 4,
};

typedef uint64_t picker(const tpi_palette *palette, uint64_t word);

static inline tpi_slice slice_of(void *out, size_t first, size_t length)
{
    return (tpi_slice){out, first, length};
}

/* Replaces one element in each stretch of 2^stretch_bits. */
__attribute__((always_inline)) static inline void sprinkle(const tpi_palette *palette,
                                                           tpi_slice slice, unsigned stretch_bits,
                                                           picker *pick, uint64_t key)
{
    const size_t last = (slice.first + slice.length - 1) >> stretch_bits;
    for (size_t stretch = slice.first >> stretch_bits; stretch <= last; stretch++) {
        const uint64_t word = tpi_random(key, stretch);
        const size_t place = (word >> 20) & (((size_t)1 << stretch_bits) - 1);
        const size_t index = (stretch << stretch_bits) + place;
        if (index - slice.first < slice.length)
            tpi_put(palette, slice, index, pick(palette, word));
    }
}

static void fill_specials(const tpi_fill_request *request, unsigned char *out, size_t first,
                          size_t length)
{
    const tpi_palette *const palette = request->palette;
    const tpi_slice slice = slice_of(out, first, length);
    const uint64_t key = tpi_own_key(request);
    const unsigned bits = 2 * (unsigned)(request->recipe->phase % TPI_SPECIAL_DENSITIES);
    const tpi_table table = {palette->specials, palette->special_count};
    if (bits) {
        tpi_fill_from(request, slice, &palette->ordinary);
        sprinkle(palette, slice, bits, tpi_random_special, key);
    } else {
        tpi_fill_random(palette, slice, TPI_LOOP_TABLE, &table, key);
    }
    sprinkle(palette, slice, bits + POWER_STRETCH_BITS, tpi_random_power, ~key);
}

void tpi_fill_specials(const tpi_fill_request *request, unsigned char *out, size_t first,
                       size_t length)
{
    tpi_fill_tiled(fill_specials, request, out, first, length);
}

/* Decimals, values with one to four significant bits, whole numbers or halves. */
static void put_round(const tpi_palette *palette, tpi_slice slice, uint64_t word)
{
    enum {
        DECIMALS,
        SHORT,
        WHOLE,
        HALVES,
        STYLES,
    };
    const tp_type type = palette->type;
    const int fraction_bits = tpi_formats[type].fraction_bits;
    const uint64_t style = tpi_below(word, STYLES);
    tpi_trim trim = {&palette->round, palette->low, palette->high, 0, fraction_bits, fraction_bits};
    if (style == DECIMALS) {
        tpi_fill_random(palette, slice, TPI_LOOP_TABLE, &palette->decimals, word);
        return;
    }
    if (style == SHORT) {
        const int bits = fraction_bits ? fraction_bits : tpi_bit_length(palette->near.last >> 1);
        trim.range = &palette->near;
        trim.cleared = INT16_MAX;
        trim.most_cleared = (int)tpi_excess((uint64_t)bits, word % 4 + 1);
    } else if (fraction_bits) {
        trim.cleared = tpi_bias(type) + fraction_bits - (style == HALVES);
    }
    tpi_fill_random(palette, slice, TPI_LOOP_TRIM, &trim, word);
}

static void fill_round(const tpi_fill_request *request, unsigned char *out, size_t first,
                       size_t length)
{
    const tpi_palette *const palette = request->palette;
    const tpi_slice slice = slice_of(out, first, length);
    const uint64_t key = tpi_own_key(request);
    for (size_t block = first / ROUND_BLOCK; block * ROUND_BLOCK < first + length; block++)
        put_round(palette,
                  tpi_part_of(palette, slice, block * ROUND_BLOCK, (block + 1) * ROUND_BLOCK),
                  tpi_random(~key, block));
    sprinkle(palette, slice, POWER_STRETCH_BITS, tpi_random_power, key);
}

void tpi_fill_round(const tpi_fill_request *request, unsigned char *out, size_t first,
                    size_t length)
{
    tpi_fill_tiled(fill_round, request, out, first, length);
}

static void fill_extremes_mixed(const tpi_fill_request *request, unsigned char *out, size_t first,
                                size_t length)
{
    const unsigned block_sizes = 7;
    const tpi_palette *const palette = request->palette;
    const uint64_t key = tpi_own_key(request);
    const uint64_t low = tpi_bits_of(palette->order, palette->low);
    const uint64_t high = tpi_bits_of(palette->order, palette->high);
    const tpi_few ends = {{low, low, high, high}};
    /* Operands alternate in step or in opposition, which drives a dot product furthest. */
    const uint64_t style = tpi_below(tpi_shared_key(request), 2 * (uint64_t)block_sizes);
    if (style >= block_sizes) {
        tpi_fill_random(palette, (tpi_slice){out, first, length}, TPI_LOOP_FEW, &ends, key);
        return;
    }
    const uint64_t half = UINT64_C(1) << (palette->size_class == 3 ? 63 : 31);
    const uint64_t step = half >> style;
    palette->loops->named[TPI_LOOP_FEW_RAMP](out, length, &ends, (key & half) + first * step, step);
}

void tpi_fill_extremes_mixed(const tpi_fill_request *request, unsigned char *out, size_t first,
                             size_t length)
{
    tpi_fill_tiled(fill_extremes_mixed, request, out, first, length);
}

typedef enum letter_style {
    SMALL_LETTERS,
    SPECIAL_LETTERS,
    ORDINARY_LETTERS,
    ADJACENT_LETTERS,
    LETTER_STYLES,
} letter_style;

/* Value number `number` of the alphabet that a random word stands for. */
__attribute__((always_inline)) static inline uint64_t
letter(const tpi_palette *palette, letter_style style, uint64_t word, unsigned number)
{
    const tpi_range *const near = &palette->near;
    const uint64_t own = word << (12 * number + 2) | word >> (62 - 12 * number);
    if (style == SMALL_LETTERS)
        return palette->exact[TPI_EXACT_LEVELS - 1][(word + number) % TPI_LETTERS];
    if (style == SPECIAL_LETTERS)
        return tpi_random_special(palette, own);
    const uint64_t offset = style == ORDINARY_LETTERS
                                ? tpi_below(own, near->last | 1)
                                : tpi_below(word << 2, tpi_excess(near->last, 2)) + number;
    return tpi_bits_of(palette->order, tpi_range_rank(near, tpi_min(offset, near->last)));
}

/* The third and the fourth letter may each repeat an earlier one. */
__attribute__((always_inline)) static inline void
spell(const tpi_palette *palette, letter_style style, uint64_t word, tpi_few *letters)
{
    const unsigned numbers[] = {0, 1, word >> 3 & 2, 1 + (word >> 4 & 2)};
#pragma GCC unroll 4
    for (size_t i = 0; i < TPI_FEW; i++)
        letters->values[i] = letter(palette, style, word, numbers[i]);
}

/* Operands share their letters, so that they also tie with each other. */
static inline void fill_alphabet(const tpi_fill_request *request, unsigned char *out, size_t first,
                                 size_t length)
{
    const tpi_palette *const palette = request->palette;
    const uint64_t word = tpi_shared_key(request);
    tpi_few letters;
    spell(palette, (letter_style)tpi_below(word, LETTER_STYLES), word, &letters);
    tpi_fill_random(palette, (tpi_slice){out, first, length}, TPI_LOOP_FEW, &letters,
                    tpi_own_key(request));
}

void tpi_fill_alphabet(const tpi_fill_request *request, unsigned char *out, size_t first,
                       size_t length)
{
    tpi_fill_tiled(fill_alphabet, request, out, first, length);
}

/* No run crosses the end of a block, so a slice need only look back to its block's start. */
static void fill_runs(const tpi_fill_request *request, unsigned char *out, size_t first,
                      size_t length)
{
    const tpi_palette *const palette = request->palette;
    const tpi_slice slice = slice_of(out, first, length);
    const uint64_t key = tpi_own_key(request);
    const letter_style style = key & 1 ? SPECIAL_LETTERS : ORDINARY_LETTERS;
    size_t start = first - first % RUN_BLOCK;
    size_t block_end = start + RUN_BLOCK;
    while (start < first + length) {
        const uint64_t word = tpi_random(key, start);
        const size_t run = 1 + ((word >> 24 & UINT8_MAX) >> (word >> 32) % RUN_LENGTH_BITS);
        const size_t end = tpi_min(start + run, block_end);
        if (end > first)
            tpi_put_constant(palette, tpi_part_of(palette, slice, start, end),
                             letter(palette, style, word, 0));
        start = end;
        block_end += end == block_end ? RUN_BLOCK : 0;
    }
}

void tpi_fill_runs(const tpi_fill_request *request, unsigned char *out, size_t first, size_t length)
{
    tpi_fill_tiled(fill_runs, request, out, first, length);
}

/* A domain with one sign has only its two ends to set against each other. */
static inline uint64_t large_term(const tpi_palette *palette, uint64_t word, bool negative)
{
    if (!palette->large)
        return tpi_bits_of(palette->order, negative ? palette->low : palette->high);
    const uint64_t slack =
        tpi_is_float(palette->type)
            ? tpi_min(tpi_binades(palette->type, 1), palette->large - tpi_max(palette->floor, 1))
            : palette->large / 2;
    return tpi_palette_signed(palette, negative, palette->large - tpi_below(word, slack));
}

/* Each stretch of the front half has two large terms, and the back half has their mirror images.
 * Operands share the places and take different rows of signs, so that the four terms cancel both
 * in a sum and in a dot product. */
static void put_large_terms(const tpi_fill_request *request, tpi_slice slice, bool in_back)
{
    const size_t half = request->count / 2;
    const size_t from = in_back ? request->count - slice.first - slice.length : slice.first;
    const size_t end = tpi_min(from + slice.length, half);
    const int stretch_bits = tpi_bit_length(half) / 2 + 2;
    const unsigned row = half == 1 ? 2 : request->recipe->operand % 3 + 1;
    const uint64_t key = tpi_shared_key(request);
    for (size_t start = from >> stretch_bits << stretch_bits; start < end;
         start += (size_t)1 << stretch_bits) {
        const uint64_t word = tpi_random(key, start);
        const size_t room = tpi_min((size_t)1 << stretch_bits, half - start);
        const size_t distance = room > 1 ? 1 + tpi_below(word << 16, room - 1) : 0;
        const size_t place = start + tpi_below(word << 32, room - distance);
        if (!distance && half > 1)
            return;
        const uint64_t terms[] = {large_term(request->palette, word, false),
                                  large_term(request->palette, word, true)};
        for (unsigned second = 0; second <= (distance != 0); second++) {
            const size_t index = place + second * distance;
            const bool negative = __builtin_parityll((row & (2U * in_back + second)) ^ (word & 1));
            tpi_put(request->palette, slice, in_back ? request->count - 1 - index : index,
                    terms[negative]);
        }
    }
}

void tpi_fill_cancelling(const tpi_fill_request *request, unsigned char *out, size_t first,
                         size_t length)
{
    const tpi_slice slice = slice_of(out, first, length);
    tpi_fill_from(request, slice, &request->palette->small);
    put_large_terms(request, slice, false);
    put_large_terms(request, slice, true);
}
