/* Elements as doubles, and their magnitudes. All of it needs the default floating-point modes. */
#ifndef TPI_COMPARE_MAGNITUDE_H
#define TPI_COMPARE_MAGNITUDE_H

#include "base/element.h"

#include <math.h>

static inline double tpi_double_of(uint64_t bits)
{
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* It is exact, but for integers beyond 2^53. */
static inline double tpi_real_of(tp_type type, uint64_t bits)
{
    if (type == TP_F64)
        return tpi_double_of(bits);
    if (type == TP_F32 || type == TP_BF16) {
        float value;
        memcpy(&value, &(uint32_t){(uint32_t)bits << (type == TP_F32 ? 0 : 16)}, sizeof value);
        return (double)value;
    }
    const bool is_negative = tpi_formats[type].is_signed && (bits & tpi_sign_bit(type));
    if (type != TP_F16)
        return is_negative ? -(double)(-bits & tpi_all_bits(type)) : (double)bits;
    const uint64_t magnitude = tpi_magnitude_bits(type, bits);
    const uint64_t rebias = magnitude < tpi_infinity_bits(type) ? 1023 - 15 : 2047 - 31;
    const double value = magnitude >> 10 ? tpi_double_of((magnitude << 42) + (rebias << 52))
                                         : (double)magnitude * 0x1p-24;
    return is_negative ? -value : value;
}

/* For finite parts. Unlike hypot, it gives the same bits with every C library. */
static inline double tpi_modulus(double real, double imaginary)
{
    const double sum = fabs(real) + fabs(imaginary);
    if (__builtin_expect(sum > 0x1p-400 && sum < 0x1p400, 1))
        return sqrt(real * real + imaginary * imaginary);
    const double scale = sum > 1 ? 0x1p-700 : 0x1p700;
    return sqrt(real * scale * (real * scale) + imaginary * scale * (imaginary * scale)) / scale;
}

/* Components that do not count: those that hold `bits` while `other` holds `other_bits` there. */
typedef struct tpi_left_out {
    const void *other;
    uint64_t bits;
    uint64_t other_bits;
} tpi_left_out;

/* The greater of `so_far` and the magnitudes of `count` elements, in which a NaN or an infinity
 * counts as 0. It is finite. `left_out` may be null. This one works in any modes. */
double tpi_largest_magnitude(tp_type type, const void *array, size_t count,
                             const tpi_left_out *left_out, double so_far);

/* The `abs` that means the same as a `norm`, given the largest magnitude. It works in any modes. */
double tpi_bound_of_norm(double norm, double largest);

#endif
