/* The bounds on reordered sums, against many real orders. */
#include "compare/support.h"
#include "fpenv/control.h"

#include <criterion/criterion.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>

enum {
    MOST_TERMS = 2100, /* past two of the blocks in which terms are totalled */
    ORDERS = 16,
    ARENA_BYTES = 1 << 16,
};

#define FLOATS(...) (const float[]){__VA_ARGS__}, sizeof(float[]){__VA_ARGS__} / sizeof(float)
#define DOUBLES(...) (const double[]){__VA_ARGS__}, sizeof(double[]){__VA_ARGS__} / sizeof(double)

Test(summation, zero_where_every_order_agrees)
{
    FOR_EACH_PATH
    {
        cr_expect_eq(tp_sum_error((const float *)NULL, 0), 0);
        cr_expect_eq(tp_sum_error_f32(FLOATS(0.1F, 0, -0.0F)), 0);
        cr_expect_eq(tp_sum_error_f32(FLOATS(0x1p23F, 0x1p23F - 1, 1, -5)), 0);
        cr_expect_gt(tp_sum_error_f32(FLOATS(0x1p23F, 0x1p23F, 1, -5)), 0);
        cr_expect_eq(tp_sum_error_f64(DOUBLES(0x1p52, 0x1p52 - 2, 1, -5)), 0);
        cr_expect_gt(tp_sum_error_f64(DOUBLES(0x1p52, 0x1p52, 1, -5)), 0);
        cr_expect_eq(tp_sum_error_f32(FLOATS(FLT_TRUE_MIN, FLT_MIN, -FLT_TRUE_MIN)), 0);
        cr_expect_eq(tp_sum_error_f64(DOUBLES(DBL_MAX, -DBL_MAX)), 0);
        cr_expect_eq(tp_dot_error_f32((const float[]){3, 0.5F, 0}, FLOATS(7, -0.25F, 0.1F)), 0);
        cr_expect_gt(tp_dot_error_f64((const double[]){0x1p27 + 1, 1}, DOUBLES(0x1p27 + 1, 2)), 0);
        cr_expect_gt(tp_dot_error_f64((const double[]){0x1p-600, 1}, DOUBLES(0x1p-600, 1)), 0);
        cr_expect_eq(tp_sum_error_f32(FLOATS(0.1F, NAN, FLT_MAX, FLT_MAX)), 0);
        cr_expect_eq(tp_sum_error_f32(FLOATS(0.1F, INFINITY, -INFINITY)), 0);
        cr_expect_eq(tp_sum_error_f32(FLOATS(0.1F, INFINITY, -FLT_MAX, -3)), 0);
        cr_expect_eq(tp_sum_error_f64(DOUBLES(-DBL_MAX, -DBL_MAX, 0.1)), 0);
        cr_expect_eq(tp_dot_error_f64((const double[]){0, 0.1}, DOUBLES(INFINITY, 0.1)), 0);
        cr_expect_eq(tp_dot_error_f64((const double[]){1e300, 0.1}, DOUBLES(1e300, -1)), 0);
    }
}

Test(summation, infinite_only_where_order_decides_the_class)
{
    cr_expect(isinf(tp_sum_error_f32(FLOATS(FLT_MAX, FLT_MAX, -FLT_MAX))));
    cr_expect(isinf(tp_sum_error_f32(FLOATS(FLT_MAX, 0x1p102F, 0x1p102F))));
    cr_expect(isinf(tp_sum_error_f64(DOUBLES(INFINITY, -DBL_MAX, -DBL_MAX))));
    cr_expect(isinf(tp_dot_error_f32((const float[]){1e30F, 1e30F}, FLOATS(1e30F, -1e30F))));
    cr_expect_lt(tp_sum_error_f32(FLOATS(FLT_MAX, 1, -3)), 9);
    cr_expect(isfinite(tp_sum_error_f64(DOUBLES(DBL_MAX, 1, -3))));
    cr_expect(isfinite(tp_dot_error_f32((const float[]){1, 3}, FLOATS(FLT_MAX, 0.1F))));
    cr_expect(isnan(tp_dot_error_f32(NULL, FLOATS(1))));
    cr_expect(isnan(tp_dot_error((const double[]){1}, NULL, 1)));
}

typedef struct problem {
    tp_type type;
    size_t count;
    void *a;
    void *b; /* null for a sum */
    size_t order[MOST_TERMS];
    size_t style; /* 0 is a chain, 1 a balanced tree, 2 a random one */
    size_t fuse_one_in;
} problem;

/* Volatile operands keep the arithmetic under the mode that the test has set. */
#define DEFINE_EVALUATE(name, real, fused)                                           \
    static real name(const problem *p, const size_t *order, size_t count)            \
    {                                                                                \
        const volatile real *const a = p->a;                                         \
        const volatile real *const b = p->b;                                         \
        const size_t last = order[count - 1];                                        \
        if (count == 1)                                                              \
            return b ? a[last] * b[last] : a[last];                                  \
        const size_t splits[] = {count - 1, count / 2, 1 + random_below(count - 1)}; \
        const size_t split = splits[p->style];                                       \
        const real head = name(p, order, split);                                     \
        if (b && split == count - 1 && !random_below(p->fuse_one_in))                \
            return fused(a[last], b[last], head);                                    \
        return head + name(p, order + split, count - split);                         \
    }
DEFINE_EVALUATE(evaluate_f32, float, fmaf)
DEFINE_EVALUATE(evaluate_f64, double, fma)

static uint64_t evaluate(const problem *p, uint32_t mode)
{
    tpi_fp_write(mode);
    const volatile float narrow = p->type == TP_F32 ? evaluate_f32(p, p->order, p->count) : 0;
    const volatile double wide = p->type == TP_F64 ? evaluate_f64(p, p->order, p->count) : 0;
    tpi_fp_write(TPI_FP_DEFAULT);
    return p->type == TP_F32 ? tpi_load(TP_F32, &(float){narrow}, 0) : tpi_double_bits(wide);
}

static double bound_of(const problem *p, uint32_t mode)
{
    tpi_fp_write(mode);
    double bound;
    if (p->type == TP_F32)
        bound = p->b ? tp_dot_error_f32(p->a, p->b, p->count) : tp_sum_error_f32(p->a, p->count);
    else
        bound = p->b ? tp_dot_error_f64(p->a, p->b, p->count) : tp_sum_error_f64(p->a, p->count);
    tpi_fp_write(TPI_FP_DEFAULT);
    return bound;
}

/* Exponents cluster where the terms are ordinary, underflow or overflow, and significands may be
 * short enough to add exactly. */
static void fill_operands(const problem *p, void *array, size_t region)
{
    const unsigned fraction_bits = tpi_formats[p->type].fraction_bits;
    const uint64_t top = tpi_infinity_bits(p->type) >> fraction_bits;
    const uint64_t centres[] = {top / 2, p->b ? top / 4 - 6 : 0, (p->b ? top * 3 / 4 : top) - 6,
                                random_below(top)};
    const size_t spread = (size_t)1 << random_below(6);
    const size_t dropped = random_below(2) ? 0 : fraction_bits - random_below(8);
    const uint64_t signs = random_below(2) ? tpi_sign_bit(p->type) : 0;
    const uint64_t random_bits = signs | ((UINT64_C(1) << fraction_bits) - 1) >> dropped << dropped;
    for (size_t i = 0; i < p->count; i++) {
        const uint64_t field = centres[region] + random_below(spread);
        tpi_store(p->type, array, i,
                  (field < top ? field : top - 1) << fraction_bits | (random_word() & random_bits));
    }
    uint64_t specials[MOST_SPECIALS];
    const size_t special_count = special_encodings(p->type, specials);
    while (!random_below(3))
        tpi_store(p->type, array, random_below(p->count), specials[random_below(special_count)]);
}

static void reorder(problem *p)
{
    for (size_t i = 0; i < p->count; i++) {
        const size_t other = random_below(i + 1);
        p->order[i] = p->order[other];
        p->order[other] = i;
    }
    p->style = random_below(3);
    p->fuse_one_in = (size_t)1 << 4 * random_below(3);
}

/* `*doubt` grows by a bound on the quad arithmetic's own error. */
static quad exact_sum(const problem *p, quad *doubt)
{
    const quad epsilon = 0x1p-112;
    quad sum = 0;
    for (size_t i = 0; i < p->count; i++) {
        const quad factor = p->b ? tpi_value_of(p->type, tpi_load(p->type, p->b, i)) : 1;
        sum += factor * tpi_value_of(p->type, tpi_load(p->type, p->a, i));
        *doubt += epsilon * (sum < 0 ? -sum : sum);
    }
    return sum;
}

static void check_orders(problem *p, uint32_t mode, size_t round)
{
    double bound = INFINITY;
    FOR_EACH_PATH
    {
        const double own = bound_of(p, mode);
        REQUIRE(own >= 0, "round %zu: the bound is %a", round, own);
        bound = fmin(bound, own);
    }
    const tp_tolerance tolerance = {.abs = bound, .zero = TP_ZERO_ANY};
    quad radius = (quad)bound / 2;
    const quad exact = exact_sum(p, &radius);
    uint64_t results[ORDERS];
    for (size_t i = 0; i < ORDERS; i++) {
        reorder(p);
        results[i] = evaluate(p, mode);
        /* This is what lets one side accumulate in a wider type. */
        const long double result = tpi_value_of(p->type, results[i]);
        const quad error = result - exact;
        if (isfinite(result) && !(mode & TPI_FP_FLUSH_BITS))
            REQUIRE(-radius <= error && error <= radius,
                    "round %zu: %La is more than half of %a from the exact sum", round, result,
                    bound);
        for (size_t j = 0; j < i; j++) {
            tp_comparison found;
            tp_compare(p->type, &results[i], &results[j], 1, &tolerance, &found);
            REQUIRE(!found.mismatches, "round %zu, mode %#x: %La and %La, but the bound is %a",
                    round, mode, tpi_value_of(p->type, results[i]),
                    tpi_value_of(p->type, results[j]), bound);
        }
    }
}

Test(summation, no_two_orders_differ_by_more)
{
    unsigned char *const a_end = guarded_memory(ARENA_BYTES) + ARENA_BYTES;
    unsigned char *const b_end = guarded_memory(ARENA_BYTES) + ARENA_BYTES;
    static problem p;
    for (size_t round = 0; round < affordable(60000); round++) {
        p.type = random_below(2) ? TP_F32 : TP_F64;
        p.count = 1 + random_below(round % 100 ? (size_t)4 << random_below(4) : MOST_TERMS);
        p.a = a_end - p.count * tpi_size_of(p.type);
        p.b = random_below(2) ? b_end - p.count * tpi_size_of(p.type) : NULL;
        const size_t region = random_below(4);
        fill_operands(&p, p.a, region);
        if (p.b)
            fill_operands(&p, p.b, region);
        check_orders(&p, mode_word(random_below(2) * random_below(MODE_COUNT)), round);
    }
}

static double chain(const float *terms, size_t count, uint32_t mode)
{
    tpi_fp_write(mode);
    float sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += terms[i];
    const volatile float result = sum;
    tpi_fp_write(TPI_FP_DEFAULT);
    return result;
}

/* After a 1, each small term is a tie that is lost. Before it, they add up exactly. */
Test(summation, real_orders_come_within_a_factor_of_two)
{
    enum {
        SMALL_TERMS = 1000
    };
    float terms[SMALL_TERMS + 2];
    for (size_t i = 0; i < SMALL_TERMS + 2; i++)
        terms[i] = i % (SMALL_TERMS + 1) ? FLT_EPSILON / 2 : 1;
    const double gap = chain(terms + 1, SMALL_TERMS + 1, TPI_FP_DEFAULT) -
                       chain(terms, SMALL_TERMS + 1, TPI_FP_DEFAULT);
    FOR_EACH_PATH
    {
        cr_expect_geq(tp_sum_error(terms, SMALL_TERMS + 1), gap);
        cr_expect_leq(tp_sum_error(terms, SMALL_TERMS + 1), 2.001 * gap);
    }
}

Test(summation, past_the_last_exact_count, .description = "a float chain of ones stalls at 2^24")
{
    if (getenv("TIERPARITY_EMULATOR"))
        cr_skip_test("too long for an emulator");
    const size_t exact = (size_t)1 << FLT_MANT_DIG;
    const size_t count = 2 * exact;
    float *const ones = malloc(count * sizeof *ones);
    cr_assert_not_null(ones);
    for (size_t i = 0; i < count; i++)
        ones[i] = 1;
    cr_expect_eq(tp_dot_error(ones, ones, exact), 0);
    cr_expect_gt(tp_dot_error(ones, ones, exact + 1), 0);
    for (size_t mode = 0; mode < MODE_COUNT; mode += 2) {
        /* A balanced tree gives the count itself. */
        const double gap = fabs(chain(ones, count, mode_word(mode)) - (double)count);
        const problem p = {.type = TP_F32, .count = count, .a = ones};
        const double bound = bound_of(&p, mode_word(mode));
        cr_expect(gap > 0 && bound >= gap && isfinite(bound), "%g for a gap of %g", bound, gap);
    }
    free(ones);
}
