/* A sweep meets every input, whatever the body's shape, and reports what it found. */
#include "engine/direct.h"

#include "base/random.h"
#include "case/context.h"
#include "engine/shard.h"

#include <math.h>

enum {
    /* The sizes of the domains are odd, so that no case ends with a line. */
    ROWS = 7,
    COLUMNS = 9001,
    INPUTS = ROWS * COLUMNS,
};

#define ANY_INPUT .min = 0, .max = INPUTS - 1, .exhaustive = true
#define ANY_ROW .min = 0, .max = ROWS - 1, .exhaustive = true
#define ANY_COLUMN .min = 0, .max = COLUMNS - 1, .exhaustive = true

/* The vector tier is off by `needle_error` for this one input. The outputs allow an error of 1. */
static int32_t needle = -1;
static int32_t needle_error;
static bool is_faulty;

/* The fault is absent from the plan's cases, which would find some needles. */
static void start_case(void)
{
    is_faulty = on_vector_tier() && tpi_context.current->pattern == TPI_EXHAUSTIVE;
}

static int32_t kernel(int32_t input)
{
    return input + (is_faulty && input == needle ? needle_error : 0);
}

static void map(size_t n)
{
    start_case();
    TP_IN(int32_t, x, n, ANY_INPUT);
    TP_OUT(int32_t, y, n, .ulp = 1);
    for (size_t i = 0; i < n; i++)
        y[i] = kernel(x[i]);
}

#define BODY(name) static void name(void *unused __attribute__((unused)))

BODY(open_length)
{
    TP_LENGTH(n);
    map(n);
}

BODY(bounded_length)
{
    TP_LENGTH(n, .min = 3, .max = 50, .multiple_of = 7);
    map(n);
}

BODY(fixed_length)
{
    map(5);
}

BODY(assumed_length)
{
    TP_LENGTH(n, .max = 20000);
    tp_assume(n % 3 == 1);
    map(n);
}

BODY(in_place)
{
    start_case();
    TP_LENGTH(n, .max = 20000);
    TP_INOUT(int32_t, x, n, ANY_INPUT, .ulp = 1);
    for (size_t i = 0; i < n; i++)
        x[i] = kernel(x[i]);
}

BODY(plane)
{
    start_case();
    TP_LENGTH(w, .max = 100);
    TP_LENGTH(h, .max = 9);
    TP_IN_2D(int32_t, x, w, h, ANY_INPUT, .padding = 8);
    TP_OUT_2D(int32_t, y, w, h, .ulp = 1);
    for (ptrdiff_t row = 0; row < (ptrdiff_t)h; row++)
        for (ptrdiff_t i = 0; i < (ptrdiff_t)w; i++)
            y[row * y_stride + i] = kernel(x[row * x_stride + i]);
}

BODY(two_values)
{
    start_case();
    TP_VALUE(uint8_t, row, ANY_ROW);
    TP_VALUE(int16_t, column, ANY_COLUMN);
    TP_RESULT(kernel(row * COLUMNS + column), .ulp = 1);
}

BODY(unequal_arrays)
{
    start_case();
    TP_LENGTH(n, .max = 20000);
    TP_IN(uint8_t, rows, n + 3, ANY_ROW);
    TP_IN(uint16_t, columns, n, ANY_COLUMN);
    TP_OUT(int32_t, y, n, .ulp = 1);
    for (size_t i = 0; i < n; i++)
        y[i] = kernel(rows[i] * COLUMNS + columns[i]);
}

static void map_columns(int row)
{
    TP_LENGTH(n, .max = 20000);
    TP_IN(uint16_t, columns, n, ANY_COLUMN);
    TP_OUT(int32_t, y, n, .ulp = 1);
    for (size_t i = 0; i < n; i++)
        y[i] = kernel(row * COLUMNS + columns[i]);
}

BODY(value_and_array)
{
    start_case();
    TP_VALUE(uint8_t, row, ANY_ROW);
    map_columns(row);
}

BODY(choice_and_array)
{
    start_case();
    TP_EACH(int, row, 0, ROWS - 1);
    map_columns(row);
}

/* One element in a thousand excuses its whole case. */
BODY(known_neighbours)
{
    start_case();
    TP_LENGTH(n, .max = 20000);
    TP_IN(int32_t, x, n, ANY_INPUT);
    TP_OUT(int32_t, y, n, .ulp = 1);
    for (size_t i = 0; i < n; i++) {
        const bool excused = x[i] % 1000 == 1 && x[i] != needle;
        tp_known(VECTOR, excused, "it is off by two");
        y[i] = kernel(x[i]) + 2 * (excused && on_vector_tier());
    }
}

static search_setting quick_plan(void)
{
    search_setting setting = default_setting();
    setting.settings.effort = TPI_QUICK;
    return setting;
}

/* The cases that survey a body before its sweep can fail too, but are not in the histogram. So an
 * error that is allowed shows that the sweep itself counts the input, and only once. */
static void check_needles(void (*body)(void *))
{
    const int32_t needles[] = {0, INPUTS - 1, (int32_t)tpi_below(tpi_random(7, 0), INPUTS)};
    for (size_t i = 0; i < sizeof needles / sizeof *needles; i++) {
        needle = needles[i];
        needle_error = 1;
        const tpi_verdict *verdict = search_body(body, default_setting());
        cr_assert_eq(verdict->outcome, TPI_PASSED, "%s", verdict->text);
        cr_assert(verdict->sweep.total == INPUTS && verdict->sweep.done == INPUTS);
        cr_assert_eq(verdict->histogram.counts[1], 1, "%d was not counted once", needle);

        needle_error = 2;
        verdict = search_body(body, default_setting());
        cr_assert_eq(verdict->outcome, TPI_FAILED_CASE, "missed %d: %s", needle, verdict->text);
        cr_assert_eq(tpi_worst_failure(verdict)->rows->bits[TPI_REFERENCE], (uint64_t)needle);
    }
}

#define FINDS_NEEDLES(body)                  \
    Test(sweep, finds_one_input_with_##body) \
    {                                        \
        check_needles(body);                 \
    }
FINDS_NEEDLES(open_length)
FINDS_NEEDLES(bounded_length)
FINDS_NEEDLES(fixed_length)
FINDS_NEEDLES(assumed_length)
FINDS_NEEDLES(in_place)
FINDS_NEEDLES(plane)
FINDS_NEEDLES(two_values)
FINDS_NEEDLES(unequal_arrays)
FINDS_NEEDLES(value_and_array)
FINDS_NEEDLES(choice_and_array)
FINDS_NEEDLES(known_neighbours)

Test(sweep, counts_what_is_excused)
{
    const tpi_verdict *const verdict = search_body(known_neighbours, default_setting());
    cr_assert_eq(verdict->outcome, TPI_PASSED);
    cr_assert_eq(verdict->sweep.done, INPUTS);
    cr_assert_eq(verdict->sweep.unchecked, INPUTS / 1000 + 1);
}

static bool *halves_seen;

BODY(every_half)
{
    TP_LENGTH(n, .max = 20000);
    TP_IN(tp_f16, x, n, .exhaustive = true);
    for (size_t i = 0; i < n && tpi_context.current->pattern == TPI_EXHAUSTIVE; i++) {
        uint16_t bits;
        memcpy(&bits, &x[i], sizeof bits);
        __atomic_store_n(&halves_seen[bits], true, __ATOMIC_RELAXED);
    }
    TP_RESULT(on_vector_tier() * 0);
}

Test(sweep, includes_nans_and_both_zeros)
{
    halves_seen = map_shared(1 << 16);
    cr_assert_eq(search_body(every_half, default_setting())->sweep.done, 1 << 16);
    cr_assert_null(memchr(halves_seen, false, 1 << 16));
}

static float nudged(float x, uint32_t steps)
{
    for (; steps > 0; steps--)
        x = nextafterf(x, INFINITY);
    return x;
}

/* 1 ulp off for every tenth input, and 6 for two. */
BODY(inexact)
{
    TP_LENGTH(n, .max = 20000);
    TP_IN(int32_t, x, n, ANY_INPUT);
    TP_OUT(float, y, n, .ulp = 8);
    const bool vector = on_vector_tier();
    for (size_t i = 0; i < n; i++)
        y[i] =
            nudged((float)x[i] + 1, vector * (x[i] == 12345 || x[i] == 23456 ? 6 : x[i] % 10 == 0));
}

static void check_inexact(const tpi_verdict *verdict)
{
    const uint64_t near = (INPUTS + 9) / 10;
    const tpi_histogram expected = {{[0] = INPUTS - near - 2, [1] = near, [4] = 2}};
    cr_assert_eq(verdict->outcome, TPI_PASSED);
    cr_assert_eq(verdict->sweep.done, INPUTS);
    cr_assert_arr_eq(&verdict->histogram, &expected, sizeof expected);
    cr_assert_eq(verdict->max_ulp, 6);
    cr_assert_eq(verdict->sweep.worst.error, 6);
    cr_assert_eq(verdict->sweep.worst.input_count, 1);
    cr_assert_eq(verdict->sweep.worst.inputs->bits, 12345);
}

Test(sweep, reports_the_worst_input_and_a_histogram)
{
    check_inexact(search_body(inexact, default_setting()));
}

Test(sweep, shards_add_up_to_the_whole)
{
    const unsigned shards = 3;
    search_setting setting = default_setting();
    static tpi_verdict whole;
    for (unsigned index = shards; index-- > 0;) {
        setting.portion = (tpi_portion){index, shards};
        const tpi_verdict *const part = search_body(inexact, setting);
        cr_assert(part->sweep.done > INPUTS / 4 && part->sweep.done < INPUTS / 2);
        if (whole.sweep.total)
            cr_assert(tpi_add_sweep(&whole, part));
        else
            tpi_copy_verdict(&whole, part);
    }
    check_inexact(&whole);
    cr_assert_eq(whole.sweep.portion, 0);
}

BODY(oracle)
{
    TP_CHOICE(int, sign, 1, -1);
    TP_LENGTH(n, .max = 200);
    TP_IN(int16_t, x, n, .min = 1, .max = 3000, .exhaustive = true);
    (void)on_vector_tier();
    for (size_t i = 0; i < n; i++)
        TP_EXPECT(1.0F, 1 + (x[i] * sign == -777 ? 0.375 : 0.125) * 0x1p-23);
}

Test(sweep, reports_the_fractional_error)
{
    search_setting setting = quick_plan();
    setting.tier = TP_TIER_SCALAR;
    setting.others = tpi_tier_bit(VECTOR_TIER);
    const tpi_worst *const worst = &search_body(oracle, setting)->sweep.worst_of_oracle;
    cr_assert_eq(worst->error, 0.375);
    cr_assert_eq(worst->input_count, 2);
    cr_assert_eq((int32_t)worst->inputs[0].bits, -1);
    cr_assert_eq(worst->inputs[1].bits, 777);
}

Test(sweep, the_reference_sweeps_only_if_no_other_tier_does)
{
    search_setting setting = quick_plan();
    setting.tier = TP_TIER_SCALAR;
    cr_assert_eq(search_body(open_length, setting)->sweep.done, INPUTS);
    setting.others = tpi_tier_bit(VECTOR_TIER);
    cr_assert_eq(search_body(open_length, setting)->sweep.total, 0);
}

Test(sweep, quick_effort_takes_a_sample)
{
    const tpi_verdict *const verdict = search_body(two_values, quick_plan());
    cr_assert_eq(verdict->outcome, TPI_PASSED);
    cr_assert(tpi_swept_in_part(verdict) && verdict->sweep.done > 1000);
}

BODY(dependent_bounds)
{
    TP_VALUE(uint8_t, a, .exhaustive = true);
    TP_VALUE(uint8_t, b, .max = a, .exhaustive = true);
    TP_RESULT(a + b + on_vector_tier() * 0);
}

Test(sweep, refuses_bounds_that_move)
{
    const tpi_verdict *const verdict = search_body(dependent_bounds, quick_plan());
    cr_assert_eq(verdict->outcome, TPI_CANNOT_RUN);
    cr_assert(strstr(verdict->text, "depend on another"));
}

/* Only the lowest byte counts, and only every other element is written. */
BODY(masked_and_sparse)
{
    TP_IN(uint8_t, x, 8, .max = 100);
    TP_OUT(uint16_t, y, 8, .mask = 0xff, .ulp = 2);
    for (size_t i = 0; i < 8; i += 2)
        y[i] = (uint16_t)(x[i] + (on_vector_tier() ? 0x100 + (i ? 0 : 2) : 0));
}

Test(histogram, of_a_plan_has_the_values_that_were_compared)
{
    const tpi_verdict *const verdict = search_body(masked_and_sparse, quick_plan());
    const tpi_histogram expected = {{[0] = verdict->compared / 4 * 3, [2] = verdict->compared / 4}};
    cr_assert(verdict->outcome == TPI_PASSED && verdict->compared);
    cr_assert_arr_eq(&verdict->histogram, &expected, sizeof expected);
}
