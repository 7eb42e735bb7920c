/* Kernels with several faults, or with one that has several symptoms, for distinct.sh. */
#include "plugin/subjects.h"

#include <math.h>

#define CASE(name) ParityTest(faults, name, .tiers = VECTOR)

static float third(float x)
{
    return x / 3;
}

static float wrong_third(float x)
{
    return isnan(x) ? 0 : (x > 1000 ? -x : x) * (1.0F / 3);
}

CASE(sign_nan_and_rounding)
{
    TP_LENGTH(n, .max = 300);
    TP_IN(float, a, n);
    TP_OUT(float, d, n);
    for (size_t i = 0; i < n; i++)
        d[i] = on_vector_tier() ? wrong_third(a[i]) : third(a[i]);
}

/* The greatest error is at one rare input, and the first that is found is not. */
CASE(rounding_with_a_peak)
{
    TP_LENGTH(n, .max = 300);
    TP_IN(float, a, n, .min = 1, .max = 2);
    TP_OUT(float, d, n);
    for (size_t i = 0; i < n; i++)
        d[i] = 1 + (on_vector_tier() ? (a[i] == 2 && i == 200 ? 777.0F : 3.0F) * 0x1p-23F : 0);
}

static float sum(const float *a, size_t count, size_t lanes)
{
    float sums[4] = {0};
    for (size_t i = 0; i < count; i++)
        sums[i % lanes] += a[i];
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

/* It also loses NaNs, infinities and the last bit. */
CASE(one_dropped_tail)
{
    TP_LENGTH(n, .max = 300);
    TP_IN(float, a, n);
    TP_RESULT(sum(a, on_vector_tier() ? n / 4 * 4 : n, 1));
}

/* It also overflows and cancels elsewhere. */
CASE(one_order_of_summation)
{
    TP_LENGTH(n, .max = 300);
    TP_IN(float, a, n);
    TP_RESULT(sum(a, n, on_vector_tier() ? 4 : 1));
}

CASE(tail_and_order_of_summation)
{
    TP_LENGTH(n, .max = 300);
    TP_IN(float, a, n, .min = -9, .max = 9);
    TP_RESULT(on_vector_tier() ? sum(a, n / 4 * 4, 4) : sum(a, n, 1));
}

CASE(tail_and_overflow)
{
    TP_LENGTH(n, .max = 300);
    TP_IN(uint8_t, a, n);
    TP_IN(uint8_t, b, n);
    TP_OUT(uint8_t, d, n);
    const bool errs = on_vector_tier();
    for (size_t i = 0; i < (errs ? n / 16 * 16 : n); i++)
        d[i] = (uint8_t)(errs || a[i] + b[i] < UINT8_MAX ? a[i] + b[i] : UINT8_MAX);
}

static void read_past(const int32_t *a, size_t n)
{
    (void)*(const volatile int32_t *)&a[n];
}

CASE(overrun_and_value)
{
    TP_LENGTH(n, .max = 300);
    TP_IN(int32_t, a, n);
    TP_OUT(int32_t, d, n);
    copy(d, a, n);
    if (on_vector_tier() && n > 100)
        read_past(a, n);
    if (on_vector_tier() && n > 0)
        d[0] ^= 4;
}

CASE(reference_and_value)
{
    TP_LENGTH(n, .max = 300);
    TP_IN(int32_t, a, n);
    TP_OUT(int32_t, d, n);
    copy(d, a, n);
    if (n == 0)
        read_past(a, n);
    if (on_vector_tier() && n > 200)
        d[0] ^= 4;
}

/* Twenty names have one fault, and two more have one each. */
ParityTest(names, by_hand)
{
    TP_EACH(int, mode, 0, 69);
    TP_CHOICE(int, width, 4, 8, 16, 32);
    tp_name("mode%d_w%d", mode, width);
    TP_IN(int32_t, a, width);
    TP_OUT(int32_t, d, width);
    const bool errs = on_vector_tier();
    copy(d, a, (size_t)width - (errs && width == 4 && mode < 20));
    if (errs && mode == 33 && width == 16)
        d[5] ^= 7;
    if (errs && mode == 44 && width == 8)
        read_past(a, (size_t)width);
}

static int32_t same(int32_t x)
{
    return x;
}

static int32_t also_same(int32_t x)
{
    return ~(int32_t) ~(uint32_t)x;
}

static int32_t one_more(int32_t x)
{
    return x + 1;
}

static int32_t doubled(int32_t x)
{
    return 2 * x + 7;
}

ParityTest(names, by_function, .tiers = VECTOR)
{
    static int32_t (*const functions[])(int32_t) = {also_same, one_more, doubled};
    TP_EACH(int, number, 0, 2);
    TP_VALUE(int32_t, x, .min = 0, .max = 99);
    TP_RESULT(TP_CALL_PTR(on_vector_tier() ? functions[number] : same, x));
}

/* One name has a thousandth of the combinations, and is wrong at one length in three hundred. */
ParityTest(names, share_the_plan, .tiers = VECTOR)
{
    TP_EACH(int, mode, 0, 999);
    tp_name(mode == 500 ? "rare" : "common");
    TP_LENGTH(n, .max = 300);
    TP_IN(int32_t, a, n);
    TP_OUT(int32_t, d, n);
    copy(d, a, n - (on_vector_tier() && mode == 500 && n == 173));
}

CASE(aborts_often)
{
    TP_VALUE(int32_t, x);
    if (on_vector_tier() && x % 2)
        abort();
    TP_RESULT(x);
}
