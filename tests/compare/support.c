/* What the comparators' tests share. */
#include "compare/support.h"

#include "base/random.h"
#include "fpenv/control.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>
#include <sys/mman.h>

__extension__ typedef __int128 i128;

static quad magnitude(quad value)
{
    return value < 0 ? -value : value;
}

static i128 steps_from_zero(tp_type type, uint64_t bits)
{
    if (!tpi_is_float(type))
        return (i128)tpi_value_of(type, bits);
    const i128 steps = tpi_magnitude_bits(type, bits);
    return bits & tpi_sign_bit(type) ? -steps : steps;
}

/* |a - b| <= bound. The subtraction's own error, found by Knuth's two-sum, breaks a tie. */
static bool difference_at_most(quad a, quad b, quad bound)
{
    const quad high = a > b ? a : b;
    const quad low = a > b ? -b : -a;
    const quad sum = high + low;
    const quad low_part = sum - high;
    const quad lost = (high - (sum - low_part)) + (low - low_part);
    return sum < bound || (sum == bound && lost <= 0);
}

static bool relative_at_most(tp_type type, quad expected, quad actual, double rel)
{
    if (isinf(rel))
        return true;
    if (tpi_is_float(type))
        return difference_at_most(expected, actual, rel * magnitude(expected));
    /* A double times 64 bits is too long for a quad, so the product is taken in halves. */
    const uint64_t whole = (uint64_t)magnitude(expected);
    const uint64_t low = whole & UINT32_MAX;
    return magnitude(expected - actual) - rel * (quad)(whole - low) <= rel * (quad)low;
}

static outcome model_finite(tp_type type, uint64_t expected, uint64_t actual,
                            const tp_tolerance *tolerance)
{
    const quad from = tpi_value_of(type, expected);
    const quad to = tpi_value_of(type, actual);
    const i128 steps = steps_from_zero(type, expected) - steps_from_zero(type, actual);
    const uint64_t distance = (uint64_t)(steps < 0 ? -steps : steps);
    if (from == to)
        return (outcome){expected == actual || tolerance->zero == TP_ZERO_ANY ||
                             (tolerance->zero == TP_ZERO_DEFAULT && tolerance->abs > 0),
                         distance};
    return (outcome){(quad)distance <= tolerance->ulp ||
                         difference_at_most(from, to, tolerance->abs) ||
                         relative_at_most(type, from, to, tolerance->rel),
                     distance};
}

outcome model_pair(tp_type type, uint64_t expected, uint64_t actual, const tp_tolerance *tolerance)
{
    if (expected == actual)
        return (outcome){true, 0};
    const uint64_t mask = tolerance->mask ? tolerance->mask : UINT64_MAX;
    const long double from = tpi_value_of(type, expected);
    const long double to = tpi_value_of(type, actual);
    const bool same_bits = (expected & mask) == (actual & mask);
    outcome result = {false, TP_ULP_INFINITE};
    if (isnan(from) && isnan(to))
        result = (outcome){same_bits || tolerance->nan == TP_NAN_ANY, 0};
    else if (isinf(from) && isinf(to) && same_bits)
        result = (outcome){true, 0};
    else if (isfinite(from) && isfinite(to))
        result = model_finite(type, expected & mask, actual & mask, tolerance);
    result.matches = result.matches || isinf(tolerance->abs);
    return result;
}

void model_add(tp_comparison *all, uint64_t *worst, size_t index, outcome one)
{
    if (one.distance > all->max_ulp)
        all->max_ulp = one.distance;
    if (one.matches)
        return;
    if (!all->mismatches++)
        all->first = all->worst = index;
    if (one.distance > *worst) {
        *worst = one.distance;
        all->worst = index;
    }
}

uint32_t mode_word(size_t number)
{
    /* Counts through the subsets of the mode bits. */
    const uint32_t bits = TPI_FP_FLUSH_BITS | TPI_FP_ROUNDING_BITS;
    uint32_t subset = 0;
    for (size_t i = 0; i < number; i++)
        subset = (subset - bits) & bits;
    return TPI_FP_DEFAULT | subset;
}

size_t special_encodings(tp_type type, uint64_t encodings[MOST_SPECIALS])
{
    const uint64_t sign = tpi_sign_bit(type);
    const uint64_t normal = UINT64_C(1) << tpi_formats[type].fraction_bits;
    const uint64_t infinity = tpi_infinity_bits(type);
    const uint64_t one = infinity / 2 & infinity;
    const uint64_t floats[] = {
        0,
        1,
        2,
        normal - 1,
        normal,
        normal + 1,
        one - normal,
        one - 1,
        one,
        one + 1,
        one + normal / 2,
        one + normal,
        infinity - normal,
        infinity - 2,
        infinity - 1,
        infinity,
        infinity + 1,
        infinity + normal / 2,
        infinity + normal / 2 + 1,
        sign - 1,
    };
    const uint64_t integers[] = {
        0, 1, 2, 3, 10, 11, 13, sign / 2 - 1, sign / 2, sign / 2 + 1, sign - 3, sign - 2, sign - 1,
    };
    const uint64_t *const list = tpi_is_float(type) ? floats : integers;
    const size_t count = (tpi_is_float(type) ? sizeof floats : sizeof integers) / sizeof *list;
    for (size_t i = 0; i < count; i++) {
        encodings[2 * i] = list[i];
        encodings[2 * i + 1] = list[i] | sign;
    }
    return 2 * count;
}

uint64_t random_word(void)
{
    static uint64_t index;
    return tpi_random(1, index++);
}

size_t random_below(size_t limit)
{
    return tpi_below(random_word(), limit);
}

size_t affordable(size_t native)
{
    const size_t emulator_slowdown = 8;
    return getenv("TIERPARITY_EMULATOR") ? native / emulator_slowdown + 1 : native;
}

unsigned char *guarded_memory(size_t bytes)
{
    const size_t guard = (size_t)1 << 16;
    unsigned char *const all =
        mmap(NULL, bytes + 2 * guard, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    cr_assert_neq(all, MAP_FAILED);
    cr_assert_eq(mprotect(all + guard, bytes, PROT_READ | PROT_WRITE), 0);
    return all + guard;
}
