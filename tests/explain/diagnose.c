/* The diagnosis names the cause of a planted fault, and no other. */
#include "explain/failing.h"

#include "explain/diagnose.h"

#define CAUSE(name) tpi_cause_bit(TPI_CAUSE_##name)

static subject diagnosed;

static void close_sides(void)
{
    tpi_close_group(diagnosed.group);
}

TestSuite(diagnose, .fini = close_sides);

/* Both parts of the diagnosis start from a shrunk case. */
static void expect_causes(void (*body)(void *), tpi_case failing, uint64_t expected)
{
    open_subject(&diagnosed, body, failing);
    tpi_shrink(&diagnosed.experiment);
    const tpi_cause in_values = tpi_diagnose_values(&diagnosed.experiment);
    describe_best(&diagnosed);
    tpi_diagnose_setting(&diagnosed.experiment, &diagnosed.failure);
    const uint64_t causes =
        diagnosed.failure.causes | (in_values == TPI_CAUSE_COUNT ? 0 : tpi_cause_bit(in_values));
    cr_expect_eq(causes, expected, "the causes are %#lx, not %#lx", causes, expected);
}

static tpi_case case_of(tpi_pattern pattern)
{
    tpi_case self = ordinary_case(301);
    self.pattern = pattern;
    return self;
}

/* A body whose reference copies. The vector tier gives `wrong` for element `i`. */
#define COPY_BODY(name, type, wrong)                        \
    BODY(name)                                              \
    {                                                       \
        TP_LENGTH(n);                                       \
        TP_IN(type, x, n);                                  \
        TP_OUT(type, y, n);                                 \
        for (size_t i = 0; i < n; i++)                      \
            y[i] = on_vector_tier() ? (type)(wrong) : x[i]; \
    }

COPY_BODY(always_wrong, int32_t, x[i] ^ 1)

Test(diagnose, names_nothing_where_nothing_applies)
{
    expect_causes(always_wrong, case_of(TPI_ORDINARY), 0);
}

COPY_BODY(wrong_tail, int32_t, x[i] ^ (i >= n / 8 * 8))

Test(diagnose, tail)
{
    expect_causes(wrong_tail, case_of(TPI_ORDINARY), CAUSE(TAIL));
}

COPY_BODY(unwritten_tail, int32_t, i < n / 8 * 8 ? x[i] : y[i])

Test(diagnose, never_written)
{
    expect_causes(unwritten_tail, case_of(TPI_ORDINARY), CAUSE(NEVER_WRITTEN) | CAUSE(TAIL));
}

COPY_BODY(wrong_lane, int32_t, x[i] ^ (i % 8 == 3))

Test(diagnose, one_lane)
{
    expect_causes(wrong_lane, case_of(TPI_ORDINARY), CAUSE(ONE_LANE));
    cr_expect(diagnosed.failure.lane == 3 && diagnosed.failure.lanes == 8);
}

COPY_BODY(swapped_pairs, int32_t, x[(i ^ 1) < n ? i ^ 1 : i])

Test(diagnose, permuted)
{
    expect_causes(swapped_pairs, case_of(TPI_ORDINARY), CAUSE(PERMUTED));
}

COPY_BODY(wrong_when_long, int32_t, x[i] ^ (n >= 1000))

Test(diagnose, long_length)
{
    expect_causes(wrong_when_long, ordinary_case(3000), CAUSE(LONG));
}

/* The first key that it meets is the one rare key, whose stream is wrong in one place. */
BODY(wrong_for_one_key)
{
    static uint64_t rare;
    TP_LENGTH(n);
    TP_IN(uint64_t, key, 32);
    TP_OUT(uint64_t, y, n);
    uint64_t state = 0;
    for (size_t i = 0; i < 32; i++)
        state = 31 * state + key[i];
    rare = rare ? rare : state;
    for (size_t i = 0; i < n; i++)
        y[i] = state + i + (on_vector_tier() && state == rare && i == 2047);
}

Test(diagnose, a_rare_value_far_in_is_no_fault_of_the_length)
{
    expect_causes(wrong_for_one_key, ordinary_case(3000), 0);
}

COPY_BODY(needs_alignment, int32_t, x[i] ^ ((uintptr_t)x % 16 != 0))

Test(diagnose, alignment_of_one_buffer)
{
    tpi_case failing = case_of(TPI_ORDINARY);
    memset(failing.places, TPI_PLACE_OFFSET, sizeof failing.places);
    expect_causes(needs_alignment, failing, CAUSE(ALIGNMENT));
    cr_expect(diagnosed.failure.arrays[0].misalignment_matters);
    cr_expect_not(diagnosed.failure.arrays[1].misalignment_matters);
}

COPY_BODY(loses_nan, float, isnan(x[i]) ? 3 : x[i])

Test(diagnose, nan)
{
    expect_causes(loses_nan, case_of(TPI_WALK), CAUSE(NAN));
}

COPY_BODY(flushes, float, fpclassify(x[i]) == FP_SUBNORMAL ? copysignf(0, x[i]) : x[i])

Test(diagnose, subnormal)
{
    expect_causes(flushes, case_of(TPI_WALK), CAUSE(SUBNORMAL));
}

COPY_BODY(loses_zero_sign, float, x[i] == 0 ? fabsf(x[i]) : x[i])

Test(diagnose, zero_sign)
{
    expect_causes(loses_zero_sign, case_of(TPI_WALK), CAUSE(ZERO_SIGN));
}

BODY(extends_the_sign)
{
    TP_LENGTH(n);
    TP_IN(uint8_t, x, n);
    TP_OUT(int32_t, y, n);
    for (size_t i = 0; i < n; i++)
        y[i] = on_vector_tier() ? (int8_t)x[i] : x[i];
}

Test(diagnose, signedness)
{
    expect_causes(extends_the_sign, case_of(TPI_ORDINARY), CAUSE(SIGNEDNESS));
}
