/* Tells the symptoms of a failing case apart. */
#include "judge/symptom.h"

#include "base/arithmetic.h"
#include "compare/rule.h"

#include <float.h>
#include <math.h>
#include <xxhash.h>

enum {
    /* So many mismatches of an array are all looked at. Of the rest, only those are that lie in a
     * stretch with a greater error than any before, and only up to a limit. */
    FIRST_MISMATCHES = 48,
    STRETCH = 64,
    MOST_MISMATCHES = 4096,
    MOST_DIFFERENCES = 64,
    /* The same two, when a finding is narrowed. */
    FIRST_NARROWED = 1024,
    MOST_NARROWED = 1 << 16,
};

/* The greatest distance that counts as a rounding error: about half of a float's digits are left.
 */
static uint64_t rounding_limit(tp_type type)
{
    const unsigned most_bits = 12;
    return UINT64_C(1) << tpi_min((tpi_formats[type].fraction_bits + 1U) / 2, most_bits);
}

static uint64_t distance_of(tp_type type, uint64_t expected, uint64_t actual)
{
    uint64_t distance = 0;
    tpi_rule_matches(&(tpi_rule){.type = type, .mask = UINT64_MAX}, expected, actual, &distance);
    return distance;
}

static bool is_tiny(tp_type type, uint64_t bits)
{
    return !(tpi_magnitude_bits(type, bits) >> tpi_formats[type].fraction_bits);
}

static tpi_severity severity_of_floats(tp_type type, uint64_t expected, uint64_t actual)
{
    const uint64_t magnitudes[] = {tpi_magnitude_bits(type, expected),
                                   tpi_magnitude_bits(type, actual)};
    if (tpi_is_nan(type, expected) || tpi_is_nan(type, actual))
        return TPI_OF_NAN;
    if (!tpi_is_finite(type, expected) || !tpi_is_finite(type, actual))
        return TPI_OF_INFINITY;
    if (!magnitudes[0] && !magnitudes[1])
        return TPI_OF_ZERO;
    /* A subnormal against a zero is a flush, unless it is one of the very least. */
    if (distance_of(type, expected, actual) <=
        (magnitudes[0] && magnitudes[1] ? rounding_limit(type) : 1))
        return TPI_OF_ROUNDING;
    if (magnitudes[0] && magnitudes[1] &&
        distance_of(type, expected, actual ^ tpi_sign_bit(type)) <= rounding_limit(type))
        return TPI_OF_SIGN;

    return is_tiny(type, expected) && is_tiny(type, actual) ? TPI_OF_SUBNORMAL : TPI_OF_VALUE;
}

tpi_severity tpi_severity_at(const tpi_finding *finding, size_t index)
{
    const tp_type type = finding->fault->type;
    const uint64_t expected = tpi_found_bits(finding, TPI_REFERENCE, index);
    const uint64_t actual = tpi_found_bits(finding, TPI_TESTED, index);
    /* One poison is a NaN, which the reference may well have computed. */
    if ((tpi_found_unwritten(finding, TPI_REFERENCE, index) && !tpi_is_nan(type, expected)) ||
        tpi_found_unwritten(finding, TPI_TESTED, index))
        return TPI_OF_VALUE;
    if (tpi_is_float(type))
        return severity_of_floats(type, expected, actual);
    return tpi_formats[type].is_signed && !((expected + actual) & tpi_all_bits(type))
               ? TPI_OF_SIGN
               : TPI_OF_VALUE;
}

/* None, unless both sides gave a finite number. */
static tpi_errors errors_at(const tpi_finding *finding, size_t index)
{
    const tp_type type = finding->fault->type;
    const uint64_t expected = tpi_found_bits(finding, TPI_REFERENCE, index);
    const uint64_t actual = tpi_found_bits(finding, TPI_TESTED, index);
    if (!tpi_is_finite(type, expected) || !tpi_is_finite(type, actual) ||
        tpi_found_unwritten(finding, TPI_REFERENCE, index) ||
        tpi_found_unwritten(finding, TPI_TESTED, index))
        return (tpi_errors){0};
    const long double value = tpi_value_of(type, expected);
    const long double error = fabsl(value - tpi_value_of(type, actual));
    return (tpi_errors){distance_of(type, expected, actual),
                        (double)fminl(error, (long double)DBL_MAX),
                        value != 0 ? (double)fminl(error / fabsl(value), (long double)DBL_MAX) : 0};
}

/* A record's digest says that values differ, but not which. */
static bool has_values(const tpi_finding *finding)
{
    return finding->fault->kind == TPI_DIFFERENCE &&
           (finding->items[TPI_REFERENCE] || finding->results[TPI_REFERENCE]);
}

static uint64_t digest_of(const char *text)
{
    return XXH64(text, strlen(text), 0);
}

static tpi_symptom symptom_of_fault(const tpi_finding *finding)
{
    const tpi_fault *const fault = finding->fault;
    tpi_symptom symptom = {TPI_OF_MEMORY, fault->kind, finding->in_reference, 0};
    if (tpi_class_of_fault(fault->kind) == TPI_WRONG_VALUE) {
        symptom.severity = TPI_OF_VALUE;
        symptom.detail = tpi_is_comparison(fault->kind) ? 0 : fault->line;
    } else if (fault->kind <= TPI_INPUT_WRITTEN) {
        symptom.kind = fault->kind == TPI_BETWEEN_ROWS ? TPI_PAST_END : fault->kind;
        symptom.detail = digest_of(fault->name);
    } else if (fault->kind == TPI_CRASH) {
        symptom.detail = (uint64_t)fault->crash.signal;
    } else if (fault->kind > TPI_EXCEPTION && fault->kind != TPI_MISUSE) {
        symptom.severity = fault->kind == TPI_FP_EXCEPTION ? TPI_OF_FLAGS : TPI_OF_CONVENTION;
        symptom.detail = digest_of(fault->text);
    }
    return symptom;
}

tpi_severity tpi_severity_of(const tpi_finding *finding)
{
    return has_values(finding) ? tpi_severity_at(finding, finding->first)
                               : symptom_of_fault(finding).severity;
}

/* Each output has a tolerance of its own. Any other fault may well show in several of them. */
static tpi_symptom symptom_at(const tpi_finding *finding, size_t index)
{
    const tpi_severity severity = tpi_severity_at(finding, index);
    return (tpi_symptom){severity, TPI_DIFFERENCE, false,
                         severity == TPI_OF_ROUNDING ? digest_of(finding->fault->name) : 0};
}

static bool is_within(const tpi_finding *finding, size_t index, size_t count,
                      const tpi_errors *worst)
{
    const tp_tolerance limits[] = {
        {.ulp = (double)worst->ulp}, {.abs = worst->abs}, {.rel = worst->rel}};
    const tpi_item *const *const items = finding->items;
    const size_t row = index / items[TPI_REFERENCE]->width;
    const size_t skipped = index % items[TPI_REFERENCE]->width * tpi_size_of(finding->fault->type);
    tp_comparison result = {0};
    for (size_t i = 0; i < TPI_COUNT_OF(limits) && !result.mismatches; i++)
        tp_compare(
            finding->fault->type, (const char *)tpi_row_of(items[TPI_REFERENCE], row) + skipped,
            (const char *)tpi_row_of(items[TPI_TESTED], row) + skipped, count, &limits[i], &result);
    return !result.mismatches;
}

/* The start of the first stretch from `index` on that has a greater error than `worst`. */
static size_t skip_lesser_errors(const tpi_finding *finding, size_t index, const tpi_errors *worst)
{
    const size_t width = finding->items[TPI_REFERENCE]->width;
    for (size_t stretch = STRETCH; index < finding->elements;) {
        const size_t count = tpi_min(stretch, width - index % width);
        if (is_within(finding, index, count, worst)) {
            index += count;
            stretch = tpi_min(2 * stretch, (size_t)STRETCH * STRETCH);
        } else if (count > STRETCH) {
            stretch = STRETCH;
        } else {
            break;
        }
    }
    return index;
}

static void visit_mismatches(const tpi_finding *finding, tpi_errors *worst,
                             tpi_symptom_visitor *visit, void *context)
{
    size_t firsts[TPI_SEVERITY_COUNT];
    tpi_errors errors[TPI_SEVERITY_COUNT] = {0};
    unsigned found = 0;
    size_t checked = 0; /* what lies before this need not be skipped again */
    for (size_t seen = 1, index = finding->first;
         index < finding->elements && seen <= MOST_MISMATCHES; seen++) {
        const tpi_severity severity = tpi_severity_at(finding, index);
        const tpi_errors own = errors_at(finding, index);
        firsts[severity] = found & tpi_severity_bit(severity) ? firsts[severity] : index;
        found |= tpi_severity_bit(severity);
        tpi_raise_errors(&errors[severity], &own);
        tpi_raise_errors(worst, &own);
        if (!finding->items[TPI_REFERENCE] || seen == finding->mismatches)
            break;
        if (++index >= checked && seen >= FIRST_MISMATCHES) {
            index = skip_lesser_errors(finding, index, worst);
            checked = index + STRETCH;
        }
        index = tpi_next_mismatch(finding, index);
    }
    for (tpi_severity severity = 0; severity < TPI_SEVERITY_COUNT; severity++)
        if (found & tpi_severity_bit(severity)) {
            const tpi_symptom symptom = symptom_at(finding, firsts[severity]);
            visit(context, finding, &symptom, &errors[severity]);
        }
}

void tpi_visit_symptoms(const tpi_finding *finding, tpi_errors *worst, tpi_symptom_visitor *visit,
                        void *context)
{
    tpi_finding next = *finding;
    size_t count = 0;
    do {
        if (has_values(&next)) {
            visit_mismatches(&next, worst, visit, context);
        } else {
            const tpi_symptom symptom = symptom_of_fault(&next);
            visit(context, &next, &symptom, &(tpi_errors){0});
        }
    } while (++count < MOST_DIFFERENCES && tpi_find_next_difference(&next));
}

static size_t step_to_narrow(const tpi_finding *finding, size_t index, bool skips_rounding)
{
    const tpi_errors of_rounding = {rounding_limit(finding->fault->type), DBL_MAX, DBL_MAX};
    if (!finding->items[TPI_REFERENCE])
        return finding->elements;
    return tpi_next_mismatch(finding, skips_rounding && tpi_is_float(finding->fault->type)
                                          ? skip_lesser_errors(finding, index + 1, &of_rounding)
                                          : index + 1);
}

/* False if the difference has no such mismatch. */
static bool narrow_difference(tpi_finding *finding, const tpi_symptom *wanted, unsigned severities,
                              unsigned *others)
{
    const bool is_elsewhere = wanted->kind != TPI_DIFFERENCE ||
                              (wanted->detail && wanted->detail != digest_of(finding->fault->name));
    size_t first = 0;
    size_t count = 0;
    size_t seen = 0;
    uint64_t max_ulp = 0;
    for (size_t i = finding->first;
         i < finding->elements && seen < (count ? FIRST_NARROWED : MOST_NARROWED);
         i = step_to_narrow(finding, i,
                            seen >= FIRST_NARROWED &&
                                !(severities & tpi_severity_bit(TPI_OF_ROUNDING)))) {
        const unsigned severity = tpi_severity_bit(tpi_severity_at(finding, i));
        seen++;
        *others |= severity;
        if (is_elsewhere || !(severity & severities))
            continue;
        first = count++ ? first : i;
        max_ulp = tpi_max(max_ulp, distance_of(finding->fault->type,
                                               tpi_found_bits(finding, TPI_REFERENCE, i),
                                               tpi_found_bits(finding, TPI_TESTED, i)));
    }
    if (count && count < seen) {
        finding->first = first;
        finding->mismatches = count;
        finding->max_ulp = max_ulp;
        finding->severities = severities;
    }
    return count;
}

bool tpi_narrow_finding(tpi_finding *finding, const tpi_symptom *symptom, unsigned severities,
                        unsigned *others)
{
    *others = 0;
    size_t count = 0;
    do {
        if (has_values(finding)) {
            if (!narrow_difference(finding, symptom, severities, others))
                continue;
            tpi_count_differing_results(finding);
            return true;
        }
        const tpi_symptom own = symptom_of_fault(finding);
        if (tpi_is_same_symptom(&own, symptom))
            return true;
        *others |= tpi_severity_bit(own.severity);
    } while (++count < MOST_NARROWED && tpi_find_next_difference(finding));
    return false;
}
