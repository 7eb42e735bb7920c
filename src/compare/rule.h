/* The rule for one pair of elements: the specification that every vector path follows. */
#ifndef TPI_COMPARE_RULE_H
#define TPI_COMPARE_RULE_H

#include "compare/wide.h"
#include <tierparity/compare.h>

/* A tolerance in integers. */
typedef struct tpi_rule {
    tp_type type;
    uint64_t mask;
    uint64_t ulp; /* whole steps */
    uint64_t abs; /* the bits of a double, so that no mode can flush it */
    uint64_t rel; /* the same */
    bool nan_bits;
    bool zeros_match;
    bool zeros_differ; /* even as one component of a complex number that is near enough */
} tpi_rule;

/* The bits of a valid limit, with -0 made +0. */
static inline uint64_t tpi_limit_bits(double value)
{
    return tpi_magnitude_bits(TP_F64, tpi_double_bits(value));
}

/* Rounds down, and saturates. */
static inline uint64_t tpi_whole_part(uint64_t limit_bits)
{
    const int fraction_bits = tpi_formats[TP_F64].fraction_bits;
    const int exponent = (int)(limit_bits >> fraction_bits) - tpi_exponent_bias(TP_F64);
    if (exponent < 0)
        return 0;
    if (exponent > 63)
        return UINT64_MAX;
    return (limit_bits << (63 - fraction_bits) | tpi_sign_bit(TP_U64)) >> (63 - exponent);
}

static inline bool tpi_is_limit(double value)
{
    const uint64_t bits = tpi_double_bits(value);
    return bits <= tpi_infinity_bits(TP_F64) || bits == tpi_sign_bit(TP_F64);
}

__attribute__((always_inline)) static inline bool tpi_is_valid(tp_type type,
                                                               const tp_tolerance *tolerance)
{
    return (unsigned)type < TP_TYPE_COUNT && tpi_is_limit(tolerance->ulp) &&
           tpi_is_limit(tolerance->abs) && tpi_is_limit(tolerance->rel) &&
           tpi_is_limit(tolerance->norm) &&
           (!tolerance->mask || (tolerance->mask & tpi_all_bits(type))) &&
           (unsigned)tolerance->nan <= TP_NAN_BITS && (unsigned)tolerance->zero <= TP_ZERO_ANY;
}

static inline const tp_tolerance *tpi_or_exact(const tp_tolerance *tolerance)
{
    static const tp_tolerance exact;
    return tolerance ? tolerance : &exact;
}

/* The tolerance must be valid. Its `norm` and `abs_each` are not read. */
__attribute__((always_inline)) static inline tpi_rule tpi_rule_of(tp_type type,
                                                                  const tp_tolerance *tolerance)
{
    const uint64_t abs = tpi_limit_bits(tolerance->abs);
    return (tpi_rule){
        .type = type,
        .mask = tolerance->mask ? tolerance->mask : UINT64_MAX,
        .ulp = tpi_whole_part(tpi_limit_bits(tolerance->ulp)),
        .abs = abs,
        .rel = tpi_limit_bits(tolerance->rel),
        .nan_bits = tolerance->nan == TP_NAN_BITS,
        .zeros_match =
            tolerance->zero == TP_ZERO_ANY || (tolerance->zero == TP_ZERO_DEFAULT && abs),
        .zeros_differ = tolerance->zero == TP_ZERO_SIGNED,
    };
}

static inline bool tpi_rule_allows_all(const tpi_rule *rule)
{
    return rule->abs == tpi_infinity_bits(TP_F64);
}

static inline bool tpi_is_finite(tp_type type, uint64_t bits)
{
    return !tpi_is_float(type) || tpi_magnitude_bits(type, bits) < tpi_infinity_bits(type);
}

/* Whether `abs` or `rel` allows a difference from the finite value `expected`. */
bool tpi_rule_allows(const tpi_rule *rule, tpi_wide difference, tpi_wide expected);

/* Whether two encodings match. `*distance` gets the steps between them. */
bool tpi_rule_matches(const tpi_rule *rule, uint64_t expected, uint64_t actual, uint64_t *distance);

/* The same for two complex numbers in memory. It needs the default floating-point modes. */
bool tpi_rule_matches_complex(const tpi_rule *rule, const void *expected, const void *actual,
                              uint64_t *distance);

#endif
