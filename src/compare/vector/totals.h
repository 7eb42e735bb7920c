/* The passes over a sum's terms that its error bound needs. */
#ifndef TPI_COMPARE_VECTOR_TOTALS_H
#define TPI_COMPARE_VECTOR_TOTALS_H

#include "compare/vector/bounds.h"

enum {
    DOUBLES = VECTOR_BYTES / 8,
    BLOCK_TERMS = 1024, /* between two looks at whether a pass can stop */
};

/* With totals below SAFE_TOTAL, working out the error bound cannot overflow. Larger ones are taken
 * again with each operand times SMALL_SCALE, which keeps any dot product of doubles below it. */
#define SAFE_TOTAL 0x1p1000
#define SMALL_SCALE 0x1p-560

/* A tpi_term_totals in each lane. */
typedef struct lane_totals {
    lanes_f64 positive;
    lanes_f64 negative;
    lanes_f64 largest;
    lanes_f64 rest;
    vector nonzero;
    vector nan;
    vector positive_infinity;
    vector negative_infinity;
} lane_totals;

/* `count` elements from `index` on, which may be fewer than a vector holds, then zeros. */
INLINE vector load_some(tp_type type, const void *array, size_t index, size_t count)
{
    const size_t size = tpi_size_of(type);
    const unsigned char *const first = (const unsigned char *)array + index * size;
    if (count * size >= VECTOR_BYTES)
        return load(first);
    vector some = {0};
    memcpy(&some, first, count * size);
    return some;
}

INLINE lanes_f64 load_doubles(tp_type type, const void *array, size_t index, size_t count)
{
    if (type == TP_F32 && count >= DOUBLES)
        return load_widened((const float *)array + index);
    const vector some = load_some(type, array, index, count);
    return type == TP_F32 ? load_widened(&some) : (lanes_f64)some;
}

/* Adds one vector of terms. A `scale` of 0 asks for the quick pass, which does not look for NaNs
 * and infinities: they make `negative` NaN or infinite, and the caller notices that. */
INLINE void add_terms(tp_type type, bool is_dot, double scale, const tpi_terms *terms, size_t index,
                      size_t count, lane_totals *sums)
{
    const lanes_f64 zero = {0};
    const lanes_f64 a = load_doubles(type, terms->a, index, count);
    const lanes_f64 b = is_dot ? load_doubles(type, terms->b, index, count) : zero + 1;
    lanes_f64 term = is_dot ? a * b : a;
    /* A product of doubles can underflow to zero. */
    sums->nonzero -= type == TP_F64 && is_dot ? (vector)(a != zero) & (vector)(b != zero)
                                              : (vector)(term != zero);
    if (scale != 0) {
        const vector finite = (vector)(a * zero + b * zero == zero);
        sums->nan |= ~(vector)((lanes_f64)magnitude_of(TP_F64, (vector)term) >= zero);
        sums->positive_infinity |= ~finite & (vector)(term > zero);
        sums->negative_infinity |= ~finite & (vector)(term < zero);
        term = (lanes_f64)(finite & (vector)((a * scale) * (b * scale)));
    }
    const lanes_f64 magnitude = (lanes_f64)magnitude_of(TP_F64, (vector)term);
    const lanes_f64 positive = larger_real(term, zero);
    sums->positive += positive;
    sums->negative += positive - term;
    sums->rest += smaller_real(magnitude, sums->largest);
    sums->largest = larger_real(magnitude, sums->largest);
}

INLINE void gather(const lane_totals *sums, double scale, tpi_term_totals *totals)
{
    tpi_term_totals all = {
        .scale = scale,
        .has_nan = any_bit(sums->nan),
        .has_positive_infinity = any_bit(sums->positive_infinity),
        .has_negative_infinity = any_bit(sums->negative_infinity),
    };
    UNROLLED
    for (size_t lane = 0; lane < DOUBLES; lane++) {
        const double largest = sums->largest[lane];
        all.positive += sums->positive[lane];
        all.negative += sums->negative[lane];
        all.rest += sums->rest[lane] + (largest < all.largest ? largest : all.largest);
        all.largest = largest > all.largest ? largest : all.largest;
        all.nonzero += sums->nonzero[lane];
    }
    *totals = all;
}

/* False if the quick pass meets what only the careful one can count. */
INLINE bool totals_pass(tp_type type, bool is_dot, double scale, const tpi_terms *terms,
                        tpi_term_totals *totals)
{
    lane_totals sums = {{0}, {0}, {0}, {0}, {0}, {0}, {0}, {0}};
    for (size_t at = 0; at < terms->count && !any_bit(sums.nan);) {
        const size_t end = least(at + BLOCK_TERMS, terms->count);
        for (; at + DOUBLES <= end; at += DOUBLES)
            add_terms(type, is_dot, scale, terms, at, DOUBLES, &sums);
        if (at < end)
            add_terms(type, is_dot, scale, terms, at, end - at, &sums);
        at = end;
        if (scale == 0 && any_bit(~(vector)(sums.positive + sums.negative < SAFE_TOTAL)))
            return false;
    }
    gather(&sums, scale == 0 ? 1 : scale, totals);
    return true;
}

INLINE void totals_of(tp_type type, bool is_dot, const tpi_terms *terms, tpi_term_totals *totals)
{
    if (!totals_pass(type, is_dot, 0, terms, totals))
        totals_pass(type, is_dot, type == TP_F64 ? SMALL_SCALE : 1, terms, totals);
}

OUTLINE void total_terms(const tpi_terms *terms, tpi_term_totals *totals)
{
    if (terms->type == TP_F32 && terms->b)
        totals_of(TP_F32, true, terms, totals);
    else if (terms->type == TP_F32)
        totals_of(TP_F32, false, terms, totals);
    else if (terms->b)
        totals_of(TP_F64, true, terms, totals);
    else
        totals_of(TP_F64, false, terms, totals);
}

/* The largest power of two that divides each lane; infinite for a zero. */
INLINE vector lowest_bit(tp_type type, vector reals)
{
    const size_t size = tpi_size_of(type);
    const vector infinity = splat(size, tpi_infinity_bits(type));
    const vector magnitude = magnitude_of(type, reals);
    const vector is_power = REALS(size, magnitude, ==, magnitude & infinity);
    const vector others = magnitude & minus(size, magnitude, splat(size, 1)) & ~is_power;
    return REALS(size, magnitude, -, others) | (REALS(size, magnitude, ==, (vector){0}) & infinity);
}

INLINE bool multiples_pass(tp_type type, const tpi_terms *terms, double quantum)
{
    const size_t size = tpi_size_of(type);
    const vector smallest = splat(size, real_bits(size, quantum));
    for (size_t at = 0; at < terms->count; at += VECTOR_BYTES / size) {
        const size_t left = terms->count - at;
        vector lowest = lowest_bit(type, load_some(type, terms->a, at, left));
        if (terms->b) {
            const vector factor = lowest_bit(type, load_some(type, terms->b, at, left));
            lowest = REALS(size, lowest, *, factor);
        }
        if (any_bit(REALS(size, lowest, <, smallest)))
            return false;
    }
    return true;
}

OUTLINE bool all_multiples(const tpi_terms *terms, double quantum)
{
    return terms->type == TP_F32 ? multiples_pass(TP_F32, terms, quantum)
                                 : multiples_pass(TP_F64, terms, quantum);
}

#endif
