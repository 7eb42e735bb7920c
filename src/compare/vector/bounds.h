/* Settles `abs` and `rel` for the lanes that are clear of the boundary, in floating point under the
 * default modes. The few that rounding could sway are left to the exact rule. */
#ifndef TPI_COMPARE_VECTOR_BOUNDS_H
#define TPI_COMPARE_VECTOR_BOUNDS_H

#include "compare/vector/distance.h"

#include <float.h>
#include <math.h>

/* Each tolerance lies between its two vectors. */
typedef struct bounds {
    vector abs_low;
    vector abs_high;
    vector rel_low;
    vector rel_high;
} bounds;

typedef struct placing {
    vector inside;
    vector on_edge; /* the difference is exactly abs_low, so it is allowed too */
    vector outside;
} placing;

/* 64-bit elements are weighed as doubles, and all others as floats. */
INLINE size_t real_size(tp_type layout)
{
    return tpi_size_of(layout) == 8 ? 8 : 4;
}

INLINE uint64_t real_bits(size_t size, double value)
{
    const float narrow = (float)value;
    return size == 8 ? tpi_double_bits(value) : tpi_load(TP_F32, &narrow, 0);
}

INLINE bounds bounds_of(tp_type layout, const tpi_rule *rule)
{
    /* Wider than the roundings of the tolerance, two conversions and a product. */
    const uint64_t margin_ulps = 16;
    const size_t size = real_size(layout);
    const uint64_t infinity = tpi_infinity_bits(size == 8 ? TP_F64 : TP_F32);
    double abs;
    double rel;
    memcpy(&abs, &rule->abs, sizeof abs);
    memcpy(&rel, &rule->rel, sizeof rel);

    const double nearest = size == 8 ? abs : (double)(float)abs;
    const uint64_t abs_bits = real_bits(size, abs);
    const uint64_t rel_bits = real_bits(size, rel);
    const uint64_t rel_high = rel_bits + margin_ulps < infinity ? rel_bits + margin_ulps : infinity;
    return (bounds){
        .abs_low = splat(size, abs_bits - (nearest > abs)),
        .abs_high = splat(size, abs_bits + (nearest < abs)),
        .rel_low = splat(size, rel_bits > margin_ulps ? rel_bits - margin_ulps : 0),
        .rel_high = splat(size, rule->rel ? rel_high : 0),
    };
}

/* Both tests are strict, which covers a product that underflows: its error is then less than the
 * smallest step of a difference. */
INLINE placing place(size_t size, const bounds *limits, vector difference, vector magnitude)
{
    const vector low = REALS(size, magnitude, *, limits->rel_low);
    const vector high = REALS(size, magnitude, *, limits->rel_high);
    return (placing){
        .inside = REALS(size, difference, <, limits->abs_low) | REALS(size, difference, <, low),
        .outside = REALS(size, difference, >, limits->abs_high) & REALS(size, difference, >, high),
    };
}

INLINE placing place_reals(size_t size, const bounds *limits, vector expected, vector actual)
{
    const tp_type real = size == 8 ? TP_F64 : TP_F32;
    const vector change = REALS(size, expected, -, actual);
    const vector difference = magnitude_of(real, change);
    placing result = place(size, limits, difference, magnitude_of(real, expected));
    /* Undoing a subtraction from its larger operand is exact, so it shows any rounding. */
    result.on_edge = REALS(size, difference, ==, limits->abs_low) &
                     REALS(size, REALS(size, expected, -, change), ==, actual) &
                     REALS(size, REALS(size, actual, +, change), ==, expected);
    return result;
}

#if VECTOR_BYTES == 16
#define OTHER_PARTS_OF_4 1, 0, 3, 2
#define OTHER_PARTS_OF_8 1, 0
#elif VECTOR_BYTES == 32
#define OTHER_PARTS_OF_4 1, 0, 3, 2, 5, 4, 7, 6
#define OTHER_PARTS_OF_8 1, 0, 3, 2
#else
#define OTHER_PARTS_OF_4 1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14
#define OTHER_PARTS_OF_8 1, 0, 3, 2, 5, 4, 7, 6
#endif

/* Exchanges the two components of each complex number. */
INLINE vector other_parts(size_t size, vector a)
{
    return size == 8
               ? __builtin_shufflevector(a, a, OTHER_PARTS_OF_8)
               : (vector)__builtin_shufflevector((lanes_u32)a, (lanes_u32)a, OTHER_PARTS_OF_4);
}

/* Of two magnitudes. */
INLINE vector larger_part(size_t size, vector a, vector b)
{
    if (size == 8)
        return (vector)larger_real((lanes_f64)a, (lanes_f64)b);
    return maximum(size, a, b);
}

/* Both lanes of a complex number get one answer. A modulus lies between the larger of its parts and
 * their sum, which takes no square that could overflow or be subnormal. */
INLINE placing place_complex(tp_type layout, const bounds *limits, pair both)
{
    const size_t size = tpi_size_of(layout);
    const vector change = magnitude_of(layout, REALS(size, both.expected, -, both.actual));
    const vector other_change = other_parts(size, change);
    const vector part = magnitude_of(layout, both.expected);
    const vector other_part = other_parts(size, part);
    return (placing){
        .inside = place(size, limits, REALS(size, change, +, other_change),
                        larger_part(size, part, other_part))
                      .inside,
        .outside = place(size, limits, larger_part(size, change, other_change),
                         REALS(size, part, +, other_part))
                       .outside,
    };
}

/* From the low half of each 32-bit lane, with no subnormal operand: those are slow on some CPUs. */
INLINE vector float_of_half(lanes_u32 half)
{
    const uint32_t rebias = (127 - 15) << 23;
    const lanes_f32 normal = (lanes_f32)(((half & 0x7fff) << 13) + rebias);
    const lanes_f32 subnormal = normal + normal - 0x1p-14F;
    return choose((vector)(subnormal < normal), (vector)subnormal, (vector)normal) |
           (vector)((half & 0x8000) << 16);
}

/* Rounded once. Few instruction sets convert unsigned 64-bit lanes, so each half is placed in the
 * significand of a power of two, which is then taken away. */
INLINE vector double_of_unsigned(vector integers)
{
    const lanes_f64 high = (lanes_f64)(integers >> 32 | tpi_double_bits(0x1p84));
    const lanes_f64 low = (lanes_f64)((integers & UINT32_MAX) | tpi_double_bits(0x1p52));
    return (vector)(high - (0x1p84 + 0x1p52) + low);
}

/* The elements at bit `shift` of each real's lane, as reals. Integers are unsigned. */
INLINE vector reals_of(tp_type layout, vector elements, size_t shift)
{
    const lanes_u32 part = (lanes_u32)elements >> (uint32_t)shift & (uint32_t)tpi_all_bits(layout);
    switch (layout) {
    case TP_F16:
        return float_of_half(part);
    case TP_BF16:
        return (vector)(part << 16);
    case TP_U8:
    case TP_U16:
        return (vector) __builtin_convertvector((lanes_i32)part, lanes_f32);
    case TP_U32:
        return (vector) __builtin_convertvector(part, lanes_f32);
    case TP_U64:
        return double_of_unsigned(elements);
    default:
        return elements;
    }
}

/* Lanes that are not finite get no meaningful answer. */
INLINE placing place_pair(tp_type layout, const bounds *limits, vector flip, pair both,
                          vector distance)
{
    const size_t size = real_size(layout);
    const vector magnitude = finite_distance(layout, flip, (pair){both.expected, {0}});
    placing all = {{0}, {0}, {0}};
    UNROLLED
    for (size_t shift = 0; shift < 8 * size; shift += 8 * tpi_size_of(layout)) {
        const placing part = tpi_is_float(layout)
                                 ? place_reals(size, limits, reals_of(layout, both.expected, shift),
                                               reals_of(layout, both.actual, shift))
                                 : place(size, limits, reals_of(layout, distance, shift),
                                         reals_of(layout, magnitude, shift));
        const vector own = splat(size, tpi_all_bits(layout) << shift);
        all.inside |= part.inside & own;
        all.on_edge |= part.on_edge & own;
        all.outside |= part.outside & own;
    }
    return all;
}

#endif
