/* Tests that could pass without proving anything, and their honest twins. Each suite is named after
 * the outcome that its tests should have on the vector tier; proof.sh checks that. */
#include "plugin/subjects.h"

#include <complex.h>
#include <math.h>

#define CASE(outcome, ...) ParityTest(outcome, __VA_ARGS__, .tiers = VECTOR)

/* Known failures */

typedef enum flaw {
    NO_FLAW,
    OVERRUNS,
    SPOILS_NEIGHBOUR,
} flaw;

/* The vector tier turns negative numbers into 0, which is known. */
static void copy_clamping(int32_t *to, const int32_t *from, size_t n, flaw also)
{
    for (size_t i = 0; i < n; i++) {
        const bool clamps = on_vector_tier() && from[i] < 0;
        to[i] = clamps ? 0 : from[i];
        if (clamps && also == OVERRUNS)
            to[n] = 0;
        if (clamps && also == SPOILS_NEIGHBOUR && i > 0 && from[i - 1] >= 0)
            to[i - 1] ^= 1;
    }
}

static void excuse_case(flaw also)
{
    TP_LENGTH(n, .max = 40);
    TP_IN(int32_t, from, n);
    TP_OUT(int32_t, to, n);
    bool has_negative = false;
    for (size_t i = 0; i < n; i++)
        has_negative |= from[i] < 0;
    tp_known(VECTOR, has_negative, "it clamps");
    copy_clamping(to, from, n, also);
}

static void excuse_elements(flaw also)
{
    TP_LENGTH(width, .max = 40);
    TP_LENGTH(height, .max = 4);
    TP_IN_2D(int32_t, from, width, height);
    TP_OUT_2D(int32_t, to, width, height, .negative_stride = true);
    for (ptrdiff_t y = 0; y < (ptrdiff_t)height; y++) {
        copy_clamping(to + y * to_stride, from + y * from_stride, width, also);
        for (size_t x = 0; x < width; x++)
            if (from[y * from_stride + (ptrdiff_t)x] < 0 && y % 2)
                tp_known_at(VECTOR, to, (size_t)y * width + x, "it clamps");
            else if (from[y * from_stride + (ptrdiff_t)x] < 0)
                tp_known_at(VECTOR, to + y * to_stride, x, "it clamps");
    }
}

CASE(passed, known_values)
{
    excuse_case(NO_FLAW);
}

CASE(failed_case, known_values_but_an_overrun)
{
    excuse_case(OVERRUNS);
}

CASE(passed, known_elements)
{
    excuse_elements(NO_FLAW);
}

CASE(failed_case, known_elements_but_a_neighbour)
{
    excuse_elements(SPOILS_NEIGHBOUR);
}

/* One array holds two results in turn, and only the first is excused. */
static void excuse_reused_array(bool second_differs)
{
    TP_VALUE(int32_t, x);
    int32_t pair[] = {x, on_vector_tier()};
    tp_known_at(VECTOR, pair, 1, "it names the tier");
    TP_RESULT_ARRAY(pair, 2);
    pair[1] = second_differs && on_vector_tier();
    TP_RESULT_ARRAY(pair, 2);
}

CASE(passed, known_element_of_a_result_array)
{
    excuse_reused_array(false);
}

CASE(failed_case, known_element_of_another_result_array)
{
    excuse_reused_array(true);
}

CASE(failed_case, misuse_known_element_past_the_end)
{
    COPY_WITH(copy);
    tp_known_at(VECTOR, to, n, "too far");
}

CASE(failed_case, misuse_known_element_of_an_input)
{
    COPY_WITH(copy);
    tp_known_at(VECTOR, from, 0, "not an output");
}

CASE(failed_case, known_assertion_but_an_overrun)
{
    TP_LENGTH(n, .max = 40);
    TP_OUT(int32_t, to, n);
    const bool errs = on_vector_tier() && n == 7;
    tp_known(VECTOR, n == 7, "it asserts");
    cr_expect_not(errs);
    for (size_t i = 0; i < n; i++)
        to[i] = (int32_t)n;
    if (errs)
        to[n] = 0;
}

static void excuse_overrun(bool value_differs)
{
    TP_LENGTH(n, .max = 40);
    TP_OUT(int32_t, to, n);
    const bool errs = on_vector_tier() && n == 7;
    tp_known_fault(VECTOR, n == 7, "it overruns");
    for (size_t i = 0; i < n; i++)
        to[i] = (int32_t)n + (errs && value_differs);
    if (errs)
        to[n] = 0;
}

CASE(passed, known_overrun)
{
    excuse_overrun(false);
}

CASE(failed_case, known_overrun_but_a_value)
{
    excuse_overrun(true);
}

/* Tolerances */

static void halve_with_status(bool status_is_first, int error)
{
    TP_VALUE(float, x, .min = 100, .max = 1000);
    const int status = on_vector_tier() ? error : 0;
    if (status_is_first)
        TP_RESULT(status);
    TP_RESULT(x / 2 + (float)on_vector_tier());
    if (!status_is_first)
        TP_RESULT(status);
}

CASE(passed, floats_beside_a_status, .abs = 2)
{
    halve_with_status(true, 0);
}

CASE(failed_case, status_before_floats, .abs = 2)
{
    halve_with_status(true, -1);
}

CASE(failed_case, status_after_floats, .rel = 0.5, .abs = 2)
{
    halve_with_status(false, -1);
}

CASE(passed, integers_alone, .abs = 1)
{
    TP_VALUE(float, x, .min = 100, .max = 1000);
    TP_OUT(float, scratch, 1, .compare = false);
    TP_RESULT((int)x + on_vector_tier());
}

CASE(passed, integers_with_their_own_tolerance, .abs = 1)
{
    TP_VALUE(float, x, .min = 100, .max = 1000);
    TP_RESULT((int)x + on_vector_tier(), .abs = 1);
    TP_RESULT(x);
}

static void scale_complex(float factor)
{
    TP_VALUE(float, x, .min = 1, .max = 2);
    const float complex z[] = {x, x * I * (on_vector_tier() ? factor : 1)};
    TP_RESULT_ARRAY(z, 2, .ulp = 4);
}

CASE(passed, complex_within_its_ulps)
{
    scale_complex(1 + 0x1p-23F);
}

CASE(failed_case, complex_with_another_exponent)
{
    scale_complex(16);
}

typedef struct counted {
    int32_t count;
} counted;

CASE(failed_case, struct_under_the_tolerance_of_its_test, .abs = 1)
{
    TP_VALUE(int16_t, x);
    const counted value = {x ^ on_vector_tier()};
    TP_RESULT_ARRAY(&value, 1);
}

CASE(failed_case, misuse_struct_with_a_tolerance)
{
    TP_VALUE(int16_t, x);
    const counted value = {x ^ on_vector_tier()};
    TP_RESULT_ARRAY(&value, 1, .abs = 1);
}

CASE(failed_case, last_element_of_an_array_of_rows)
{
    TP_VALUE(int16_t, x);
    const int32_t rows[2][4] = {{x}, {[3] = on_vector_tier()}};
    TP_RESULT_ARRAY(rows, 2);
}

/* Excuses that leave nothing to test */

CASE(known_to_differ, in_every_case_with_values)
{
    TP_LENGTH(n);
    TP_IN(int32_t, from, n, .max = -1);
    TP_OUT(int32_t, to, n);
    tp_known(VECTOR, n > 0, "it clamps");
    copy_clamping(to, from, n, NO_FLAW);
}

CASE(known_to_differ, whether_or_not_it_does)
{
    TP_VALUE(int32_t, x);
    tp_known(VECTOR, true, "it clamps");
    TP_RESULT(on_vector_tier() && x < 0 ? 0 : x);
}

CASE(known_to_differ, at_every_element)
{
    TP_LENGTH(n, .max = 40);
    TP_IN(int32_t, from, n);
    TP_OUT(int32_t, to, n);
    for (size_t i = 0; i < n; i++)
        tp_known_at(VECTOR, to, i, "it clamps");
    copy_clamping(to, from, n, NO_FLAW);
}

CASE(passed, known_last_element_of_every_case)
{
    TP_LENGTH(n, .min = 2, .max = 40);
    TP_IN(int32_t, from, n);
    TP_OUT(int32_t, to, n);
    copy(to, from, n);
    to[n - 1] ^= on_vector_tier();
    tp_known_at(VECTOR, to, n - 1, "it marks the end");
}

/* Outputs that cannot fail */

CASE(output_unwritten, beside_one_that_is_written)
{
    COPY_WITH(copy);
    TP_OUT(int32_t, culprit, n);
}

CASE(output_unwritten, though_it_may_lie_over_an_input)
{
    COPY_WITH(copy);
    TP_OUT(int32_t, culprit, n, .may_alias = from);
}

CASE(passed, output_written_at_one_length)
{
    COPY_WITH(copy);
    TP_OUT(int32_t, rare, 1);
    TP_OUT(int32_t, empty, 0);
    TP_OUT(int32_t, scratch, n, .compare = false);
    if (n == 37)
        rare[0] = from[0];
}

CASE(inout_unchanged, alone)
{
    TP_LENGTH(n, .max = 40);
    TP_INOUT(int32_t, culprit, n);
    int32_t lost[40];
    TP_CALL(copy, lost, culprit, n);
}

CASE(passed, inout_unchanged_beside_an_output)
{
    TP_LENGTH(n, .max = 40);
    TP_INOUT(int32_t, from, n);
    TP_OUT(int32_t, to, n);
    TP_CALL(copy, to, from, n);
}

CASE(passed, status_and_cleared_input_beside_an_output)
{
    TP_LENGTH(n, .max = 40);
    TP_INOUT(int32_t, from, n);
    TP_OUT(int32_t, to, n);
    TP_CALL(copy, to, from, n);
    memset(from, 0, n * sizeof *from);
    TP_RESULT(0);
}

static void halve(float *to, const float *from, size_t n)
{
    for (size_t i = 0; i < n; i++)
        to[i] = from[i] / 2;
}
PAIR(halve, halve, halve);

static void halve_up_to(double greatest)
{
    TP_LENGTH(n, .max = 40);
    TP_IN(float, from, n, .min = -greatest, .max = greatest, .finite = false);
    TP_OUT(float, culprit, n);
    TP_CALL(halve, culprit, from, n);
}

CASE(zeros_pass, within_abs, .abs = 0.5)
{
    halve_up_to(1);
}

CASE(passed, just_past_abs, .abs = 0.499)
{
    halve_up_to(1);
}

CASE(zeros_pass, within_rel, .rel = 1)
{
    halve_up_to(1e9);
}

CASE(zeros_pass, within_ulp, .ulp = 1e10)
{
    halve_up_to(1e9);
}

CASE(zeros_pass, under_a_mask)
{
    TP_VALUE(uint8_t, x);
    const uint32_t culprit[] = {x ^ (uint32_t)on_vector_tier()};
    TP_RESULT_ARRAY(culprit, 1, .mask = 0xff00);
}

CASE(passed, warns_of_a_scalar_that_passes_as_zero)
{
    TP_VALUE(float, x, .min = 0, .max = 1);
    TP_RESULT(x + (float)on_vector_tier(), .abs = 1.5);
}

CASE(passed, warns_of_a_constant_output_beside_another)
{
    COPY_WITH(copy);
    TP_OUT(int32_t, constant, 1);
    constant[0] = 5;
}

/* A test is judged over all of its parameters. */
static void copy_twice_if(bool copies_twice)
{
    COPY_WITH(copy);
    TP_OUT(int32_t, culprit, n);
    if (copies_twice)
        copy(culprit, from, n);
}

ParameterizedTestParameters(passed, output_written_for_one_parameter)
{
    static bool flags[] = {false, false, true, false};
    return cr_make_param_array(bool, flags, 4);
}

ParameterizedParityTest(const bool *flag, passed, output_written_for_one_parameter, .tiers = VECTOR)
{
    copy_twice_if(*flag);
}

ParameterizedTestParameters(output_unwritten, for_any_parameter)
{
    static bool flags[] = {false, false};
    return cr_make_param_array(bool, flags, 2);
}

ParameterizedParityTest(const bool *flag, output_unwritten, for_any_parameter, .tiers = VECTOR)
{
    copy_twice_if(*flag);
}
