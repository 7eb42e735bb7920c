/* A program on the release libraries. It prints a digest of each kernel's results, which is the
 * same on every system, and names the tier that it ran on the standard error. */
#include <tierparity/covariance.h>
#include <tierparity/dispatch.h>
#include <tierparity/fpenv.h>
#include <tierparity/matmul.h>
#include <tierparity/vector.h>

#include <fenv.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SIDE = 67, /* odd, and more than a tile or a vector */
    COUNT = SIDE * SIDE,
};

static float floats[3][COUNT];
static double doubles[3][COUNT];
static int8_t bytes[2][COUNT];
static int32_t sums[COUNT];

#define REQUIRE(condition) require(condition, #condition)
static void require(bool holds, const char *text)
{
    if (!holds) {
        fprintf(stderr, "false: %s\n", text);
        exit(EXIT_FAILURE);
    }
}

/* Of the values of elements of 4 or 8 bytes, whatever their byte order. */
static void print_digest(const char *name, const void *elements, size_t size, size_t count)
{
    uint64_t digest = 0;
    for (const char *at = elements; count--; at += size) {
        uint32_t narrow = 0;
        uint64_t wide = 0;
        memcpy(size == sizeof wide ? (void *)&wide : (void *)&narrow, at, size);
        digest = (digest ^ digest >> 29 ^ narrow ^ wide) * UINT64_C(0x9e3779b97f4a7c15);
    }
    printf("%s %016" PRIx64 "\n", name, digest);
}

static void make_inputs(void)
{
    uint32_t state = 1;
    for (size_t i = 0; i / 2 < COUNT; i++) {
        state = state * 1664525 + 1013904223;
        const int32_t odd = ((int32_t)(state >> 8) - (1 << 23)) | 1;
        floats[i % 2][i / 2] = (float)odd * 0x1p-20F;
        doubles[i % 2][i / 2] = odd * 0x1.0000001p-20;
        bytes[i % 2][i / 2] = (int8_t)(odd / 65537);
    }
}

#define DEFINE_VECTOR_RUN(type, element, arrays)                                      \
    static void run_vector_##type(const tp_vector *vector)                            \
    {                                                                                 \
        const tp_in_##type##_slice a = {(arrays)[0], COUNT};                          \
        const tp_in_##type##_slice b = {(arrays)[1], COUNT};                          \
        const tp_out_##type##_slice out = {(arrays)[2], COUNT};                       \
        element totals[4];                                                            \
        REQUIRE(tp_vector_add_product_##type(vector, out, a, b, a, COUNT) == TP_OK);  \
        print_digest("add_product", out.data, sizeof(element), COUNT);                \
        REQUIRE(tp_vector_divide_##type(vector, out, a, b, COUNT) == TP_OK);          \
        print_digest("divide", out.data, sizeof(element), COUNT);                     \
        REQUIRE(tp_vector_minimum_##type(vector, out, a, b, COUNT) == TP_OK);         \
        print_digest("minimum", out.data, sizeof(element), COUNT);                    \
        REQUIRE(tp_vector_interleave_##type(vector, out, a, b, COUNT / 2) == TP_OK);  \
        print_digest("interleave", out.data, sizeof(element), COUNT);                 \
        REQUIRE(tp_vector_sum_##type(vector, &totals[0], a, COUNT) == TP_OK);         \
        REQUIRE(tp_vector_dot_##type(vector, &totals[1], a, b, COUNT) == TP_OK);      \
        REQUIRE(tp_vector_wide_dot_##type(vector, &totals[2], a, b, COUNT) == TP_OK); \
        REQUIRE(tp_vector_largest_##type(vector, &totals[3], a, COUNT) == TP_OK);     \
        print_digest("reductions", totals, sizeof(element), 4);                       \
    }
DEFINE_VECTOR_RUN(f32, float, floats)
DEFINE_VECTOR_RUN(f64, double, doubles)

static void run_covariance(void)
{
    const tp_covariance_shape shape = {.width = 37, .height = 9, .stride = SIDE};
    double means[TP_COVARIANCE_BLOCKS];
    REQUIRE(tp_covariance_means(means, floats[0], shape) == TP_OK);
    REQUIRE(tp_covariance_matrix(floats[2], floats[0], means, shape) == TP_OK);
    print_digest("covariance", floats[2], sizeof(float),
                 (size_t)TP_COVARIANCE_BLOCKS * TP_COVARIANCE_BLOCKS);
}

/* A product rounds to nearest in any mode, on every thread, and gives the caller's mode back. */
static void run_product(tp_matmul_job job, size_t sum_size)
{
    job.m = job.k = SIDE;
    job.threads = 2;
    job.tuning.thread_threshold = 1;
    job.a.row_stride = SIDE;
    job.b.row_stride = job.c.row_stride = (ptrdiff_t)job.n;
    job.a.column_stride = job.b.column_stride = job.c.column_stride = 1;
    REQUIRE(fesetround(FE_UPWARD) == 0);
    REQUIRE(tp_matmul(&job) == TP_OK);
    REQUIRE(fegetround() == FE_UPWARD);
    REQUIRE(fesetround(FE_TONEAREST) == 0);
    print_digest("matmul", job.c.data, sum_size, SIDE * job.n);
}

static void run_products(size_t n, tp_matmul_form form)
{
    run_product((tp_matmul_job){TP_F32, .n = n, .a.data = floats[0], .b.data = floats[1],
                                .c.data = floats[2], .form = form},
                sizeof(float));
    run_product((tp_matmul_job){TP_F64, .n = n, .a.data = doubles[0], .b.data = doubles[1],
                                .c.data = doubles[2], .form = form},
                sizeof(double));
    run_product(
        (tp_matmul_job){TP_I8, .n = n, .a.data = bytes[0], .b.data = bytes[1], .c.data = sums},
        sizeof(int32_t));
}

/* Where the registers are unknown, a scope must refuse rather than pretend. */
static void check_scope(void)
{
    const bool is_known = tp_fp_current().registers != TP_FP_NO_REGISTERS;
    TP_FP_SCOPE(scope, TP_DENORMALS_PRESERVE);
    REQUIRE(scope.status == (is_known ? TP_OK : TP_ERROR_UNSUPPORTED));
}

int main(void)
{
    tp_vector vector;
    make_inputs();
    REQUIRE(tp_vector_prepare(&vector, TP_BACKEND_BEST, COUNT) == TP_OK);
    run_vector_f32(&vector);
    run_vector_f64(&vector);
    run_covariance();
    for (size_t n = 1; n <= SIDE; n += SIDE - 1) {
        run_products(n, TP_MATMUL_FUSED);
        run_products(n, TP_MATMUL_UNFUSED);
    }
    check_scope();
    fprintf(stderr, "tier: %s\n", tp_tier_name(tp_current_tier()));
    return EXIT_SUCCESS;
}
