/* Integer arithmetic on encodings, so that no floating-point mode can change a generated value. */
#ifndef TPI_CORPUS_RANK_H
#define TPI_CORPUS_RANK_H

#include "base/arithmetic.h"
#include "base/element.h"

/* A rank numbers a type's encodings in rising order of value. -0 comes just before +0, and the
 * infinities and NaNs lie at both ends, where they are neighbours modulo the number of ranks. */
typedef struct tpi_order {
    uint64_t zero;     /* the rank of +0 */
    uint64_t reversed; /* the bits that count downwards in a negative value */
} tpi_order;

static inline tpi_order tpi_order_of(tp_type type)
{
    const uint64_t sign = tpi_sign_bit(type);
    return (tpi_order){tpi_formats[type].is_signed ? sign : 0, tpi_is_float(type) ? sign - 1 : 0};
}

static inline uint64_t tpi_rank_of(tpi_order order, uint64_t bits)
{
    return bits ^ order.zero ^ (bits & order.zero ? order.reversed : 0);
}

static inline uint64_t tpi_bits_of(tpi_order order, uint64_t rank)
{
    return rank ^ order.zero ^ (rank & order.zero ? 0 : order.reversed);
}

/* A magnitude is an integer's absolute value, or a float's bits without the sign. */
static inline uint64_t tpi_signed_rank(tpi_order order, bool negative, uint64_t magnitude)
{
    return negative ? order.zero - magnitude - (order.reversed & 1) : order.zero + magnitude;
}

static inline uint64_t tpi_rank_magnitude(tpi_order order, uint64_t rank)
{
    return rank < order.zero ? order.zero - rank - (order.reversed & 1) : rank - order.zero;
}

/* The rest is for float types. The bias is also the exponent of the greatest binade. */
static inline int tpi_bias(tp_type type)
{
    return (int)(tpi_infinity_bits(type) >> tpi_formats[type].fraction_bits) / 2;
}

/* Adding this to a normal magnitude multiplies it by 2^count. */
static inline uint64_t tpi_binades(tp_type type, int count)
{
    return (uint64_t)count << tpi_formats[type].fraction_bits;
}

/* 2^exponent, which must be normal. */
static inline uint64_t tpi_power_of_two(tp_type type, int exponent)
{
    return tpi_binades(type, tpi_bias(type) + exponent);
}

/* The number significand * 2^exponent. */
typedef struct tpi_scaled {
    uint64_t significand;
    int exponent;
} tpi_scaled;

typedef enum tpi_rounding {
    TPI_DOWN,
    TPI_NEAREST, /* a tie goes up */
    TPI_UP,
} tpi_rounding;

/* The number as a whole number; UINT64_MAX if it is greater. */
static inline uint64_t tpi_whole_number(tpi_scaled number, tpi_rounding rounding)
{
    const uint64_t significand = number.significand;
    if (!significand)
        return 0;
    if (number.exponent >= 0)
        return number.exponent > __builtin_clzll(significand) ? UINT64_MAX
                                                              : significand << number.exponent;
    if (number.exponent < -64)
        return rounding == TPI_UP;
    const uint64_t whole = significand >> 1 >> (-number.exponent - 1);
    const uint64_t rest = significand << (64 + number.exponent);
    return whole + (rounding == TPI_UP ? rest != 0 : rounding == TPI_NEAREST && rest >> 63);
}

/* The magnitude that encodes the number; that of infinity from 2^(bias + 1) up. */
static inline uint64_t tpi_encode(tp_type type, tpi_scaled number, tpi_rounding rounding)
{
    const int bias = tpi_bias(type);
    const int leading = number.exponent + tpi_bit_length(number.significand) - 1;
    const int binade = leading > 1 - bias ? leading : 1 - bias;
    if (!number.significand)
        return 0;
    if (binade > bias)
        return tpi_infinity_bits(type);
    number.exponent += tpi_formats[type].fraction_bits - binade;
    return tpi_binades(type, binade + bias - 1) + tpi_whole_number(number, rounding);
}

static inline tpi_scaled tpi_decode(tp_type type, uint64_t magnitude)
{
    const int fraction_bits = tpi_formats[type].fraction_bits;
    const int field = (int)tpi_max(magnitude >> fraction_bits, 1);
    return (tpi_scaled){magnitude - tpi_binades(type, field - 1),
                        field - tpi_bias(type) - fraction_bits};
}

/* A magnitude as a whole number of units of 2^unit. */
static inline uint64_t tpi_in_units(tp_type type, uint64_t magnitude, int unit,
                                    tpi_rounding rounding)
{
    tpi_scaled number = tpi_decode(type, magnitude);
    number.exponent -= unit;
    return tpi_whole_number(number, rounding);
}

#endif
