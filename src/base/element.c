/* Decodes an element of any type. */
#include "base/element.h"

#include <math.h>

long double tpi_value_of(tp_type type, uint64_t bits)
{
    const tpi_format *const format = &tpi_formats[type];
    const bool negative = format->is_signed && (bits & tpi_sign_bit(type));
    if (!tpi_is_float(type))
        return negative ? -(long double)(-bits & tpi_all_bits(type)) : (long double)bits;

    const uint64_t magnitude = tpi_magnitude_bits(type, bits);
    const uint64_t infinity = tpi_infinity_bits(type);
    const uint64_t hidden_bit = UINT64_C(1) << format->fraction_bits;
    const int bias = (int)(infinity >> format->fraction_bits) / 2;
    const int exponent = (int)(magnitude >> format->fraction_bits);
    long double value = magnitude == infinity ? HUGE_VALL : (long double)NAN;
    if (magnitude < infinity) {
        const uint64_t significand = (magnitude & (hidden_bit - 1)) | (exponent ? hidden_bit : 0);
        value = scalbnl((long double)significand,
                        (exponent ? exponent : 1) - bias - format->fraction_bits);
    }
    return negative ? -value : value;
}
