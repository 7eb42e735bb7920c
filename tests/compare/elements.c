/* Complex and bool elements, `norm` and `abs_each`, in the comparators and the corpora. */
#include "compare/support.h"
#include "fpenv/control.h"

#include <complex.h>
#include <criterion/criterion.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <tierparity/corpus.h>

enum {
    MOST_ELEMENTS = 300,
    ROOM = 2 * MOST_ELEMENTS + 1,
};

typedef struct scene {
    tp_type element;
    tp_type type;
    size_t parts;
    size_t count;
    unsigned char *expected;
    unsigned char *actual;
    tp_tolerance tolerance;
} scene;

static quad value_at(const scene *s, const void *array, size_t index)
{
    const uint64_t mask = s->tolerance.mask ? s->tolerance.mask : UINT64_MAX;
    return tpi_value_of(s->type, tpi_load(s->type, array, index) & mask);
}

static bool is_finite_at(const scene *s, const void *array, size_t index)
{
    return tpi_is_finite(s->type, tpi_load(s->type, array, index));
}

static quad largest_square(const scene *s)
{
    quad largest = 0;
    for (size_t i = 0; i < s->count * s->parts; i += s->parts) {
        quad square = 0;
        for (size_t k = i; k < i + s->parts; k++) {
            const quad value = tpi_value_of(s->type, tpi_load(s->type, s->expected, k));
            square += is_finite_at(s, s->expected, k) ? value * value : 0;
        }
        largest = square > largest ? square : largest;
    }
    return largest;
}

static quad squared(double value)
{
    return (quad)value * value;
}

/* The documented rule, by squares in binary128. `*is_close` is set if rounding may decide it. */
static outcome model_element(const scene *s, size_t index, quad largest, bool *is_close)
{
    const tp_tolerance *const t = &s->tolerance;
    const bool joins_zeros =
        t->zero == TP_ZERO_DEFAULT && (t->abs > 0 || t->norm > 0 || t->abs_each);
    const tp_tolerance by_steps = {
        .ulp = t->ulp, .mask = t->mask, .nan = t->nan, .zero = joins_zeros ? TP_ZERO_ANY : t->zero};
    outcome all = {true, 0};
    bool may_be_near = true;
    quad difference = 0;
    quad size = 0;
    for (size_t k = index * s->parts; k < (index + 1) * s->parts; k++) {
        const outcome one = model_pair(s->type, tpi_load(s->type, s->expected, k),
                                       tpi_load(s->type, s->actual, k), &by_steps);
        all.matches &= one.matches;
        all.distance = one.distance > all.distance ? one.distance : all.distance;
        if (!is_finite_at(s, s->expected, k) || !is_finite_at(s, s->actual, k)) {
            may_be_near &= one.matches;
            continue;
        }
        may_be_near &= one.matches || one.distance || (s->parts == 2 && t->zero != TP_ZERO_SIGNED);
        const quad change = value_at(s, s->expected, k) - value_at(s, s->actual, k);
        difference += change * change;
        size += value_at(s, s->expected, k) * value_at(s, s->expected, k);
    }
    const quad limits[] = {squared(t->abs), squared(t->rel) * size, squared(t->norm) * largest,
                           t->abs_each ? squared(t->abs_each[index]) : 0};
    for (size_t i = 0; i < sizeof limits / sizeof *limits && may_be_near && !all.matches; i++) {
        *is_close |=
            limits[i] > 0 &&
            ((difference > limits[i] * (1 - 1e-12) && difference < limits[i] * (1 + 1e-12)) ||
             (limits[i] < squared(DBL_MIN) && difference < squared(DBL_MIN)));
        all.matches = limits[i] > 0 && difference <= limits[i];
    }
    all.matches |= t->abs_each && isinf(t->abs_each[index]);
    return all;
}

static double sometimes(double value)
{
    const double factor = 0.1 + (double)random_below(1000) / 317;
    return random_below(3) || !isfinite(value * factor) ? 0 : value * factor;
}

/* The two arrays start at any component of their memory, and the limits lie round the differences.
 */
static scene random_scene(void)
{
    static const tp_type elements[] = {TP_COMPLEX_F32, TP_COMPLEX_F64, TP_COMPLEX_F32,
                                       TP_COMPLEX_F64, TP_F32,         TP_F64,
                                       TP_F16,         TP_BF16,        TP_I16};
    static uint64_t memory[2][ROOM + 8];
    static double bounds[MOST_ELEMENTS];
    scene s = {.element = elements[random_below(sizeof elements / sizeof *elements)]};
    s.type = tpi_component_of(s.element);
    s.parts = 1 + tpi_is_complex(s.element);
    s.count = 1 + random_below(MOST_ELEMENTS >> random_below(7));
    s.expected = (unsigned char *)memory[0] + random_below(8) * tpi_size_of(s.type);
    s.actual = (unsigned char *)memory[1] + random_below(8) * tpi_size_of(s.type);

    uint64_t specials[MOST_SPECIALS];
    const size_t special_count = special_encodings(s.type, specials);
    const uint64_t centre = random_word() % (tpi_infinity_bits(s.type) / 8 * 7);
    const uint64_t binade = UINT64_C(1)
                            << (tpi_is_float(s.type) ? tpi_formats[s.type].fraction_bits : 8);
    const size_t one_change_in = (size_t)1 << 2 * random_below(4);
    const size_t one_special_in = (size_t)8 << 4 * random_below(4);
    for (size_t i = 0; i < s.count * s.parts; i++) {
        uint64_t expected =
            (centre + random_word() % (3 * binade)) | (random_word() & tpi_sign_bit(s.type));
        uint64_t actual = expected + (random_below(one_change_in) ? 0 : random_below(9) - 4);
        if (!random_below(one_special_in)) {
            expected = specials[random_below(4)];
            actual = random_below(2) ? expected ^ tpi_sign_bit(s.type)
                                     : specials[random_below(special_count)];
        }
        if (!random_below(one_special_in))
            expected = actual = specials[random_below(special_count)];
        tpi_store(s.type, s.expected, i, expected);
        tpi_store(s.type, s.actual, i, actual);
    }
    const double step =
        12 * fabs((double)(tpi_value_of(s.type, centre + 1) - tpi_value_of(s.type, centre)));
    for (size_t i = 0; i < s.count; i++)
        bounds[i] = random_below(50) ? sometimes(step) : HUGE_VAL;
    s.tolerance = (tp_tolerance){
        .ulp = sometimes(2),
        .abs = sometimes(step),
        .rel = sometimes(3 / (double)binade),
        .mask = random_below(8) ? 0 : ~(UINT64_C(1) << random_below(8 * tpi_size_of(s.type))),
        .nan = (tp_nan_policy)random_below(2),
        .zero = (tp_zero_policy)random_below(3),
        .norm = random_below(2) ? sometimes(1 / (double)binade) : 0,
        .abs_each = random_below(4) ? NULL : bounds};
    return s;
}

Test(elements, agree_with_the_model_on_every_path_and_in_every_mode)
{
    size_t passing = 0;
    size_t failing = 0;
    const size_t rounds = affordable(6000);
    for (size_t round = 0; round < rounds; round++) {
        const scene s = random_scene();
        const quad largest = largest_square(&s);
        tp_comparison wanted = {0};
        uint64_t worst = 0;
        bool is_close = s.tolerance.norm > 0 && largest > squared(DBL_MAX);
        for (size_t i = 0; i < s.count; i++)
            model_add(&wanted, &worst, i, model_element(&s, i, largest, &is_close));
        if (is_close)
            continue;
        *(wanted.mismatches ? &failing : &passing) += 1;
        FOR_EACH_PATH
        {
            tp_comparison got;
            const uint32_t saved = tpi_fp_read();
            tpi_fp_write(mode_word(round % MODE_COUNT));
            const tp_status status =
                tp_compare(s.element, s.expected, s.actual, s.count, &s.tolerance, &got);
            tpi_fp_write(saved);
            REQUIRE(status == TP_OK, "round %zu", round);
            ASSERT_SAME(got, wanted, "round %zu, type %d", round, s.element);
        }
    }
    cr_assert(passing > rounds / 5 && failing > rounds / 5);
}

#define MISMATCHES(type, expected, actual, count, ...) \
    count_mismatches(TP_TYPE_OF(type), expected, actual, count, &(tp_tolerance){__VA_ARGS__})

static size_t count_mismatches(tp_type type, const void *expected, const void *actual, size_t count,
                               const tp_tolerance *tolerance)
{
    tp_comparison result;
    cr_assert_eq(tp_compare(type, expected, actual, count, tolerance, &result), TP_OK);
    return result.mismatches;
}

Test(elements, a_modulus_includes_its_limit_at_every_scale)
{
    static const double scales[] = {0x1p-1060, 0x1p-540, 1, 0x1p520, 0x1p1020};
    for (size_t i = 0; i < sizeof scales / sizeof *scales; i++) {
        const double expected[] = {6 * scales[i], 8 * scales[i]};
        const double actual[] = {9 * scales[i], 12 * scales[i]};
        const double limit = 5 * scales[i];
        cr_assert_eq(MISMATCHES(double complex, expected, actual, 1, .abs = limit), 0);
        cr_assert_eq(MISMATCHES(double complex, expected, actual, 1, .abs = nextafter(limit, 0)),
                     1);
        cr_assert_eq(MISMATCHES(double complex, expected, actual, 1, .rel = 0.5), 0);
        cr_assert_eq(MISMATCHES(double complex, expected, actual, 1, .rel = 0.499), 1);
        cr_assert_eq(MISMATCHES(double complex, expected, actual, 1, .norm = 0.5), 0);
        cr_assert_eq(MISMATCHES(double complex, expected, actual, 1, .norm = 0.499), 1);
    }
    const double huge[] = {DBL_MAX, DBL_MAX};
    cr_assert_eq(MISMATCHES(double complex, huge, ((double[]){DBL_MAX, 0}), 1, .rel = 0.5), 1);
}

Test(elements, planes_are_indexed_by_element_and_their_gaps_do_not_count)
{
    const float complex expected[] = {1, 2, 1e9F, 3, 100 * I};
    const float complex actual[] = {1, 2.5F, 3 + 2 * I, 100 * I};
    tp_comparison result;
    cr_assert_eq(tp_compare_2d(TP_COMPLEX_F32, expected, 3, actual, 2, 2, 2,
                               &(tp_tolerance){.norm = 0.01}, &result),
                 TP_OK);
    cr_assert(result.mismatches == 1 && result.first == 2);
    const double bounds[] = {0, 0.25, 2, 0};
    cr_assert_eq(tp_compare_2d(TP_COMPLEX_F32, expected, 3, actual, 2, 2, 2,
                               &(tp_tolerance){.abs_each = bounds}, &result),
                 TP_OK);
    cr_assert(result.mismatches == 1 && result.first == 1);
}

Test(elements, bad_limits_are_refused)
{
    const float values[] = {1, 2};
    const tp_tolerance bad[] = {{.norm = -1},
                                {.norm = NAN},
                                {.abs_each = (double[]){0, -1}},
                                {.abs_each = (double[]){NAN, 0}}};
    tp_comparison result;
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        cr_assert_eq(tp_compare(TP_F32, values, values, 2, &bad[i], &result), TP_ERROR_ARGUMENT);
    cr_assert_eq(tp_compare(TP_BOOL + 1, values, values, 1, NULL, &result), TP_ERROR_ARGUMENT);
}

Test(elements, a_complex_fill_is_that_of_its_components)
{
    double complex numbers[TP_MAX_SPECIALS];
    double parts[2 * TP_MAX_SPECIALS];
    cr_assert_eq(tp_fill(TP_COMPLEX_F64, numbers, 20, &(tp_fill_options){TP_FILL_BITS, .first = 3}),
                 TP_OK);
    cr_assert_eq(tp_fill(TP_F64, parts, 40, &(tp_fill_options){TP_FILL_BITS, .first = 6}), TP_OK);
    cr_assert_arr_eq(numbers, parts, 40 * sizeof *parts);

    size_t counts[2];
    cr_assert_eq(tp_specials(TP_COMPLEX_F64, numbers, TP_MAX_SPECIALS, &counts[0]), TP_OK);
    cr_assert_eq(tp_specials(TP_F64, parts, TP_MAX_SPECIALS, &counts[1]), TP_OK);
    cr_assert_eq(counts[0], counts[1]);
    for (size_t i = 0; i < counts[0]; i++) {
        cr_assert_eq(tpi_load(TP_F64, numbers, 2 * i), tpi_load(TP_F64, parts, i));
        cr_assert_eq(tpi_load(TP_F64, numbers, 2 * i + 1),
                     tpi_load(TP_F64, parts, (i + 1) % counts[0]));
    }
}

Test(elements, a_bool_is_filled_with_both_values_and_no_other)
{
    uint8_t bytes[256];
    for (tp_fill_kind kind = 0; kind <= TP_FILL_SPECIALS; kind++) {
        size_t counts[UINT8_MAX + 1] = {0};
        cr_assert_eq(
            tp_fill(TP_TYPE_OF(bool), bytes, sizeof bytes, &(tp_fill_options){.kind = kind}),
            TP_OK);
        for (size_t i = 0; i < sizeof bytes; i++)
            counts[bytes[i]]++;
        cr_assert(counts[0] > 32 && counts[1] > 32 && counts[0] + counts[1] == sizeof bytes);
    }
    const tp_bounds bounds = {2, 9, false};
    cr_assert_eq(tp_fill(TP_BOOL, bytes, 1, &(tp_fill_options){.bounds = &bounds}),
                 TP_ERROR_ARGUMENT);
    size_t count;
    cr_assert_eq(tp_specials(TP_BOOL, bytes, sizeof bytes, &count), TP_OK);
    cr_assert(count == 2 && bytes[0] == 0 && bytes[1] == 1);
}
