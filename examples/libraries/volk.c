/* VOLK, whose `_manual` functions take the name of an implementation. A name that VOLK does not
 * know runs the generic one, which the matrix would show as "same as scalar". */
#include <math.h>
#include <tierparity/criterion.h>

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpedantic" /* VOLK's complex integer types */
#include <volk/volk.h>
#pragma GCC diagnostic pop

static const char *implementation;

static void choose(tp_tier tier)
{
    static const char *const names[TP_TIER_COUNT] = {[TP_TIER_SCALAR] = "generic",
                                                     [TP_TIER_SSE2] = "u_sse2",
                                                     [TP_TIER_SSE4] = "u_orc",
                                                     [TP_TIER_AVX] = "u_avx"};
    implementation = names[tier];
}

static const tp_route volk[] = {
    {.tier = "scalar", .enter = choose},
    {.tier = "sse2", .enter = choose},
    {.tier = "sse4", .enter = choose},
    {.tier = "avx", .enter = choose},
    {0},
};

ParityTest(volk, convert, .via = volk, .tiers = "sse2,avx")
{
    TP_LENGTH(n, .max = 1 << 16);
    TP_IN(float, x, n, .finite = true);
    TP_OUT(int32_t, y, n);
    for (size_t i = 0; i < n; i++)
        if (x[i] >= 0x1p31F)
            tp_known_at("sse2,avx", y, i, "vector code turns 2^31 and more into INT32_MIN");
    volk_32f_s32f_convert_32i_manual(y, x, 1, (unsigned)n, implementation);
}

ParityTest(volk, max, .via = volk, .tiers = "sse4,avx")
{
    TP_LENGTH(n, .max = 1 << 16);
    TP_IN(float, a, n, .finite = true);
    TP_IN(float, b, n, .finite = true);
    TP_OUT(float, max, n, .abs = 0);
    tp_known_fault("sse4", true, "the code that Orc generates leaves FTZ and DAZ on");
    for (size_t i = 0; i < n; i++)
        if (fpclassify(fmaxf(a[i], b[i])) == FP_SUBNORMAL)
            tp_known_at("sse4", max, i, "it flushes subnormals");
    volk_32f_x2_max_32f_manual(max, a, b, (unsigned)n, implementation);
}
