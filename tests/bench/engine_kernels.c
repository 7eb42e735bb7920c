/* The kernels that the engine and its peer both check. Even the references are vectorised, so that
 * the rows measure the harnesses. */
#include "bench/engine_kernels.h"

#include <string.h>
#include <tierparity/dispatch.h>

#define SHARED __attribute__((always_inline)) static inline

SHARED void add(float *sum, const float *a, const float *b, size_t n, uint32_t nudge)
{
    const uint32_t exponent = 0x7f800000;
    for (size_t i = 0; i < n; i++) {
        const float value = a[i] + b[i];
        uint32_t bits;
        memcpy(&bits, &value, sizeof bits);
        bits ^= (bits & exponent) == exponent ? 0 : nudge & (uint32_t)i;
        memcpy(&sum[i], &bits, sizeof bits);
    }
}

SHARED void average(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *a, ptrdiff_t a_stride,
                    const uint8_t *b, ptrdiff_t b_stride, size_t width, size_t height)
{
    for (ptrdiff_t y = 0; y < (ptrdiff_t)height; y++)
        for (ptrdiff_t x = 0; x < (ptrdiff_t)width; x++)
            dst[y * dst_stride + x] =
                (uint8_t)((a[y * a_stride + x] + b[y * b_stride + x] + 1) / 2);
}

void add_reference(float *sum, const float *a, const float *b, size_t n)
{
    add(sum, a, b, n, 0);
}

void average_reference(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *a, ptrdiff_t a_stride,
                       const uint8_t *b, ptrdiff_t b_stride, size_t width, size_t height)
{
    average(dst, dst_stride, a, a_stride, b, b_stride, width, height);
}

#define DEFINE(suffix, tier)                                                                      \
    TP_TARGET(suffix) void add_##suffix(float *sum, const float *a, const float *b, size_t n)     \
    {                                                                                             \
        add(sum, a, b, n, 0);                                                                     \
    }                                                                                             \
    TP_TARGET(suffix) void nudged_##suffix(float *sum, const float *a, const float *b, size_t n)  \
    {                                                                                             \
        add(sum, a, b, n, 1);                                                                     \
    }                                                                                             \
    TP_TARGET(suffix)                                                                             \
    void average_##suffix(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *a,                   \
                          ptrdiff_t a_stride, const uint8_t *b, ptrdiff_t b_stride, size_t width, \
                          size_t height)                                                          \
    {                                                                                             \
        average(dst, dst_stride, a, a_stride, b, b_stride, width, height);                        \
    }
EACH_VECTOR_TIER(DEFINE)
