/* The patterns that keep values close together, or drive a sum of them to its limit. */
#include "corpus/fill.h"

enum {
    /* Noise has up to this many bits, unless it is one bit anywhere. */
    NOISE_BITS = 6,
    /* A bit for each element holds one period of signs. */
    LONGEST_PERIOD = 64,
};

/* The value `distance` ranks inwards from the least or the greatest one. */
static uint64_t inside(const tpi_palette *palette, bool least, uint64_t distance)
{
    const uint64_t end = least ? palette->low : palette->high;
    const uint64_t steps = tpi_min(distance, palette->high - palette->low);
    const uint64_t rank = least ? end + steps : end - steps;
    const bool is_too_small = tpi_rank_magnitude(palette->order, rank) < palette->floor;
    return tpi_bits_of(palette->order, is_too_small ? end : rank);
}

void tpi_fill_near_extreme(const tpi_fill_request *request, unsigned char *out, size_t first,
                           size_t length)
{
    const tpi_palette *const palette = request->palette;
    const uint64_t style = tpi_shared_key(request);
    const uint64_t key = tpi_own_key(request);
    const bool is_one_bit = style & 1;
    const bool has_both_ends = (style >> 1 & 3) == 0;
    const bool least = request->recipe->phase >> request->recipe->operand % 8 & 1;
    const uint64_t bits = (uint64_t)tpi_bit_length((palette->high - palette->low) | 1);
    const uint64_t noise = UINT64_C(2) << tpi_below(style, NOISE_BITS);
    uint64_t letters[TPI_LETTERS];
    for (unsigned i = 0; i < TPI_LETTERS; i++) {
        const uint64_t word = tpi_random(key, i);
        const uint64_t distance = is_one_bit ? UINT64_C(1) << tpi_below(word, bits) : word % noise;
        letters[i] = inside(palette, has_both_ends ? i % 2 : least, i ? distance : 0);
    }
    tpi_fill_random(palette, (tpi_slice){out, first, length}, TPI_LOOP_LETTERS, letters, key);
}

void tpi_fill_near_constant(const tpi_fill_request *request, unsigned char *out, size_t first,
                            size_t length)
{
    const tpi_palette *const palette = request->palette;
    const tpi_range *const near = &palette->near;
    const uint64_t word = tpi_shared_key(request);
    /* An ordinary value, and then as many above it as lie on its side of any gap. */
    const uint64_t width = tpi_min((UINT64_C(2) << word % NOISE_BITS) - 1, near->last);
    const uint64_t offset = tpi_below(word, near->last - width);
    tpi_range range = {
        .order = palette->order, .start = tpi_range_rank(near, offset), .last = width};
    while (tpi_range_rank(near, offset + range.last) != range.start + range.last)
        range.last /= 2;
    tpi_fill_random(palette, (tpi_slice){out, first, length}, TPI_LOOP_RANGE, &range,
                    tpi_own_key(request));
}

/* One direction of a block: bit i is set if element i of each period is negative. */
typedef struct signs {
    uint64_t negative;
    unsigned period;
} signs;

typedef enum basis {
    COSINE,
    WALSH,
    TAPS,
    BASIS_COUNT,
} basis;

/* Whether cos((2 i + 1) k pi / (2 size)), as in a DCT, is negative. */
static bool cosine_is_negative(unsigned i, unsigned k, unsigned size)
{
    return ((2 * i + 1) * k + size) % (4 * size) > 2 * size;
}

/* An interpolation filter has two positive taps in the middle, and signs that alternate outwards.
 * One with an odd number of taps has three. */
static bool tap_is_negative(unsigned i, unsigned taps)
{
    const unsigned from_end = (unsigned)tpi_min(i, taps - 1 - i);
    return from_end + 1 < taps / 2 && (taps / 2 - from_end) % 2 == 0;
}

/* `size` is the block's own, if that is known and fits. */
static signs signs_of(basis kind, size_t size, uint64_t shared, uint64_t own)
{
    static const uint8_t tap_counts[] = {4, 5, 6, 6, 7, 8, 8, 12};
    signs self = {.period = kind == TAPS ? tap_counts[shared % TPI_COUNT_OF(tap_counts)]
                            : size && size <= LONGEST_PERIOD ? (unsigned)size
                                                             : 4U << shared % 4};
    const unsigned k = (unsigned)tpi_below(own, self.period);
    for (unsigned i = 0; i < self.period; i++) {
        const bool negative = kind == COSINE  ? cosine_is_negative(i, k, self.period)
                              : kind == WALSH ? __builtin_parity(i & k)
                                              : tap_is_negative(i, self.period);
        self.negative |= (uint64_t)negative << i;
    }
    return self;
}

/* A plane's own width. An array is taken for a square block if it can be one, and else for a row.
 */
static size_t row_length(const tpi_fill_request *request)
{
    if (request->recipe->width)
        return request->recipe->width;
    for (size_t side = 4; side <= LONGEST_PERIOD; side *= 2)
        if (side * side == request->count && tpi_shared_key(request) >> 16 & 3)
            return side;
    return request->count;
}

void tpi_fill_signs(const tpi_fill_request *request, unsigned char *out, size_t first,
                    size_t length)
{
    const tpi_palette *const palette = request->palette;
    const uint64_t word = tpi_shared_key(request);
    const basis kind = (basis)tpi_below(word, BASIS_COUNT);
    const size_t width = row_length(request);
    const signs across = signs_of(kind, width, word, tpi_random(word, 0));
    const signs down = signs_of(kind, request->count / width, word, tpi_random(word, 1));
    const bool inverted = tpi_own_key(request) & 1;
    const uint64_t ends[] = {inside(palette, inverted, 0), inside(palette, !inverted, 0)};
    for (size_t done = 0, row = first / width, column = first % width; done < length;
         row++, column = 0) {
        const size_t piece = tpi_min(length - done, width - column);
        const uint64_t negative = across.negative ^ -(down.negative >> row % down.period & 1);
        for (size_t i = 0, at = column % across.period; i < piece && i < across.period; i++) {
            tpi_store(palette->type, out, done + i, ends[negative >> at & 1]);
            at = at + 1 == across.period ? 0 : at + 1;
        }
        tpi_repeat(out + (done << palette->size_class),
                   (size_t)across.period << palette->size_class, piece << palette->size_class);
        done += piece;
    }
}
