/* Picks a domain's specials from those of its type, and finds its powers of two. */
#include "corpus/palette.h"

/* Halfway between the bounds in value, rounded towards 0. */
static uint64_t midpoint(const tpi_palette *palette)
{
    const tp_type type = palette->type;
    const tpi_order order = palette->order;
    if (!tpi_is_float(type))
        return palette->low + (palette->high - palette->low) / 2;
    const int extra_bits = 8;
    const int unit = tpi_decode(type, palette->reach.most).exponent - extra_bits;
    const uint64_t ends[] = {palette->low, palette->high};
    int64_t sum = 0;
    for (int i = 0; i < 2; i++) {
        const int64_t units =
            (int64_t)tpi_in_units(type, tpi_rank_magnitude(order, ends[i]), unit, TPI_DOWN);
        sum += ends[i] < order.zero ? -units : units;
    }
    const tpi_scaled half = {(uint64_t)(sum < 0 ? -sum : sum), unit - 1};
    return tpi_signed_rank(order, sum < 0, tpi_encode(type, half, TPI_DOWN));
}

static inline bool is_among(const uint64_t own[TPI_OWN_SPECIALS], uint64_t bits)
{
    bool found = false;
#pragma GCC unroll 8
    for (size_t i = 0; i < TPI_OWN_SPECIALS; i++)
        found |= own[i] == bits;
    return found;
}

/* Fills the unused places with the low bound, and returns how many there are before them. */
static size_t find_own_specials(const tpi_palette *palette, uint64_t own[TPI_OWN_SPECIALS])
{
    const uint64_t step = palette->low != palette->high;
    const uint64_t ranks[] = {palette->high, midpoint(palette), palette->low + step,
                              palette->high - step};
    size_t count = 1;
    for (size_t i = 0; i < TPI_OWN_SPECIALS; i++)
        own[i] = tpi_palette_at(palette, palette->low);
    for (size_t i = 0; i < TPI_OWN_SPECIALS - 1; i++) {
        const uint64_t bits = tpi_palette_at(palette, ranks[i]);
        const uint64_t magnitude = bits & palette->order.reversed;
        if ((!magnitude || magnitude >= palette->floor) && !is_among(own, bits))
            own[count++] = bits;
    }
    return count;
}

static void fill_ring(tpi_palette *palette)
{
    const size_t size = tpi_size_of(palette->type);
    const size_t period = TPI_SPECIAL_PERIOD * size;
    const size_t count = tpi_min(palette->special_count, TPI_SPECIAL_PERIOD);
    /* Each store spills into the elements that follow, which are written later. */
    for (size_t i = 0; i < count; i++)
        memcpy(palette->ring + i * size, &palette->specials[i], sizeof(uint64_t));
    for (size_t filled = count * size; filled < period; filled *= 2)
        memcpy(palette->ring + filled, palette->ring, filled);
    memcpy(palette->ring + period, palette->ring, period);
}

void tpi_prepare_specials(tpi_palette *palette)
{
    const tpi_catalogue *const catalogue = tpi_catalogue_of(palette->type);
    const tpi_order order = palette->order;
    const uint64_t low = palette->low;
    const uint64_t span = palette->high - low;
    const uint64_t tiny = tpi_excess(palette->floor, 1);
    const uint64_t beyond = palette->non_finite ? tpi_infinity_bits(palette->type) : UINT64_MAX;
    uint64_t own[TPI_OWN_SPECIALS];
    size_t count = find_own_specials(palette, own);
    memcpy(palette->specials, own, sizeof own);
    for (size_t i = 0, end = catalogue->special_count; i < end; i++) {
        const uint64_t bits = catalogue->specials[i];
        const uint64_t magnitude = bits & order.reversed;
        if (tpi_rank_of(order, bits) - low <= span ? magnitude - 1 >= tiny && !is_among(own, bits)
                                                   : magnitude >= beyond)
            palette->specials[count++] = bits;
    }
    palette->special_count = count;
    fill_ring(palette);
}

static uint64_t power_number(int fraction_bits, uint64_t magnitude)
{
    if (fraction_bits && magnitude >> fraction_bits)
        return (magnitude >> fraction_bits) + (uint64_t)fraction_bits - 1;
    return (uint64_t)tpi_bit_length(magnitude | 1) - 1;
}

void tpi_prepare_powers(tpi_palette *palette)
{
    const int fraction_bits = tpi_formats[palette->type].fraction_bits;
    const bool fallback = palette->by_sign[1].most || !tpi_has_magnitudes(palette->by_sign[0]);
    for (size_t i = 0; i < 2; i++) {
        const bool negative = palette->by_sign[i].most ? i : fallback;
        const tpi_magnitudes magnitudes = {
            tpi_max(palette->by_sign[negative].least, palette->floor),
            palette->by_sign[negative].most};
        const uint64_t first = power_number(fraction_bits, magnitudes.least);
        palette->powers[i] = (tpi_powers){
            first, power_number(fraction_bits, magnitudes.most) - first + 1, magnitudes, negative};
    }
}
