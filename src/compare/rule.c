/* Compares one pair of elements exactly. */
#include "compare/rule.h"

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
