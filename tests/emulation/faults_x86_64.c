/* Kernels whose faults only another x86-64 CPU shows, each beside a correct twin. */
#include "os/emulation.h"

#include <tierparity/criterion.h>

#include <immintrin.h>
#include <stdlib.h>

static void shift_c(uint32_t *out, const uint32_t *in, size_t n)
{
    for (size_t i = 0; i < n; i++)
        out[i] = in[i] << 1;
}

TP_TARGET(sse4) static void shift_sse4(uint32_t *out, const uint32_t *in, size_t n)
{
    size_t i = 0;
    for (; i + 4 <= n; i += 4)
        _mm_storeu_si128((void *)(out + i),
                         _mm_slli_epi32(_mm_loadu_si128((const void *)(in + i)), 1));
    shift_c(out + i, in + i, n - i);
}

/* Gives the right answer, on a CPU with AVX2. */
TP_TARGET(sse4) static void shift_sse4_with_avx2(uint32_t *out, const uint32_t *in, size_t n)
{
    size_t i = 0;
    for (; i + 4 <= n; i += 4) {
        __m128i lanes = _mm_loadu_si128((const void *)(in + i));
        __asm__("vpsllvd %1, %0, %0" : "+x"(lanes) : "x"(_mm_set1_epi32(1)));
        _mm_storeu_si128((void *)(out + i), lanes);
    }
    shift_c(out + i, in + i, n - i);
}

TP_TARGET(avx512)
static void shift_masked(uint32_t *out, const uint32_t *in, size_t n, unsigned tail_bits)
{
    for (size_t i = 0; i < n; i += 16) {
        const __mmask16 mask = n - i >= 16 ? 0xffff : ((1U << (n - i)) - 1) & tail_bits;
        _mm512_mask_storeu_epi32(out + i, mask,
                                 _mm512_slli_epi32(_mm512_maskz_loadu_epi32(mask, in + i), 1));
    }
}

static void shift_avx512(uint32_t *out, const uint32_t *in, size_t n)
{
    shift_masked(out, in, n, 0xffff);
}

/* As if the tail's mask were an __mmask8. */
static void shift_avx512_short_mask(uint32_t *out, const uint32_t *in, size_t n)
{
    shift_masked(out, in, n, 0xff);
}

TP_KERNEL(correct, shift_c, TP_SSE4(shift_sse4), TP_AVX512(shift_avx512));
TP_KERNEL(higher_tier, shift_c, TP_SSE4(shift_sse4_with_avx2));
TP_KERNEL(tail_mask, shift_c, TP_AVX512(shift_avx512_short_mask));

ParityKernel(shift, correct, out(uint32_t), in(uint32_t), length);
ParityKernel(shift, higher_tier, out(uint32_t), in(uint32_t), length);
ParityKernel(shift, tail_mask, out(uint32_t), in(uint32_t), length);

/* Where LZCNT is missing, its encoding is BSR: no fault, but another value. */
static uint32_t leading_zeros_c(uint32_t x)
{
    return (uint32_t)__builtin_clz(x);
}

static uint32_t leading_zeros_sse4(uint32_t x)
{
    __asm__("lzcnt %0, %0" : "+r"(x) : : "cc");
    return x;
}

ParityTest(integer, lzcnt, .tiers = "sse4")
{
    TP_VALUE(uint32_t, x, .min = 1);
    TP_RESULT(tp_current_tier() == TP_TIER_SSE4 ? leading_zeros_sse4(x) : leading_zeros_c(x));
}

static float is_large_c(uint32_t x)
{
    return x > 1 ? 1.0F : 0.0F;
}

static float is_large_sse4(uint32_t x)
{
    __asm__("lzcnt %0, %0" : "+r"(x) : : "cc");
    return x > 0 && x < 31 ? 1.0F : 0.0F;
}

TP_KERNEL(is_large, is_large_c, TP_SSE4(is_large_sse4));

ParityTest(extension, harmless_lzcnt, .tiers = "sse4")
{
    TP_VALUE(uint32_t, x, .min = 1, .max = 3);
    TP_RESULT(TP_CALL(is_large, x));
}

/* Stands for an instruction that qemu gets wrong, whichever its version does. */
ParityTest(floating, inexact_in_qemu, .tiers = "sse2")
{
    TP_VALUE(float, x, .min = 1, .max = 2);
    TP_RESULT(tp_current_tier() == TP_TIER_SSE2 && tpi_emulator() ? 2 * x : x);
}

static void need_a_real_cpu(tp_tier tier)
{
    (void)tier;
    if (tpi_emulator())
        _Exit(EXIT_FAILURE);
}

static const tp_route fussy[] = {
    {.tier = "scalar", .enter = need_a_real_cpu},
    {.tier = "sse4", .enter = need_a_real_cpu},
    {0},
};

ParityTest(routed, needs_a_real_cpu, .via = fussy, .tiers = "sse4")
{
    TP_LENGTH(n);
    TP_IN(uint32_t, in, n);
    TP_OUT(uint32_t, out, n);
    TP_CALL(correct, out, in, n);
}

Test(plain, fails_on_request)
{
    cr_assert_null(getenv("FAIL_PLAIN_TEST"));
}
