/* Measures the differences of cases that passed, in the terms of their tolerances. */
#include "judge/error.h"

#include "case/limits.h"
#include "compare/magnitude.h"
#include "compare/rule.h"
#include "fpenv/control.h"

static double steps_allowed(tp_type type, const tp_tolerance *tolerance)
{
    return floor(tpi_is_float(type) ? tolerance->ulp : fmax(tolerance->ulp, tolerance->abs));
}

/* The terms of a tolerance under which values were up to `steps` apart. */
static tpi_error terms_of(tp_type type, const tp_tolerance *tolerance, uint64_t steps)
{
    const double limits[] = {
        [TPI_TERM_ULP] = steps_allowed(type, tolerance),
        [TPI_TERM_ABS] = tpi_is_float(type) ? tolerance->abs : 0,
        [TPI_TERM_REL] = tolerance->rel,
        [TPI_TERM_NORM] = tolerance->norm,
    };
    tpi_error error = {.terms = tolerance->abs_each ? 1U << TPI_TERM_ABS_EACH : 0};
    if ((double)steps <= limits[TPI_TERM_ULP])
        return (tpi_error){1U << TPI_TERM_ULP, (double)steps / limits[TPI_TERM_ULP], 0};
    for (tpi_term term = 0; term < TPI_TERM_ABS_EACH; term++)
        if (limits[term] > 0) {
            error.limit = error.terms || term == TPI_TERM_ULP ? 0 : limits[term];
            error.terms |= 1U << term;
        }
    return error;
}

/* How much of its tolerance one element takes. It is 0 for one that is outside, and so was excused.
 */
static double share_of(tp_type element, const tp_tolerance *limits, const void *expected,
                       const void *actual)
{
    const tp_type type = tpi_component_of(element);
    const tpi_rule by_steps = {.type = type, .mask = limits->mask ? limits->mask : UINT64_MAX};
    double values[2] = {0};
    double changes[2] = {0};
    uint64_t steps = 0;
    for (size_t part = 0; part <= tpi_is_complex(element); part++) {
        const uint64_t from = tpi_load(type, expected, part);
        const uint64_t to = tpi_load(type, actual, part);
        uint64_t distance = 0;
        if (!tpi_is_finite(type, from) || !tpi_is_finite(type, to))
            continue;
        if (limits->ulp > 0)
            tpi_rule_matches(&by_steps, from, to, &distance);
        steps = distance > steps ? distance : steps;
        values[part] = tpi_real_of(type, from & by_steps.mask);
        changes[part] = tpi_real_of(type, to & by_steps.mask) - values[part];
    }
    const double relative = limits->rel > 0 ? limits->rel * tpi_modulus(values[0], values[1]) : 0;
    const double own = limits->abs_each ? *limits->abs_each : 0;
    double allowed = relative > limits->abs ? relative : limits->abs;
    allowed = own > allowed ? own : allowed;
    double share =
        (changes[1] == 0 ? fabs(changes[0]) : tpi_modulus(changes[0], changes[1])) / allowed;
    if (limits->ulp > 0)
        share = fmin(share, (double)steps / floor(limits->ulp));
    const double rounded_one = 1 + 0x1p-40;
    return share <= 1 ? share : share <= rounded_one;
}

static double largest_share(const tpi_item *const runs[TPI_ROLE_COUNT], const tp_tolerance *limits)
{
    const tpi_item *const item = runs[TPI_REFERENCE];
    const size_t parts = tpi_parts_of(item->site);
    const size_t size = tpi_size_of(item->type);
    double largest = 0;
    for (size_t row = 0; row < item->height; row++) {
        const char *const expected = tpi_row_of(item, row);
        const char *const actual = tpi_row_of(runs[TPI_TESTED], row);
        for (size_t i = 0; i < item->width; i += parts) {
            if (tpi_load(item->type, expected, i) == tpi_load(item->type, actual, i) &&
                tpi_load(item->type, expected, i + parts - 1) ==
                    tpi_load(item->type, actual, i + parts - 1))
                continue;
            const tp_tolerance own = tpi_limits_from(item, limits, row * item->width + i);
            const double share =
                share_of(tpi_element_type(item), &own, expected + i * size, actual + i * size);
            if (share > largest && !tpi_is_untouched(runs, row, i))
                largest = share;
        }
    }
    return largest;
}

/* Few outputs beat the share so far, and a comparator shows that far sooner than a loop does. */
static void measure_output(tpi_error *total, const tpi_item *const runs[TPI_ROLE_COUNT])
{
    const tpi_item *const item = runs[TPI_REFERENCE];
    const tp_tolerance limits = tpi_limits_of(runs);
    const double part = total->share;
    const tp_tolerance tighter = {part > 0 ? floor(limits.ulp) * part : 0, limits.abs * part,
                                  part > 0 ? limits.rel * part : 0, limits.mask,
                                  .zero = TP_ZERO_ANY};
    tp_comparison result;
    if (tpi_compare_items(runs, &tighter, &result) != TP_OK || !result.max_ulp)
        return;
    tpi_error error = terms_of(item->type, &item->tolerance, result.max_ulp);
    if (result.mismatches && error.share == 0)
        error.share = largest_share(runs, &limits);
    if (!result.mismatches || error.share > 0)
        tpi_add_error(total, &error);
}

static void measure_result(tpi_error *total, const tpi_result *expected, const tpi_result *actual)
{
    const tp_type type = expected->site->type;
    const tpi_rule rule = tpi_rule_of(type, &expected->tolerance);
    uint64_t steps;
    if (!tpi_rule_matches(&rule, expected->bits, actual->bits, &steps) || !steps)
        return;
    tpi_error error = terms_of(type, &expected->tolerance, steps);
    if (error.share == 0)
        error.share = share_of(type, &expected->tolerance, &expected->bits, &actual->bits);
    tpi_add_error(total, &error);
}

static bool is_measured(const tp_tolerance *tolerance)
{
    return tpi_is_tolerant(tolerance) && !isinf(tolerance->abs);
}

/* Not inlined, so that no arithmetic leaves the default modes. */
__attribute__((noinline)) static void measure(tpi_error *total, const tpi_observation *reference,
                                              const tpi_observation *tested)
{
    for (size_t i = 0; i < reference->item_count; i++) {
        const tpi_item *const item = &reference->items[i];
        if (tpi_is_compared(item) && tpi_elements(item) && is_measured(&item->tolerance))
            measure_output(total, (const tpi_item *[]){item, &tested->items[i]});
    }
    for (size_t i = 0; i < reference->result_count; i++)
        if (reference->results[i].bits != tested->results[i].bits &&
            is_measured(&reference->results[i].tolerance))
            measure_result(total, &reference->results[i], &tested->results[i]);
}

void tpi_measure_error(tpi_error *total, const tpi_finding *finding)
{
    if (!finding->max_ulp)
        return;
    const uint32_t modes = tpi_fp_enter_default();
    measure(total, finding->seen[TPI_REFERENCE], finding->seen[TPI_TESTED]);
    tpi_fp_leave_default(modes);
}
