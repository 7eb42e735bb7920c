/* Applies a rule to vectors: a screen that passes many at once, and a result for each lane. */
#ifndef TPI_COMPARE_VECTOR_MATCH_H
#define TPI_COMPARE_VECTOR_MATCH_H

#include "compare/vector/bounds.h"

/* Which code a comparison needs, apart from its layout. It is a constant once a caller is inlined.
 */
typedef struct method {
    bool bounded; /* steps alone cannot decide */
    bool is_complex;
} method;

/* A tpi_rule in every lane. */
typedef struct lane_rule {
    vector flip;
    vector mask;
    vector ulp;
    vector screen_ulp;
    vector nan_bits;
    vector signed_zeros;
    bounds limits;
} lane_rule;

/* The steps that the rule allows between any two finite elements. */
INLINE uint64_t steps_allowed(tp_type layout, const tpi_rule *rule)
{
    const uint64_t most = tpi_all_bits(layout) - tpi_is_float(layout);
    if (tpi_rule_allows_all(rule) || rule->rel == tpi_infinity_bits(TP_F64))
        return most;
    const uint64_t abs = tpi_is_float(layout) ? 0 : tpi_whole_part(rule->abs);
    const uint64_t steps = abs > rule->ulp ? abs : rule->ulp;
    return steps < most ? steps : most;
}

/* Whether steps alone cannot decide. */
INLINE bool needs_bounds(tp_type layout, const tpi_rule *rule)
{
    return (rule->rel || (rule->abs && tpi_is_float(layout))) && !tpi_rule_allows_all(rule);
}

INLINE lane_rule lane_rule_of(tp_type layout, bool bounded, const tpi_rule *rule)
{
    const size_t size = tpi_size_of(layout);
    const uint64_t steps = steps_allowed(layout, rule);
    const uint64_t binade = UINT64_C(1) << tpi_formats[layout].fraction_bits;
    return (lane_rule){
        .flip = flip_of(layout, rule->type),
        .mask = splat(size, rule->mask),
        .ulp = splat(size, steps),
        .screen_ulp = splat(size, tpi_is_float(layout) && steps > binade ? binade : steps),
        .nan_bits = all_if(rule->nan_bits),
        .signed_zeros = all_if(!rule->zeros_match),
        .limits = bounded ? bounds_of(layout, rule) : (bounds){{0}, {0}, {0}, {0}},
    };
}

INLINE pair masked_pair(const lane_rule *rule, pair both)
{
    return (pair){both.expected & rule->mask, both.actual & rule->mask};
}

/* What decides whether all the pairs so far are finite and plainly match. It starts as zeros. */
typedef struct screen {
    vector exponents;
    vector furthest; /* true distances only if the screen passes */
    vector doubt;
} screen;

INLINE placing place_lanes(tp_type layout, method how, const lane_rule *rule, pair masked,
                           vector distance)
{
    return how.is_complex ? place_complex(layout, &rule->limits, masked)
                          : place_pair(layout, &rule->limits, rule->flip, masked, distance);
}

INLINE void screen_pair(tp_type layout, method how, const lane_rule *rule, pair both, screen *seen)
{
    const bool bounded = how.bounded;
    const size_t size = tpi_size_of(layout);
    const pair masked = masked_pair(rule, both);
    /* Doubling drops the sign. A maximum by bytes is cheapest, and can only be too high. */
    const vector exponents =
        maximum(1, plus(size, both.expected, both.expected), plus(size, both.actual, both.actual));
    /* The encodings of finite floats are within a binade only if their signs agree. */
    const vector distance = tpi_is_float(layout) && !bounded
                                ? absolute(size, minus(size, masked.expected, masked.actual))
                                : finite_distance(layout, rule->flip, masked);
    seen->exponents = maximum(1, seen->exponents, exponents);
    seen->furthest = maximum(size, seen->furthest, distance);
    if (bounded)
        seen->doubt |= is_above(size, distance, rule->ulp) &
                       ~place_lanes(layout, how, rule, masked, distance).inside;
    if (bounded && tpi_is_float(layout))
        seen->doubt |=
            is_equal(size, distance, (vector){0}) & changed_bits(masked) & rule->signed_zeros;
}

INLINE bool screen_passes(tp_type layout, bool bounded, const lane_rule *rule, const screen *seen)
{
    const size_t size = tpi_size_of(layout);
    vector doubt = bounded ? seen->doubt : is_above(size, seen->furthest, rule->screen_ulp);
    if (tpi_is_float(layout))
        doubt |= is_above(size, seen->exponents, splat(size, 2 * tpi_infinity_bits(layout) - 1));
    return !any_bit(doubt);
}

typedef struct lane_matches {
    vector distance;
    vector mismatch;
    vector unsure; /* the mismatches that only the exact rule can confirm */
} lane_matches;

/* Gives each complex number one answer, in the lane of its real part. */
INLINE lane_matches join_parts(size_t size, lane_matches parts, vector maybe_near)
{
    vector real_lanes;
    UNROLLED
    for (size_t word = 0; word < VECTOR_BYTES / 8; word++)
        real_lanes[word] = size == 4 ? UINT32_MAX : word % 2 ? 0 : UINT64_MAX;
    const vector mismatch = (parts.mismatch | other_parts(size, parts.mismatch)) & real_lanes;
    return (lane_matches){maximum(size, parts.distance, other_parts(size, parts.distance)),
                          mismatch, mismatch & maybe_near};
}

INLINE lane_matches match_pair(tp_type layout, method how, const lane_rule *rule, pair both)
{
    const size_t size = tpi_size_of(layout);
    const pair masked = masked_pair(rule, both);
    const measure gap = measure_pair(layout, rule->flip, rule->mask, both);
    lane_matches result = {gap.distance, is_above(size, gap.distance, rule->ulp), {0}};
    vector maybe_near = {0};
    if (how.bounded) {
        const placing placed = place_lanes(layout, how, rule, masked, gap.distance);
        const vector special =
            how.is_complex ? gap.special | other_parts(size, gap.special) : gap.special;
        result.mismatch &= special | ~(placed.inside | placed.on_edge);
        result.unsure = result.mismatch & ~special & ~placed.outside;
        maybe_near = special | ~placed.outside;
    }
    /* Different bits at no distance are two NaNs or two zeros. */
    if (tpi_is_float(layout))
        result.mismatch |= is_equal(size, gap.distance, (vector){0}) &
                           ~is_equal(size, masked.expected, masked.actual) &
                           choose(gap.special, rule->nan_bits, rule->signed_zeros);
    return how.is_complex ? join_parts(size, result, maybe_near) : result;
}

#endif
