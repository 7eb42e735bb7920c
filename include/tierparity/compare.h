/* Comparators: how two scalars, arrays or planes differ, under a tolerance; and the tolerance that
 * a reordered sum needs. */
#ifndef TIERPARITY_COMPARE_H
#define TIERPARITY_COMPARE_H

#include "internal/assign.h"
#include "type.h"

typedef enum tp_nan_policy {
    TP_NAN_ANY,  /* any NaN matches any NaN, since compilers swap operands */
    TP_NAN_BITS, /* sign and payload must be equal too */
} tp_nan_policy;

typedef enum tp_zero_policy {
    TP_ZERO_DEFAULT, /* +0 matches -0 only with `abs`, `norm` or `abs_each` */
    TP_ZERO_SIGNED,  /* +0 never matches -0 */
    TP_ZERO_ANY,     /* +0 always matches -0 */
} tp_zero_policy;

/* All zeros is exact. Two elements match if any one of `ulp`, `abs`, `rel`, `norm` and `abs_each`
 * allows it. No finite tolerance lets a NaN match a number, or an infinity match anything else.
 * Verdicts do not depend on the thread's rounding or flush mode, and `abs` and `rel` are decided
 * without rounding.
 *
 * For complex elements, `ulp`, `mask`, NaNs and infinities go by component. The other limits go by
 * the modulus of the finite components, which is worked out in double precision. */
typedef struct tp_tolerance {
    double ulp;    /* steps between the two values; for integers, their difference */
    double abs;    /* |actual - expected|; if infinite, everything matches */
    double rel;    /* |actual - expected| / |expected| */
    uint64_t mask; /* the other bits are cleared first; 0 means all. A NaN stays a NaN. */
    tp_nan_policy nan;
    tp_zero_policy zero;
    double norm;            /* |actual - expected| / the largest finite |expected| of all */
    const double *abs_each; /* null, or an `abs` for each element, row by row with no gaps */
} tp_tolerance;

/* The distance between a NaN and a number, or an infinity and anything else. The two zeros are 0
 * steps apart. Complex elements are as far apart as their further components. */
#define TP_ULP_INFINITE UINT64_MAX

/* In a plane, the index of an element is row * width + column. */
typedef struct tp_comparison {
    size_t mismatches;
    size_t first;     /* index of the first mismatch, if there is one */
    size_t worst;     /* index of the first mismatch with the largest distance, if there is one */
    uint64_t max_ulp; /* largest distance of any pair, matching or not; 0 for two NaNs */
} tp_comparison;

/* Compares `count` elements; a scalar is an array of one. A null tolerance is exact. Fails with
 * TP_ERROR_ARGUMENT for an unknown type or policy, a null array, a negative or NaN tolerance, or a
 * mask with none of the type's bits; and with TP_ERROR_SIZE for a count that no array can have. */
TP_API tp_status tp_compare(tp_type type, const void *expected, const void *actual, size_t count,
                            const tp_tolerance *tolerance, tp_comparison *result);

/* The same for planes. Strides are in elements, and may be negative. Rows that overlap are a
 * TP_ERROR_SIZE. */
TP_API tp_status tp_compare_2d(tp_type type, const void *expected, ptrdiff_t expected_stride,
                               const void *actual, ptrdiff_t actual_stride, size_t width,
                               size_t height, const tp_tolerance *tolerance, tp_comparison *result);

/* Bounds on how far two orders of summation can differ, with products fused or not, in this
 * thread's rounding and flush modes. The arrays may be of any real or complex type but the 64-bit
 * integers, and need not be of the same.
 *
 *     TP_RESULT(dot(a, b, n), .abs = tp_dot_error(a, b, n));
 *     TP_RESULT(dotc(a, 2, b, 1, n), .abs = tp_dot_error(a, b, n, .a_stride = 2, .conjugate =
 * true));
 *
 * A bound is 0 where the terms are multiples of one power of two and each sign's total fits the
 * significand, and where every order is sure to give NaN or the same infinity. It is infinite where
 * order may decide between a number, an infinity and NaN. A null array gives NaN, and a wrong type
 * or option a negative number: tp_compare accepts neither as a tolerance. */
typedef struct tp_error_options {
    /* In elements, from each term to the next; in a matrix, from each stored row to the next. They
     * may be negative or 0. The default is no gap. */
    ptrdiff_t a_stride;
    ptrdiff_t b_stride;
    /* The narrowest float that the kernel may add in, which must hold every input exactly. The
     * default is TP_F32, or TP_F64 if the inputs need it. */
    tp_type accumulator;
    tp_type result;   /* the float that the sum is rounded to, if it is narrower than that */
    bool conjugate;   /* the products are conj(a) * b */
    bool transpose_a; /* for matrices: `a` is stored as k by m */
    bool transpose_b; /* `b` is stored as n by k */
} tp_error_options;

/* tp_sum_error(a, count, options...) and tp_dot_error(a, b, count, options...), for `abs`. */
#define tp_sum_error(a, ...) \
    TPI_ORDER_ERROR(tp_sum_error_, (TPI_OPERAND(a), TPI_FIRST(__VA_ARGS__)), __VA_ARGS__)
#define tp_dot_error(a, b, ...)                                                              \
    TPI_ORDER_ERROR(tp_dot_error_, (TPI_OPERAND(a), TPI_OPERAND(b), TPI_FIRST(__VA_ARGS__)), \
                    __VA_ARGS__)

/* tp_matmul_error(bounds, a, b, m, n, k, options...) fills `double bounds[m * n]`, for the
 * `abs_each` of the product of an m by k and a k by n matrix. All are in row-major order. */
#define tp_matmul_error(bounds, a, b, m, n, ...)                                            \
    TPI_ORDER_ERROR(tp_matmul_error_,                                                       \
                    (bounds, TPI_OPERAND(a), TPI_OPERAND(b), m, n, TPI_FIRST(__VA_ARGS__)), \
                    __VA_ARGS__)

/* The same as functions, with no options. */
TP_API double tp_sum_error_f32(const float *a, size_t count);
TP_API double tp_sum_error_f64(const double *a, size_t count);
TP_API double tp_dot_error_f32(const float *a, const float *b, size_t count);
TP_API double tp_dot_error_f64(const double *a, const double *b, size_t count);

/* The rest is what those macros expand to. */
TP_API double tp_sum_error_(tp_type type, const void *a, size_t count,
                            const tp_error_options *options);
TP_API double tp_dot_error_(tp_type a_type, const void *a, tp_type b_type, const void *b,
                            size_t count, const tp_error_options *options);
TP_API void tp_matmul_error_(double *bounds, tp_type a_type, const void *a, tp_type b_type,
                             const void *b, size_t m, size_t n, size_t k,
                             const tp_error_options *options);

#define TPI_UNSET_STRIDE PTRDIFF_MIN
#define TPI_UNSET_ERROR_OPTIONS                                                               \
    {                                                                                         \
        TPI_UNSET_STRIDE, TPI_UNSET_STRIDE, TP_TYPE_COUNT, TP_TYPE_COUNT, false, false, false \
    }
#define TPI_OPERAND(array) TP_TYPE_OF(__typeof__(*(array))), (array)
#define TPI_ORDER_ERROR(function, arguments, ...)                 \
    __extension__({                                               \
        tp_error_options tp_error_set_ = TPI_UNSET_ERROR_OPTIONS; \
        TPI_SET_OPTIONS(tp_error_set_, __VA_ARGS__)               \
        function(TPI_UNWRAP arguments, &tp_error_set_);           \
    })

#endif
