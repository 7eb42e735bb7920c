/* TPI_EXACT: inputs whose sums and dot products are exact in any order.
 *
 * Elements are multiples of one power of two, at most 2^level of it. A dot product of n of them is
 * then a multiple of one unit, at most n * 4^level of it, which the significand must hold. */
#include "corpus/fill.h"

enum {
    EDGE = 256,
    MOST_SCATTERED = 4096,
    /* Two bits a level are needed; the third leaves room for an operand with awkward bounds. */
    BITS_PER_LEVEL = 3,
};

/* The multiples `first` to `last` of 2^unit. */
typedef struct multiples {
    uint64_t first;
    uint64_t last;
    int unit;
} multiples;

/* An integer sum may end in a float. */
static int precision_of(tp_type type)
{
    return tpi_formats[tpi_is_float(type) ? type : TP_F32].fraction_bits + 1;
}

/* Of these magnitudes, the one with the fewest significant bits, as an odd multiple. */
static multiples simplest(tp_type type, tpi_magnitudes magnitudes)
{
    const int free_bits = tpi_bit_length((magnitudes.least - 1) ^ magnitudes.most) - 1;
    const int cleared = (int)tpi_min((uint64_t)free_bits, tpi_formats[type].fraction_bits);
    const tpi_scaled value = tpi_decode(type, magnitudes.most >> cleared << cleared);
    const int zeros = __builtin_ctzll(value.significand);
    const uint64_t odd = value.significand >> zeros;
    return (multiples){odd, odd, value.exponent + zeros};
}

/* Whole numbers where the magnitudes include some, and else as many multiples as the level allows.
 */
static multiples float_multiples(tp_type type, tpi_magnitudes magnitudes, int level)
{
    const int bias = tpi_bias(type);
    const uint64_t limit = UINT64_C(1) << level;
    const uint64_t top =
        tpi_max(tpi_power_of_two(type, level), magnitudes.least + tpi_binades(type, 1) - 1);
    const multiples anchor =
        simplest(type, (tpi_magnitudes){magnitudes.least, tpi_min(magnitudes.most, top)});
    for (int unit = anchor.unit - level; unit <= anchor.unit; unit++) {
        const multiples finer = {
            tpi_in_units(type, magnitudes.least, unit, TPI_UP),
            tpi_min(tpi_in_units(type, magnitudes.most, unit, TPI_DOWN), limit), unit};
        const int sum_exponent = 2 * (unit + level) + precision_of(type) - BITS_PER_LEVEL * level;
        if (finer.first < finer.last && 2 * unit >= 1 - bias && sum_exponent <= bias)
            return finer;
    }
    return anchor;
}

static uint64_t magnitude_of(tp_type type, uint64_t multiple, int unit)
{
    return tpi_is_float(type) ? tpi_encode(type, (tpi_scaled){multiple, unit}, TPI_DOWN) : multiple;
}

/* The first letter has the sign that reaches the greater magnitude. */
static void prepare_level(tpi_palette *palette, int level)
{
    const tp_type type = palette->type;
    const bool negative = palette->by_sign[1].most > palette->by_sign[0].most;
    const tpi_magnitudes magnitudes = {
        tpi_max(palette->by_sign[negative].least, tpi_max(palette->floor, 1)),
        palette->by_sign[negative].most};
    const uint64_t more = tpi_min(magnitudes.most - magnitudes.least, (UINT64_C(1) << level) - 1);
    const multiples chosen = tpi_is_float(type)
                                 ? float_multiples(type, magnitudes, level)
                                 : (multiples){magnitudes.least, magnitudes.least + more, 0};
    uint64_t multiple = chosen.first;
    for (size_t i = 0; i < TPI_LETTERS; i++) {
        /* Odd multiples change sign in one half of the letters and even ones in the other. */
        const uint64_t magnitude = magnitude_of(type, multiple, chosen.unit);
        const bool opposite =
            (i + i / (TPI_LETTERS / 2)) % 2 && magnitude <= palette->by_sign[!negative].most;
        palette->exact[level][i] = tpi_palette_signed(palette, negative != opposite, magnitude);
        multiple = multiple == chosen.last ? chosen.first : multiple + 1;
    }
}

void tpi_prepare_exact(tpi_palette *palette)
{
    for (int level = 0; level < TPI_EXACT_LEVELS; level++) {
        if (palette->reach.most)
            prepare_level(palette, level);
        for (size_t i = 0; !palette->reach.most && i < TPI_LETTERS; i++)
            palette->exact[level][i] = palette->plain;
    }
}

/* Negative if even the lowest level needs more bits than there are. */
static inline int unused_bits(const tpi_fill_request *request)
{
    return precision_of(request->palette->type) - tpi_bit_length(request->count - 1);
}

static inline void fill_dense(const tpi_fill_request *request, unsigned char *out, size_t first,
                              size_t length)
{
    const uint64_t unused = unused_bits(request) > 0 ? (uint64_t)unused_bits(request) : 0;
    const uint64_t level = tpi_min(unused / BITS_PER_LEVEL, TPI_EXACT_LEVELS - 1);
    tpi_fill_random(request->palette, (tpi_slice){out, first, length}, TPI_LOOP_LETTERS,
                    request->palette->exact[level], tpi_own_key(request));
}

/* Zeros, but for one element in each of at most `most` stretches. The places depend on the count
 * alone, so that they meet those of any other operand. */
static void fill_sparse(const tpi_fill_request *request, tpi_slice slice, size_t most)
{
    const tpi_palette *const palette = request->palette;
    const size_t stretch = request->count / most + 1;
    const size_t last = (slice.first + slice.length - 1) / stretch;
    const uint64_t key = tpi_own_key(request);
    tpi_put_constant(palette, slice, tpi_palette_at(palette, palette->order.zero));
    for (size_t i = slice.first / stretch; i <= last; i++)
        tpi_put(palette, slice, i * stretch + tpi_below(tpi_random(request->count, i), stretch),
                palette->exact[0][tpi_random(key, i) % TPI_LETTERS]);
}

/* With one magnitude, a dropped tail could cancel, so each edge has a single sign. */
static void fill_long(const tpi_fill_request *request, tpi_slice slice)
{
    const tpi_palette *const palette = request->palette;
    const size_t capacity = (size_t)1 << precision_of(palette->type);
    const size_t edge = tpi_min(EDGE, tpi_min(capacity, request->count) / 4);
    if (request->count > capacity && tpi_is_float(palette->type) && !palette->reach.least)
        fill_sparse(request, slice, tpi_min(capacity / 2, MOST_SCATTERED));
    else
        tpi_fill_tiled(fill_dense, request, slice.out, slice.first, slice.length);
    const tpi_slice edges[] = {tpi_part_of(palette, slice, 0, edge),
                               tpi_part_of(palette, slice, request->count - edge, request->count)};
    for (size_t i = 0; i < 2; i++)
        if (edges[i].length)
            tpi_put_constant(palette, edges[i], palette->exact[0][0]);
}

void tpi_fill_exact(const tpi_fill_request *request, unsigned char *out, size_t first,
                    size_t length)
{
    if (unused_bits(request) < BITS_PER_LEVEL)
        fill_long(request, (tpi_slice){out, first, length});
    else
        tpi_fill_tiled(fill_dense, request, out, first, length);
}
