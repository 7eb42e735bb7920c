/* Compares one pair of elements exactly. */
#include "compare/rule.h"

#include "compare/magnitude.h"

/* An unsigned number that orders as the values do, and is the same for both zeros. */
static uint64_t rank_of(tp_type type, uint64_t bits)
{
    const uint64_t sign = tpi_sign_bit(type);
    if (!tpi_is_float(type))
        return tpi_formats[type].is_signed ? bits ^ sign : bits;
    return bits & sign ? sign - (bits ^ sign) : sign + bits;
}

/* The mask never turns a NaN or an infinity into something else. */
static bool specials_match(const tpi_rule *rule, uint64_t expected, uint64_t actual,
                           uint64_t *distance)
{
    const tp_type type = rule->type;
    const bool same_bits = !((expected ^ actual) & rule->mask);
    if (tpi_is_nan(type, expected) && tpi_is_nan(type, actual)) {
        *distance = 0;
        return same_bits || !rule->nan_bits;
    }
    const bool same = same_bits && !tpi_magnitude_bits(type, expected ^ actual);
    *distance = same ? 0 : TP_ULP_INFINITE;
    return same;
}

bool tpi_rule_allows(const tpi_rule *rule, tpi_wide difference, tpi_wide expected)
{
    if (rule->rel == tpi_infinity_bits(TP_F64))
        return true;
    if (rule->abs && tpi_wide_at_most(difference, tpi_wide_of(TP_F64, rule->abs)))
        return true;
    return rule->rel &&
           tpi_wide_at_most(difference, tpi_wide_product(expected, tpi_wide_of(TP_F64, rule->rel)));
}

bool tpi_rule_matches(const tpi_rule *rule, uint64_t expected, uint64_t actual, uint64_t *distance)
{
    const tp_type type = rule->type;
    if (!tpi_is_finite(type, expected) || !tpi_is_finite(type, actual))
        return specials_match(rule, expected, actual, distance) || tpi_rule_allows_all(rule);

    expected &= rule->mask;
    actual &= rule->mask;
    const uint64_t from = rank_of(type, expected);
    const uint64_t to = rank_of(type, actual);
    *distance = from < to ? to - from : from - to;
    if (expected == actual || tpi_rule_allows_all(rule))
        return true;
    if (!*distance)
        return rule->zeros_match;
    if (*distance <= rule->ulp)
        return true;
    if (!rule->abs && !rule->rel)
        return false;
    const tpi_wide value = tpi_wide_of(type, expected);
    return tpi_rule_allows(rule, tpi_wide_difference(value, tpi_wide_of(type, actual)), value);
}

static bool modulus_allows(const tpi_rule *rule, const double expected[2], const double actual[2])
{
    /* A quarter of any finite parts has a finite difference and modulus. */
    const double scale =
        fabs(expected[0]) + fabs(expected[1]) + fabs(actual[0]) + fabs(actual[1]) > 0x1p1022 ? 0.25
                                                                                             : 1;
    const double difference = tpi_modulus(scale * expected[0] - scale * actual[0],
                                          scale * expected[1] - scale * actual[1]);
    const double limit =
        fmax(scale * tpi_double_of(rule->abs),
             tpi_double_of(rule->rel) * tpi_modulus(scale * expected[0], scale * expected[1]));
    return (limit > 0 && difference <= limit) ||
           (difference > 0 && rule->rel == tpi_infinity_bits(TP_F64));
}

bool tpi_rule_matches_complex(const tpi_rule *rule, const void *expected, const void *actual,
                              uint64_t *distance)
{
    const tp_type type = rule->type;
    tpi_rule by_steps = *rule;
    by_steps.abs = by_steps.rel = 0;
    double values[2][2] = {{0}};
    bool all_match = true;
    bool may_be_near = true;
    *distance = 0;
    for (size_t part = 0; part < 2; part++) {
        const uint64_t from = tpi_load(type, expected, part);
        const uint64_t to = tpi_load(type, actual, part);
        uint64_t steps;
        const bool matches = tpi_rule_matches(&by_steps, from, to, &steps);
        const bool is_finite = tpi_is_finite(type, from) && tpi_is_finite(type, to);
        all_match &= matches;
        may_be_near &= matches || (is_finite && (steps || !rule->zeros_differ));
        *distance = steps > *distance ? steps : *distance;
        if (is_finite) {
            values[0][part] = tpi_real_of(type, from & rule->mask);
            values[1][part] = tpi_real_of(type, to & rule->mask);
        }
    }
    return all_match || tpi_rule_allows_all(rule) ||
           (may_be_near && modulus_allows(rule, values[0], values[1]));
}
