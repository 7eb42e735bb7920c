/* Finite numbers with 128-bit significands, in integer arithmetic that no floating-point mode
 * can change. */
#ifndef TPI_COMPARE_WIDE_H
#define TPI_COMPARE_WIDE_H

#include "base/element.h"

__extension__ typedef unsigned __int128 tpi_u128;

enum {
    TPI_WIDE_TOP = 127,
    TPI_WIDE_ZERO_EXPONENT = -(1 << 20),
};

/* significand * 2^(exponent - TPI_WIDE_TOP). Unless the value is 0, the top bit is set. */
typedef struct tpi_wide {
    tpi_u128 significand;
    int exponent;
    bool negative;
} tpi_wide;

static inline uint64_t tpi_double_bits(double value)
{
    return tpi_load(TP_F64, &value, 0);
}

static inline int tpi_exponent_bias(tp_type type)
{
    return (int)(tpi_infinity_bits(type) >> tpi_formats[type].fraction_bits) / 2;
}

/* integer * 2^scale */
static inline tpi_wide tpi_wide_scaled(bool negative, tpi_u128 integer, int scale)
{
    if (!integer)
        return (tpi_wide){0, TPI_WIDE_ZERO_EXPONENT, negative};
    const uint64_t high = (uint64_t)(integer >> 64);
    const int shift = high ? __builtin_clzll(high) : 64 + __builtin_clzll((uint64_t)integer);
    return (tpi_wide){integer << shift, scale + TPI_WIDE_TOP - shift, negative};
}

/* An infinity decodes as the power of two after the largest finite value. */
static inline tpi_wide tpi_wide_of(tp_type type, uint64_t bits)
{
    const bool negative = tpi_formats[type].is_signed && (bits & tpi_sign_bit(type));
    if (!tpi_is_float(type))
        return tpi_wide_scaled(negative, negative ? -bits & tpi_all_bits(type) : bits, 0);

    const int fraction_bits = tpi_formats[type].fraction_bits;
    const uint64_t magnitude = tpi_magnitude_bits(type, bits);
    const uint64_t field = magnitude >> fraction_bits;
    const uint64_t doublings = field ? field - 1 : 0;
    return tpi_wide_scaled(negative, magnitude - (doublings << fraction_bits),
                           (int)doublings + 1 - tpi_exponent_bias(type) - fraction_bits);
}

/* |a| <= |b| */
static inline bool tpi_wide_at_most(tpi_wide a, tpi_wide b)
{
    return a.exponent != b.exponent ? a.exponent < b.exponent : a.significand <= b.significand;
}

/* |a - b| rounded up to at least 126 bits, for operands of at most 113. Against a bound of fewer
 * than 126 bits it therefore compares as the exact difference does. */
static inline tpi_wide tpi_wide_difference(tpi_wide a, tpi_wide b)
{
    const bool ascending = tpi_wide_at_most(a, b);
    const tpi_wide large = ascending ? b : a;
    const tpi_wide small = ascending ? a : b;
    const int shift = large.exponent - small.exponent + 1;
    const tpi_u128 kept = shift > TPI_WIDE_TOP ? 0 : small.significand >> shift;
    const bool inexact = (kept ? kept << shift : 0) != small.significand;
    const tpi_u128 half = large.significand >> 1;
    return tpi_wide_scaled(false, a.negative == b.negative ? half - kept : half + kept + inexact,
                           large.exponent + 1 - TPI_WIDE_TOP);
}

/* |a * factor| for a factor of at most 64 bits, cut to 127 bits. */
static inline tpi_wide tpi_wide_product(tpi_wide a, tpi_wide factor)
{
    const tpi_u128 multiplier = factor.significand >> 64;
    const tpi_u128 high = (a.significand >> 64) * multiplier;
    const tpi_u128 low = (uint64_t)a.significand * multiplier;
    return tpi_wide_scaled(false, high + (low >> 64),
                           a.exponent + factor.exponent + 1 - TPI_WIDE_TOP);
}

#endif
