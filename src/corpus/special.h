/* Picks one special value from a palette, by a random word. */
#ifndef TPI_CORPUS_SPECIAL_H
#define TPI_CORPUS_SPECIAL_H

#include "base/random.h"
#include "corpus/palette.h"

/* Half of the picks are from the front of the list: bounds, zeros, infinities and NaNs. */
static inline uint64_t tpi_random_special(const tpi_palette *palette, uint64_t word)
{
    const uint64_t foremost = 16;
    const uint64_t limit = foremost | -(word >> 16 & 1);
    return palette->specials[tpi_below(word, tpi_min(palette->special_count, limit))];
}

/* A power of two, or the value on either side of it. */
static inline uint64_t tpi_random_power(const tpi_palette *palette, uint64_t word)
{
    const uint64_t fraction_bits = tpi_formats[palette->type].fraction_bits;
    const tpi_powers *const powers = &palette->powers[word & 1];
    const uint64_t number = powers->first + tpi_below(word, powers->count);
    const uint64_t shift = fraction_bits ? tpi_min(number, fraction_bits) : number;
    const uint64_t neighbour =
        ((number - shift + 1) << shift) + ((word >> 1 & UINT8_MAX) * 3 >> 8) - 1;
    const uint64_t magnitude =
        tpi_clamp(neighbour, powers->magnitudes.least, powers->magnitudes.most);
    const uint64_t minus = -(uint64_t)powers->negative;
    return fraction_bits ? magnitude | (minus & palette->order.zero) : (magnitude ^ minus) - minus;
}

#endif
