/* The kernels that the engine and its peer both check. */
#ifndef TESTS_BENCH_ENGINE_KERNELS_H
#define TESTS_BENCH_ENGINE_KERNELS_H

#include <stddef.h>
#include <stdint.h>

typedef void add_function(float *sum, const float *a, const float *b, size_t n);
typedef void average_function(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *a,
                              ptrdiff_t a_stride, const uint8_t *b, ptrdiff_t b_stride,
                              size_t width, size_t height);

/* X(suffix, tier): the three tiers that both tools check. */
#ifdef __x86_64__
#define EACH_VECTOR_TIER(X) X(sse2, SSE2) X(avx2, AVX2) X(avx512, AVX512)
#else
#define EACH_VECTOR_TIER(X) X(neon, NEON) X(dotprod, DOTPROD) X(i8mm, I8MM)
#endif

/* A nudged addition is one step off on every other element. */
#define DECLARE(suffix, tier)                   \
    add_function add_##suffix, nudged_##suffix; \
    average_function average_##suffix;
add_function add_reference;
average_function average_reference;
EACH_VECTOR_TIER(DECLARE)

#endif
