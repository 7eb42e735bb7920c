/* A kernel with an entry for every tier, each of which returns its own tier. */
#ifndef TESTS_TIER_EVERY_TIER_H
#define TESTS_TIER_EVERY_TIER_H

#include <tierparity/dispatch.h>

#define ENTRY(name, tier)                 \
    static inline tp_tier on_##name(void) \
    {                                     \
        return tier;                      \
    }
ENTRY(scalar, TP_TIER_SCALAR)
#ifdef __x86_64__
ENTRY(sse2, TP_TIER_SSE2)
ENTRY(ssse3, TP_TIER_SSSE3)
ENTRY(sse4, TP_TIER_SSE4)
ENTRY(avx, TP_TIER_AVX)
ENTRY(avx2, TP_TIER_AVX2)
ENTRY(avx512, TP_TIER_AVX512)
ENTRY(avx512icl, TP_TIER_AVX512ICL)
#define BASELINE TP_TIER_SSE2
#define FOREIGN TP_TIER_NEON
#elif defined __aarch64__
ENTRY(neon, TP_TIER_NEON)
ENTRY(dotprod, TP_TIER_DOTPROD)
ENTRY(i8mm, TP_TIER_I8MM)
ENTRY(sve, TP_TIER_SVE)
ENTRY(sve2, TP_TIER_SVE2)
#define BASELINE TP_TIER_NEON
#define FOREIGN TP_TIER_AVX2
#elif defined __riscv
ENTRY(rvv, TP_TIER_RVV)
#endif

/* The order of entries is free, and those of other architectures are not declared. */
TP_KERNEL(which, on_scalar, TP_AVX2(on_avx2), TP_SSE2(on_sse2), TP_SVE2(on_sve2),
          TP_AVX512ICL(on_avx512icl), TP_SSSE3(on_ssse3), TP_SSE4(on_sse4), TP_AVX(on_avx),
          TP_AVX512(on_avx512), TP_NEON(on_neon), TP_DOTPROD(on_dotprod), TP_I8MM(on_i8mm),
          TP_SVE(on_sve), TP_RVV(on_rvv));

#endif
