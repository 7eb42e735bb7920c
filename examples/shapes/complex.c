/* A complex multiply, whose tiers may fuse a product: an error relative to the modulus. */
#include <complex.h>
#include <float.h>
#include <tierparity/criterion.h>

/* The library. */

static void multiply_scalar(float complex *z, const float complex *x, const float complex *y,
                            size_t n)
{
    for (size_t i = 0; i < n; i++)
        z[i] = x[i] * y[i];
}

#ifdef __x86_64__
#include <immintrin.h>

TP_TARGET(avx2)
static void multiply_avx2(float complex *z, const float complex *x, const float complex *y,
                          size_t n)
{
    size_t i = 0;
    for (; i + 4 <= n; i += 4) {
        const __m256 left = _mm256_loadu_ps((const float *)(x + i));
        const __m256 right = _mm256_loadu_ps((const float *)(y + i));
        const __m256 swapped = _mm256_permute_ps(right, _MM_SHUFFLE(2, 3, 0, 1));
        const __m256 cross = _mm256_mul_ps(_mm256_movehdup_ps(left), swapped);
        _mm256_storeu_ps((float *)(z + i),
                         _mm256_fmaddsub_ps(_mm256_moveldup_ps(left), right, cross));
    }
    _mm256_zeroupper();
    multiply_scalar(z + i, x + i, y + i, n - i);
}
#else
#include <arm_neon.h>

static void multiply_neon(float complex *z, const float complex *x, const float complex *y,
                          size_t n)
{
    size_t i = 0;
    for (; i + 4 <= n; i += 4) {
        const float32x4x2_t left = vld2q_f32((const float *)(x + i));
        const float32x4x2_t right = vld2q_f32((const float *)(y + i));
        const float32x4x2_t product = {{
            vfmsq_f32(left.val[0] * right.val[0], left.val[1], right.val[1]),
            vfmaq_f32(left.val[0] * right.val[1], left.val[1], right.val[0]),
        }};
        vst2q_f32((float *)(z + i), product);
    }
    multiply_scalar(z + i, x + i, y + i, n - i);
}
#endif

TP_KERNEL(multiply, multiply_scalar, TP_AVX2(multiply_avx2), TP_NEON(multiply_neon));

/* The test. Where two products cancel, a right part is any number of ULPs off. But .rel goes by the
 * modulus, which does not cancel. The bounds keep the products finite, and .abs covers underflow.
 */
ParityTest(shapes, complex_multiply, .tiers = "avx2,neon")
{
    TP_LENGTH(n, .max = 4096);
    TP_IN(float complex, x, n, .min = -1e18, .max = 1e18);
    TP_IN(float complex, y, n, .min = -1e18, .max = 1e18);
    TP_OUT(float complex, z, n, .rel = 4 * FLT_EPSILON, .abs = 16 * FLT_TRUE_MIN);
    TP_CALL(multiply, z, x, y, n);
}
