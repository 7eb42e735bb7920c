/* The error bounds for strided, complex and narrow operands, and for matrices. */
#include "compare/magnitude.h"
#include "compare/support.h"

#include <complex.h>
#include <criterion/criterion.h>
#include <tierparity/corpus.h>

enum {
    LONGEST = 40
};

static void fill(tp_type type, void *out, size_t count)
{
    const tp_bounds bounds = {-8, 8, false};
    const tp_fill_options options = {(tp_fill_kind)random_below(3), random_word(), 0, &bounds};
    REQUIRE(tp_fill(type, out, count, &options) == TP_OK, "the fill failed");
}

Test(products, every_half_has_its_exact_value)
{
    for (tp_type type = TP_F16; type <= TP_BF16; type++)
        for (uint64_t bits = 0; bits <= UINT16_MAX; bits++)
            REQUIRE(tpi_is_nan(type, bits) ? isnan(tpi_real_of(type, bits))
                                           : tpi_real_of(type, bits) == tpi_value_of(type, bits),
                    "%x", (unsigned)bits);
}

Test(products, strides_and_narrow_types_give_the_bound_of_a_plain_copy)
{
    for (size_t round = 0; round < affordable(500); round++) {
        tp_f16 halves[3 * LONGEST];
        tp_bf16 brains[2 * LONGEST];
        float a[LONGEST];
        float b[LONGEST];
        double wide[2][LONGEST];
        const size_t n = 1 + random_below(LONGEST);
        fill(TP_F16, halves, 3 * n);
        fill(TP_BF16, brains, 2 * n);
        for (size_t i = 0; i < n; i++) {
            wide[0][i] = a[i] = (float)tpi_value_of(TP_F16, halves[3 * i].bits);
            wide[1][i] = b[i] = (float)tpi_value_of(TP_BF16, brains[2 * (n - 1 - i)].bits);
        }
        REQUIRE(tp_dot_error(halves, brains + 2 * (n - 1), n, .a_stride = 3, .b_stride = -2) ==
                        tp_dot_error_f32(a, b, n) &&
                    tp_sum_error(halves, n, .a_stride = 3) == tp_sum_error_f32(a, n) &&
                    tp_dot_error(a, b, n, .accumulator = TP_F64) ==
                        tp_dot_error_f64(wide[0], wide[1], n),
                "round %zu", round);
    }
}

/* To nearest, for a value that does not overflow. */
static double round_to_half(double value)
{
    const double step = fmax(ldexp(1, ilogb(value + (value == 0)) - 10), 0x1p-24);
    return nearbyint(value / step) * step;
}

Test(products, a_half_accumulator_or_result_needs_its_bound_and_keeps_within_it)
{
    size_t beyond_float[2] = {0};
    double closest = 0;
    for (size_t round = 0; round < affordable(20000); round++) {
        tp_f16 a[LONGEST];
        tp_f16 b[LONGEST];
        const size_t n = 1 + random_below(LONGEST);
        fill(TP_F16, a, n);
        fill(TP_F16, b, n);
        double in_half[2] = {0};
        float in_float[2] = {0};
        for (size_t i = 0; i < n; i++) {
            const double first = tpi_real_of(TP_F16, a[i].bits) * tpi_real_of(TP_F16, b[i].bits);
            const double last =
                tpi_real_of(TP_F16, a[n - 1 - i].bits) * tpi_real_of(TP_F16, b[n - 1 - i].bits);
            in_half[0] = round_to_half(in_half[0] + round_to_half(first));
            in_half[1] = round_to_half(in_half[1] + last);
            in_float[0] += (float)first;
            in_float[1] += (float)last;
        }
        const double gaps[] = {fabs(in_half[0] - in_half[1]),
                               fabs(round_to_half(in_float[0]) - round_to_half(in_float[1]))};
        const double bound = tp_dot_error(a, b, n, .accumulator = TP_F16);
        REQUIRE(gaps[0] <= bound && gaps[1] <= tp_dot_error(a, b, n, .result = TP_F16), "round %zu",
                round);
        closest = fmax(closest, gaps[0] / bound);
        for (size_t i = 0; i < 2; i++)
            beyond_float[i] += gaps[i] > tp_dot_error(a, b, n);
    }
    cr_assert(beyond_float[0] > 0 && closest > 0.1);
    /* Only the sums of the two orders lie on either side of a tie between two halves. */
    const float tie[] = {1, 0x1p-11F, 0x1p-24F, 0x1p-24F};
    cr_assert_geq(tp_sum_error(tie, 4, .result = TP_F16), 0x1p-10);
    cr_assert_lt(tp_sum_error(tie, 4, .result = TP_F16), 0x1.1p-10);
}

Test(products, complex_orders_keep_within_the_bound)
{
    double closest = 0;
    for (size_t round = 0; round < affordable(20000); round++) {
        float complex a[LONGEST];
        float complex b[LONGEST];
        const size_t n = 1 + random_below(LONGEST >> random_below(4));
        const bool conjugate = round % 2;
        fill(TP_COMPLEX_F32, a, n);
        fill(TP_COMPLEX_F32, b, n);
        float complex plain = 0;
        float real = 0;
        float imaginary = 0;
        for (size_t i = 0; i < n; i++) {
            plain += (conjugate ? conjf(a[i]) : a[i]) * b[i];
            const float complex x = conjugate ? conjf(a[n - 1 - i]) : a[n - 1 - i];
            const float complex y = b[n - 1 - i];
            real = fmaf(crealf(x), crealf(y), fmaf(-cimagf(x), cimagf(y), real));
            imaginary = fmaf(crealf(x), cimagf(y), fmaf(cimagf(x), crealf(y), imaginary));
        }
        const double gap = hypot((double)crealf(plain) - real, (double)cimagf(plain) - imaginary);
        const double bound = tp_dot_error(a, b, n, .conjugate = conjugate);
        REQUIRE(gap <= bound, "round %zu", round);
        closest = fmax(closest, gap / bound);
    }
    cr_assert_gt(closest, 0.2);
}

Test(products, complex_sums_that_are_exact_or_undecided)
{
    const float complex whole[] = {1 + 2 * I, -3 + I};
    const float weights[] = {0.1F, 0.7F};
    cr_assert_eq(tp_dot_error(whole, whole, 2), 0);
    cr_assert_eq(tp_sum_error(whole, 2), 0);
    cr_assert_gt(tp_dot_error(whole, weights, 2), 0);
    cr_assert_eq(tp_dot_error(whole, weights, 2), tp_dot_error(weights, whole, 2));
    cr_assert(isinf(tp_dot_error(whole, ((float complex[]){INFINITY}), 1)));
}

Test(products, each_bound_of_a_matrix_is_that_of_its_row_and_column)
{
    enum {
        M = 3,
        N = 5,
        K = 7,
        STRIDE = 9
    };
    float a[STRIDE * STRIDE];
    float b[STRIDE * STRIDE];
    double bounds[M * N];
    cr_assert_eq(tp_fill(TP_F32, a, sizeof a / sizeof *a, NULL), TP_OK);
    cr_assert_eq(tp_fill(TP_F32, b, sizeof b / sizeof *b, &(tp_fill_options){.seed = 1}), TP_OK);
    for (unsigned form = 0; form < 8; form++) {
        const bool ta = form & 1;
        const bool tb = form & 2;
        const ptrdiff_t lda = form & 4 ? STRIDE : ta ? M : K;
        const ptrdiff_t ldb = form & 4 ? STRIDE : tb ? K : N;
        if (form & 4)
            tp_matmul_error(bounds, a, b, M, N, K, .a_stride = lda, .b_stride = ldb,
                            .transpose_a = ta, .transpose_b = tb);
        else
            tp_matmul_error(bounds, a, b, M, N, K, .transpose_a = ta, .transpose_b = tb);
        for (ptrdiff_t i = 0; i < M; i++)
            for (ptrdiff_t j = 0; j < N; j++)
                REQUIRE(bounds[i * N + j] > 0 &&
                            bounds[i * N + j] ==
                                tp_dot_error(a + (ta ? i : i * lda), b + (tb ? j * ldb : j), K,
                                             .a_stride = ta ? lda : 1, .b_stride = tb ? 1 : ldb),
                        "form %u at %td,%td", form, i, j);
    }
}

Test(products, wrong_types_give_a_bound_that_is_refused)
{
    const float floats[] = {1, 2};
    const int64_t longs[] = {1, 2};
    cr_assert_lt(tp_sum_error(floats, 2, .accumulator = TP_F16), 0);
    cr_assert_lt(tp_sum_error(floats, 2, .accumulator = TP_I32), 0);
    cr_assert_lt(tp_sum_error(floats, 2, .result = TP_I32), 0);
    cr_assert_lt(tp_dot_error(floats, longs, 2), 0);
    cr_assert(isnan(tp_dot_error(floats, (const float *)NULL, 2)));
}
