/* Compares under `norm` and `abs_each`. A `norm` becomes an `abs` for a vector path. Only if that
 * finds a mismatch are the elements compared one by one, each with its own bound. */
#include "compare/varying.h"

#include "compare/magnitude.h"
#include "fpenv/control.h"

static uint64_t larger(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

tp_tolerance tpi_resolve_norm(const tp_tolerance *tolerance, double largest)
{
    tp_tolerance resolved = *tolerance;
    const uint64_t norm = tpi_limit_bits(tolerance->norm);
    resolved.norm = 0;
    if (norm)
        resolved.abs =
            tpi_double_of(larger(tpi_limit_bits(tolerance->abs),
                                 tpi_limit_bits(tpi_bound_of_norm(tolerance->norm, largest))));
    if ((norm || tolerance->abs_each) && tolerance->zero == TP_ZERO_DEFAULT)
        resolved.zero = TP_ZERO_ANY;
    return resolved;
}

/* At least the modulus of the difference of two elements; NaN or infinite unless both are finite.
 */
static inline double gap_of(tp_type type, bool is_complex, const void *expected, const void *actual)
{
    double gap = 0;
    for (size_t part = 0; part <= is_complex; part++)
        gap += fabs(tpi_real_of(type, tpi_load(type, expected, part)) -
                    tpi_real_of(type, tpi_load(type, actual, part)));
    return gap;
}

__attribute__((always_inline)) static inline void count_mismatches(tp_type type,
                                                                   const tp_tolerance *tolerance,
                                                                   const tpi_planes *planes,
                                                                   tp_comparison *result)
{
    const size_t size = tpi_size_of(type) << planes->is_complex;
    const size_t width = planes->row_bytes / size;
    tpi_rule rule = tpi_rule_of(type, tolerance);
    const uint64_t abs = rule.abs;
    const bool is_plain = tpi_is_float(type) && !tolerance->mask && rule.zeros_match;
    uint64_t worst = 0;
    result->mismatches = result->first = result->worst = 0;
    for (size_t y = 0, index = 0; y < planes->height; y++) {
        const unsigned char *expected = planes->expected + (ptrdiff_t)y * planes->expected_step;
        const unsigned char *actual = planes->actual + (ptrdiff_t)y * planes->actual_step;
        for (size_t x = 0; x < width; x++, index++, expected += size, actual += size) {
            if (is_plain &&
                gap_of(type, planes->is_complex, expected, actual) < tolerance->abs_each[index])
                continue;
            uint64_t distance;
            rule.abs = larger(abs, tpi_limit_bits(tolerance->abs_each[index]));
            if (planes->is_complex ? tpi_rule_matches_complex(&rule, expected, actual, &distance)
                                   : tpi_rule_matches(&rule, tpi_load(type, expected, 0),
                                                      tpi_load(type, actual, 0), &distance))
                continue;
            if (!result->mismatches++)
                result->first = result->worst = index;
            if (distance > worst)
                result->worst = index;
            worst = larger(worst, distance);
        }
    }
}

/* Not inlined, so that no arithmetic leaves the default modes. */
__attribute__((noinline)) static void apply_each_bound(tp_type type, const tp_tolerance *tolerance,
                                                       const tpi_planes *planes,
                                                       tp_comparison *result)
{
    if (type == TP_F32)
        count_mismatches(TP_F32, tolerance, planes, result);
    else
        count_mismatches(type, tolerance, planes, result);
}

tp_status tpi_compare_varying(tp_type element, const tp_tolerance *tolerance,
                              const tpi_planes *planes, tp_comparison *result)
{
    const tp_type type = tpi_component_of(element);
    const size_t width = planes->row_bytes / (tpi_size_of(type) << planes->is_complex);
    for (size_t i = 0; tolerance->abs_each && i < width * planes->height; i++)
        if (!tpi_is_limit(tolerance->abs_each[i]))
            return TP_ERROR_ARGUMENT;

    double largest = 0;
    for (size_t y = 0; tpi_limit_bits(tolerance->norm) && y < planes->height; y++)
        largest = tpi_largest_magnitude(
            element, planes->expected + (ptrdiff_t)y * planes->expected_step, width, NULL, largest);
    const tp_tolerance resolved = tpi_resolve_norm(tolerance, largest);
    tpi_path_for(planes->row_bytes)->compare(type, &resolved, planes, result);
    if (result->mismatches && resolved.abs_each) {
        const uint32_t modes = tpi_fp_enter_default();
        apply_each_bound(type, &resolved, planes, result);
        tpi_fp_leave_default(modes);
    }
    return TP_OK;
}
