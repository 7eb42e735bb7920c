/* A suite that stands for many builds: CHANGE names the one way in which this one differs. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <tierparity/criterion.h>

#define TIERS .tiers = "scalar,sse2,neon"

static bool changed(const char *name)
{
    const char *const change = getenv("CHANGE");
    return change && strcmp(change, name) == 0;
}

static float from_bits(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static void halve(float *out, const float *in, size_t n)
{
    const bool flushes = changed("subnormal");
    const bool other_nan = changed("payload");
    for (size_t i = 0; i < n; i++)
        out[i] = isnan(in[i]) ? from_bits(other_nan ? 0xffc00000 : 0x7fc00001)
                 : flushes && fpclassify(in[i]) == FP_SUBNORMAL ? 0
                                                                : in[i] / 2;
    if (n > 2000 && changed("long"))
        out[2000] = 3;
}

/* It has no entry for a tier, so the others share the scalar tier's verdict. */
TP_KERNEL(halve_kernel, halve);

ParityTest(exact, halve, TIERS)
{
    TP_LENGTH(n, .max = 5000);
    TP_IN(float, in, n, .min = changed("bounds") ? 0 : NAN);
    TP_OUT(float, out, n, .may_alias = in);
    tp_assume(!changed("assume") || n != 3);
    TP_CALL(halve_kernel, out, in, n);
    if (changed("added"))
        TP_RESULT(n);
    if (changed("failing"))
        cr_assert_lt(n, 9);
}

ParityTest(exact, payloads, TIERS, .nan = TP_NAN_BITS)
{
    TP_LENGTH(n, .max = 100);
    TP_IN(float, in, n);
    TP_OUT(float, out, n);
    TP_CALL(halve_kernel, out, in, n);
}

/* It writes the even columns only. */
ParityTest(exact, untouched, TIERS)
{
    TP_LENGTH(width, .max = 100);
    TP_LENGTH(height, .max = 4);
    TP_IN_2D(uint8_t, in, width, height);
    TP_OUT_2D(uint8_t, out, width, height, .negative_stride = true);
    (void)tp_current_tier();
    const ptrdiff_t step = changed("writes_more") ? 1 : changed("writes_less") ? 4 : 2;
    for (ptrdiff_t y = 0; y < (ptrdiff_t)height; y++)
        for (ptrdiff_t x = 0; x < (ptrdiff_t)width; x += step)
            out[y * out_stride + x] = in[y * in_stride + x];
}

ParityTest(exact, results, TIERS)
{
    TP_LENGTH(n, .max = 100);
    TP_IN(int32_t, in, n);
    (void)tp_current_tier();
    TP_RESULT_ARRAY(in, changed("count") ? n / 2 : n);
    for (size_t i = 0; i < n; i++)
        TP_RESULT(in[i] ^ (i == 99 && changed("late_result")));
}

static void copy_with_error(float *out, const float *in, size_t n)
{
    const int ulps = changed("1ulp") ? 1 : changed("3ulp") ? 3 : 0;
    for (size_t i = 0; i < n; i++) {
        out[i] = in[i];
        for (int step = 0; step < ulps; step++)
            out[i] = nextafterf(out[i], 4);
    }
    (void)tp_current_tier();
}

ParityTest(tolerant, copy, TIERS, .ulp = 2)
{
    TP_LENGTH(n, .max = 1000);
    TP_IN(float, in, n, .min = 1, .max = 2);
    TP_OUT(float, out, n);
    copy_with_error(out, in, n);
}

ParityTest(tolerant, block, TIERS, .ulp = 2)
{
    TP_IN(float, in, 4096, .min = 1, .max = 2);
    TP_OUT(float, out, 4096);
    copy_with_error(out, in, 4096);
}

/* Its output is too large to be stored as values. */
ParityTest(tolerant, huge, .tiers = "scalar", .ulp = 2)
{
    const size_t n = 300000;
    TP_OUT(float, out, n, .mask = changed("masked") ? ~1U : ~0U);
    const float value = changed("1ulp") ? nextafterf(1, 2) : 1;
    for (size_t i = 0; i < n; i++)
        out[i] = value;
    if (changed("one_wrong"))
        out[234567] = 1.01f;
    (void)tp_current_tier();
}

/* Only the first of its cases keep the values of their results. */
ParityTest(tolerant, results, .tiers = "scalar", .ulp = 2)
{
    TP_EACH(int, part, 0, 9);
    TP_IN(float, in, 1000, .min = 1, .max = 2);
    float out[1000];
    copy_with_error(out, in, 1000);
    for (size_t i = 0; i < 1000; i++) {
        TP_RESULT(part == 8 && i == 777 && changed("one_wrong") ? -out[i] : out[i]);
        TP_RESULT(i);
    }
}

ParityTest(known, negative, TIERS)
{
    TP_VALUE(int8_t, x);
    TP_OUT(int32_t, out, 64);
    (void)tp_current_tier();
    const bool declared = changed("known");
    for (size_t i = 0; i < 64; i++)
        out[i] = x < 0 && (declared || changed("unknown")) ? 0 : x;
    if (declared)
        tp_known("scalar,sse2,neon", x < 0, "negative values are clamped now");
    tp_assume(x != 5);
}

ParityTest(listed, skippable, TIERS)
{
    if (changed("skipped"))
        cr_skip_test("not in this build");
    TP_VALUE(uint8_t, x);
    TP_RESULT(x + 0 * tp_current_tier());
}

ParityTest(listed, plain, TIERS)
{
    cr_assert_lt(tp_current_tier(), TP_TIER_COUNT);
}

ParameterizedTestParameters(listed, scale)
{
    static int factors[] = {2, 3, 4};
    return cr_make_param_array(int, factors, changed("fewer") ? 1 : changed("more") ? 3 : 2);
}

ParameterizedParityTest(const int *factor, listed, scale, TIERS)
{
    TP_VALUE(uint8_t, x);
    (void)tp_current_tier();
    TP_RESULT(x * *factor + (*factor == 3 && changed("parameter")));
}

static int negate_plainly(int x)
{
    return -x;
}

static int negate_by_bits(int x)
{
    return ~x + 1;
}

static const tp_route routes[] = {
    {.tier = "scalar", .env = "ROUTE=plain"},
    {.tier = "sse2", .env = "ROUTE=bits"},
    {.tier = "neon", .env = "ROUTE=bits"},
    {0},
};

ParityTest(routed, negate, .via = routes)
{
    TP_LENGTH(n, .max = 20);
    TP_IN(int16_t, in, n);
    TP_OUT(int32_t, out, n);
    const char *const route = getenv("ROUTE");
    cr_assert_not_null(route);
    int (*volatile const negate)(int) = route[0] == 'p' ? negate_plainly : negate_by_bits;
    for (size_t i = 0; i < n; i++)
        out[i] = negate(in[i]) + (in[i] == INT16_MIN && changed("routed"));
}
