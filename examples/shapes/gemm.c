/* A matrix product with transposes: an error bound for each element. */
#include <tierparity/criterion.h>

/* The library. C is m by n. A is m by k and B is k by n, unless they are stored transposed. */

enum {
    TRANSPOSE_A = 1,
    TRANSPOSE_B = 2,
    LANES = 4,
};

static void gemm_scalar(int form, size_t m, size_t n, size_t k, const float *a, const float *b,
                        float *c, ptrdiff_t c_stride)
{
    for (size_t i = 0; i < m; i++, c += c_stride)
        for (size_t j = 0; j < n; j++) {
            c[j] = 0;
            for (size_t p = 0; p < k; p++)
                c[j] += a[form & TRANSPOSE_A ? p * m + i : i * k + p] *
                        b[form & TRANSPOSE_B ? j * k + p : p * n + j];
        }
}

typedef float floats __attribute__((vector_size(4 * LANES)));

static floats gather(const float *first, size_t step, size_t count)
{
    floats lanes = {0};
    for (size_t lane = 0; lane < LANES && lane < count; lane++)
        lanes[lane] = first[lane * step];
    return lanes;
}

static void gemm_vector(int form, size_t m, size_t n, size_t k, const float *a, const float *b,
                        float *c, ptrdiff_t c_stride)
{
    const size_t a_step = form & TRANSPOSE_A ? m : 1;
    const size_t b_step = form & TRANSPOSE_B ? 1 : n;
    for (size_t i = 0; i < m; i++, c += c_stride)
        for (size_t j = 0; j < n; j++) {
            const size_t row = form & TRANSPOSE_A ? i : i * k;
            const size_t column = form & TRANSPOSE_B ? j * k : j;
            floats sums = {0};
            for (size_t p = 0; p < k; p += LANES)
                sums += gather(a + row + p * a_step, a_step, k - p) *
                        gather(b + column + p * b_step, b_step, k - p);
            c[j] = (sums[0] + sums[2]) + (sums[1] + sums[3]);
        }
}

TP_KERNEL(gemm, gemm_scalar, TP_SSE2(gemm_vector), TP_NEON(gemm_vector));

/* The test. C is a plane, so a failure is shown by row and column. */
ParityTest(shapes, gemm, .tiers = "sse2,neon")
{
    TP_EACH(int, form, 0, TRANSPOSE_A | TRANSPOSE_B);
    TP_LENGTH(m, .max = 8);
    TP_LENGTH(n, .max = 8);
    TP_LENGTH(k, .max = 64);
    TP_IN(float, a, m *k);
    TP_IN(float, b, k *n);
    double bounds[8 * 8];
    TP_OUT_2D(float, c, n, m, .abs_each = bounds);
    tp_matmul_error(bounds, a, b, m, n, k, .transpose_a = form & 1, .transpose_b = form & 2);
    TP_CALL(gemm, form, m, n, k, a, b, c, c_stride);
}
