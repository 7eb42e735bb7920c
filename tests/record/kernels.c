/* The reference kernels, for a record that one architecture writes and another is compared with. It
 * needs no Criterion. */
#include <tierparity/covariance.h>
#include <tierparity/matmul.h>
#include <tierparity/parity.h>
#include <tierparity/vector.h>

#define SCALAR .tiers = "scalar,-sse2,-avx2,-avx512,-neon"

#define TEST_VECTORS(type, element)                                                             \
    ParityTest(kernels, vector_##type, SCALAR)                                                  \
    {                                                                                           \
        tp_vector vector;                                                                       \
        tp_assert(tp_vector_prepare(&vector, TP_BACKEND_BEST, TP_VECTOR_MAX_SAMPLES) == TP_OK); \
        TP_LENGTH(n, .min = 1, .max = 300);                                                     \
        TP_IN(element, x, n);                                                                   \
        TP_IN(element, y, n);                                                                   \
        TP_OUT(element, out, 4 * n);                                                            \
        TP_OUT(element, totals, 4);                                                             \
        const tp_in_##type##_slice a = {x, n};                                                  \
        const tp_in_##type##_slice b = {y, n};                                                  \
        tp_assert(!tp_vector_add_product_##type(&vector, tp_out_##type(out, n), a, b, a, n));   \
        tp_assert(!tp_vector_divide_##type(&vector, tp_out_##type(out + n, n), a, b, n));       \
        tp_assert(!tp_vector_sqrt_##type(&vector, tp_out_##type(out + 2 * n, n), a, n));        \
        tp_assert(!tp_vector_minimum_##type(&vector, tp_out_##type(out + 3 * n, n), a, b, n));  \
        tp_assert(!tp_vector_sum_##type(&vector, &totals[0], a, n));                            \
        tp_assert(!tp_vector_dot_##type(&vector, &totals[1], a, b, n));                         \
        tp_assert(!tp_vector_wide_dot_##type(&vector, &totals[2], a, b, n));                    \
        tp_assert(!tp_vector_largest_##type(&vector, &totals[3], a, n));                        \
    }
TEST_VECTORS(f32, float)
TEST_VECTORS(f64, double)

#define TEST_PRODUCT(name, job_type, element, sum)                                           \
    ParityTest(kernels, matmul_##name, SCALAR)                                               \
    {                                                                                        \
        TP_EACH(tp_matmul_form, form, TP_MATMUL_FUSED, TP_MATMUL_UNFUSED);                   \
        TP_LENGTH(m, .min = 1, .max = 6);                                                    \
        TP_LENGTH(n, .min = 1, .max = 6);                                                    \
        TP_LENGTH(k, .min = 1, .max = 9);                                                    \
        TP_IN_2D(element, a, k, m);                                                          \
        TP_IN_2D(element, b, n, k);                                                          \
        TP_OUT_2D(sum, c, n, m);                                                             \
        const tp_matmul_job job = {                                                          \
            job_type,    m, n, k, {a, a_stride, 1}, {b, b_stride, 1}, .c = {c, c_stride, 1}, \
            .form = form};                                                                   \
        tp_assert(tp_matmul(&job) == TP_OK);                                                 \
    }
TEST_PRODUCT(f32, TP_F32, float, float)
TEST_PRODUCT(f64, TP_F64, double, double)
TEST_PRODUCT(i8, TP_I8, int8_t, int32_t)

ParityTest(kernels, covariance, SCALAR)
{
    TP_LENGTH(width, .min = 1, .max = 20);
    TP_LENGTH(height, .min = 1, .max = 3);
    TP_IN_2D(float, plane, width + TP_COVARIANCE_GRID - 1, height + TP_COVARIANCE_GRID - 1);
    TP_OUT(double, means, TP_COVARIANCE_BLOCKS);
    TP_OUT(double, sums, TP_COVARIANCE_GRID);
    const tp_covariance_shape shape = {width, height, plane_stride};
    tp_assert(tp_covariance_means(means, plane, shape) == TP_OK);
    tp_assert(tp_covariance_row(sums, TP_COVARIANCE_GRID, plane, means[0], plane + plane_stride,
                                means, shape) == TP_OK);
}

static int as_plain_char(uint8_t byte)
{
    return (char)byte + 0;
}
TP_KERNEL(plain, as_plain_char);

/* This one must differ: a plain char is signed on x86-64 alone. */
ParityTest(architecture, plain_char, SCALAR)
{
    TP_VALUE(uint8_t, byte);
    TP_RESULT(TP_CALL(plain, byte));
}
