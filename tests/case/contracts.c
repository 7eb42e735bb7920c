/* Element types, tolerances, results and layouts, in C and in C++. Each suite is named after the
 * outcome that its tests should have on the vector tier; contracts.sh checks that. */
#include "plugin/subjects.h"

#include <math.h>
#include <string.h>

#ifdef __cplusplus
#include <complex>
#include <vector>
typedef std::complex<float> single;
typedef std::complex<double> twofold;
#define NUMBER(type, real, imaginary) type(real, imaginary)
#else
#include <complex.h>
typedef float complex single;
typedef double complex twofold;
#define NUMBER(type, real, imaginary) ((type)((real) + (imaginary)*I))
#endif

#define CASE(outcome, ...) ParityTest(outcome, __VA_ARGS__, .tiers = VECTOR)

/* A test that passes, and its twin with a fault. */
#define TWINS(name, good, bad) \
    CASE(passed, name)         \
    {                          \
        name(good);            \
    }                          \
    CASE(failed_case, name)    \
    {                          \
        name(bad);             \
    }

/* Complex numbers */

/* From the sixth number on, the vector tier is off by (0.3 + 0.4i) * error. */
static void shift(single *z, const single *x, size_t n, float error)
{
    for (size_t i = 0; i < n; i++)
        z[i] =
            on_vector_tier() && i >= 5 ? x[i] + NUMBER(single, 0.3F * error, 0.4F * error) : x[i];
}

static void by_modulus(float error)
{
    TP_LENGTH(n, .max = 40);
    TP_IN(single, x, n, .min = -8, .max = 8);
    TP_OUT(single, z, n, .abs = 0.5, .may_alias = x);
    shift(z, x, n, error);
}
TWINS(by_modulus, 0.9F, 1.1F)

static void by_component(int steps)
{
    TP_LENGTH(w, .max = 9);
    TP_LENGTH(h, .max = 3);
    TP_INOUT_2D(twofold, z, w, h, .min = 1, .max = 2, .ulp = 2, .negative_stride = true);
    for (ptrdiff_t y = 0; y < (ptrdiff_t)h; y++)
        for (size_t x = 0; x < w; x++) {
            double *const imaginary = (double *)(z + y * z_stride + x) + 1;
            *imaginary =
                0x1p-52 * (on_vector_tier() && y == 2 && x == 4 ? steps : 0) + *imaginary / 4 + 1;
        }
}
TWINS(by_component, 2, 3)

static void complex_scalars(double error)
{
    TP_CHOICE(single, unit, NUMBER(single, 1.0F, 0.0F), NUMBER(single, 0.0F, 1.0F));
    TP_VALUE(twofold, x, .min = 1, .max = 2);
    TP_RESULT(unit);
    TP_RESULT(x + NUMBER(twofold, 0.0, on_vector_tier() ? error : 0.0), .rel = 0.01);
}
TWINS(complex_scalars, 0.014, 0.03)

CASE(failed_case, infinity_in_the_imaginary_part)
{
    TP_LENGTH(n, .max = 40);
    TP_IN(single, x, n);
    TP_OUT(single, z, n);
    memcpy((void *)z, x, n * sizeof *x);
    if (on_vector_tier() && n > 7 && isinf(((const float *)x)[15]))
        ((float *)z)[15] = 0;
}

CASE(failed_case, imaginary_part_unwritten)
{
    TP_IN(single, x, 3);
    TP_OUT(single, z, 3, .norm = 0.1);
    memcpy((void *)z, x, 3 * sizeof *x - (on_vector_tier() ? sizeof(float) : 0));
}

static void known_complex(size_t first)
{
    TP_LENGTH(n, .max = 9);
    TP_IN(single, x, n, .min = -8, .max = 8);
    TP_OUT(single, z, n, .norm = 1e-3);
    shift(z, x, n, 1);
    for (size_t i = first; i < n; i++)
        tp_known_at(VECTOR, z, i, "it shifts");
}
TWINS(known_complex, 5, 6)

CASE(failed_case, misuse_exhaustive_complex)
{
    TP_IN(single, x, 4, .exhaustive = true);
}

static void conjugate(single *z, const single *x, size_t n)
{
    memcpy((void *)z, x, n * sizeof *x);
    for (size_t i = 0; i < n; i++)
        ((float *)z)[2 * i + 1] *= -1;
}
PAIR(conjugate, conjugate, conjugate);
ParityKernel(passed, conjugate, out(single, .rel = 1e-6), in(single), length,
             options(.tiers = VECTOR));

/* Other types */

static void truth_values(bool drops_one)
{
    TP_LENGTH(n, .max = 40);
    TP_VALUE(bool, invert);
    TP_IN(bool, from, n);
    TP_OUT(bool, to, n);
    for (size_t i = 0; i < n; i++) {
        cr_assert(((const unsigned char *)from)[i] <= 1);
        to[i] = from[i] != invert && !(on_vector_tier() && drops_one && invert && i == 20);
    }
}
TWINS(truth_values, false, true)

/* The vector tier changes the bits of a finite half. They are few steps only for a float. */
#define HALVES(name, type)                        \
    static void name(uint16_t bits)               \
    {                                             \
        TP_LENGTH(n, .max = 20);                  \
        TP_IN(type, from, n, .min = 1, .max = 2); \
        TP_OUT(type, to, n, .rel = 0.01);         \
        for (size_t i = 0; i < n; i++) {          \
            uint16_t half;                        \
            memcpy(&half, from + i, sizeof half); \
            half ^= on_vector_tier() ? bits : 0;  \
            memcpy(to + i, &half, sizeof half);   \
        }                                         \
    }                                             \
    TWINS(name, 1, 0x20)

#if defined __FLT16_MANT_DIG__ && (defined __x86_64__ || !defined __cplusplus)
__extension__ typedef _Float16 float16;
HALVES(of_float16, float16)
#endif
#ifdef __clang__
HALVES(of_fp16, __fp16)
#elif defined __aarch64__
HALVES(of_bf16, __bf16)
#endif

/* .norm and .abs_each */

/* One element is 1000 times the others, and the last is never written. */
static void by_norm(float error)
{
    TP_LENGTH(n, .min = 30, .max = 60);
    TP_IN(float, x, n, .min = 1, .max = 2);
    TP_OUT(float, y, n + 1, .norm = 1e-4);
    for (size_t i = 0; i < n; i++)
        y[i] = i == 1 ? 1000 : i == 2 ? INFINITY : x[i] + (on_vector_tier() ? error : 0);
}
TWINS(by_norm, 0.05F, 0.11F)

CASE(passed, norm_of_the_test, .norm = 0.1)
{
    TP_IN(float, x, 8, .min = 1, .max = 2);
    float y[8];
    for (size_t i = 0; i < 8; i++)
        y[i] = x[i] + (on_vector_tier() ? 0.05F : 0);
    TP_RESULT_ARRAY(y, 8);
    TP_RESULT(y[0]);
}

CASE(failed_case, norm_spares_a_status, .norm = 0.1)
{
    TP_VALUE(float, x);
    TP_RESULT(x);
    const int status[] = {100 + on_vector_tier()};
    TP_RESULT_ARRAY(status, 1);
}

CASE(zeros_pass, norm_of_one)
{
    TP_LENGTH(n, .max = 40);
    TP_IN(single, x, n);
    TP_OUT(single, culprit, n, .norm = 1);
    shift(culprit, x, n, 0);
}

/* Element i may be off by i / 64, and the vector tier is off by `share` of that. */
static void use_bounds(float *y, const float *x, double *bounds, size_t n, float share)
{
    for (size_t i = 0; i < n; i++) {
        bounds[i] = (double)i / 64;
        y[i] = x[i] + (on_vector_tier() ? share * (float)i / 64 : 0);
    }
}

static void local_bounds(float share)
{
    TP_LENGTH(n, .max = 40);
#ifdef __cplusplus
    std::vector<double> vector(n);
    double *const bounds = vector.data();
#else
    double bounds[40];
#endif
    TP_IN(float, x, n, .min = 1, .max = 2);
    TP_OUT(float, y, n, .abs_each = bounds);
    use_bounds(y, x, bounds, n, share);
}
TWINS(local_bounds, 0.495F, 1.1F)

static float *declare_output(size_t n, const double *bounds)
{
    TP_OUT(float, y, n, .abs_each = bounds);
    return y;
}

static void bounds_filled_after_the_block(float share)
{
    static double kept[40];
    TP_LENGTH(n, .max = 40);
    TP_IN(float, x, n, .min = 1, .max = 2);
    TP_DERIVED(double, derived, n);
    memset(kept, 0, sizeof kept);
    use_bounds(declare_output(n, kept), x, kept, n, share);
    use_bounds(declare_output(n, derived), x, derived, n, share);
}
TWINS(bounds_filled_after_the_block, 0.5F, 1.1F)

static void long_bounds(float share)
{
    TP_CHOICE(size_t, n, 1, 100000);
    TP_IN(float, x, n, .min = 1, .max = 2);
    TP_DERIVED(double, bounds, n);
    use_bounds(declare_output(n, bounds), x, bounds, n, share);
}
TWINS(long_bounds, 0.5F, 1.1F)

static void with_bounds(double first, double second)
{
    const double bounds[] = {first, second};
    TP_IN(float, x, 2, .min = 1, .max = 2);
    TP_OUT(float, culprit, 2, .abs_each = bounds);
    culprit[0] = x[0];
    culprit[1] = on_vector_tier() && isinf(second) ? NAN : x[1];
}

CASE(passed, one_infinite_bound)
{
    with_bounds(0, INFINITY);
}
CASE(zeros_pass, wide_bounds)
{
    with_bounds(2, 3);
}
CASE(zeros_pass, wide_and_infinite_bounds)
{
    with_bounds(2, INFINITY);
}
CASE(nothing_compared, infinite_bounds)
{
    with_bounds(INFINITY, INFINITY);
}
CASE(failed_case, misuse_nan_bound)
{
    with_bounds(0, NAN);
}

static void sweep_to_complex(float error)
{
    TP_LENGTH(n);
    TP_IN(uint16_t, x, n, .exhaustive = true);
    TP_OUT(single, z, n, .rel = 1e-3);
    for (size_t i = 0; i < n; i++)
        z[i] = NUMBER(single, (float)x[i], on_vector_tier() && x[i] == 12345 ? error : 0.0F);
}
TWINS(sweep_to_complex, 12, 13)

/* Pointers */

typedef enum stray {
    NOWHERE,
    NEXT,
    NONE,
    OTHER_BUFFER,
    STATIC_MEMORY
} stray;

static void pointer(stray goes)
{
    TP_LENGTH(n, .max = 40);
    TP_IN(int16_t, a, n);
    TP_INOUT(int16_t, b, n, .compare = false);
    static const int16_t elsewhere = 0;
    const int16_t *found = n % 3 ? a + n : NULL;
    const int16_t *const wrong[] = {found, a + n + 1, NULL, b + n, &elsewhere};
    TP_RESULT(on_vector_tier() && n == 7 ? wrong[goes] : found);
}
TWINS(pointer, NOWHERE, NEXT)
CASE(failed_case, pointer_null)
{
    pointer(NONE);
}
CASE(failed_case, pointer_into_another_buffer)
{
    pointer(OTHER_BUFFER);
}
CASE(failed_case, pointer_into_no_buffer)
{
    pointer(STATIC_MEMORY);
}

static void pointer_into_a_plane(ptrdiff_t rows_off)
{
    TP_LENGTH(w, .min = 1, .max = 9);
    TP_IN_2D(int16_t, p, w, 4, .negative_stride = true, .padding = on_vector_tier() ? 6 : 0);
    TP_RESULT(p + (2 + on_vector_tier() * rows_off) * p_stride + w - 1);
}
TWINS(pointer_into_a_plane, 0, 1)

CASE(failed_case, misuse_pointer_into_no_buffer)
{
    TP_VALUE(bool, which);
    TP_RESULT(which ? "yes" : "no");
}

/* Members */

typedef struct block {
    int8_t weights[3];
    float scale;
} block;

static void make_blocks(block *blocks, size_t count, float error, size_t wrong_weight)
{
    TP_IN(float, scales, count, .min = 1, .max = 2);
    memset(blocks, on_vector_tier(), count * sizeof *blocks);
    for (size_t i = 0; i < 3 * count; i++) {
        blocks[i / 3].scale = scales[i / 3] + (on_vector_tier() && i / 3 == 2 ? error : 0);
        blocks[i / 3].weights[i % 3] = (int8_t)(i + (on_vector_tier() && i == wrong_weight));
    }
}

static void fields(float error)
{
    TP_LENGTH(count, .max = 8);
    block blocks[8];
    make_blocks(blocks, count, error, SIZE_MAX);
    TP_RESULT_FIELD(blocks, count, scale, .abs = 0.1);
    TP_RESULT_FIELD(blocks, count, weights);
}
TWINS(fields, 0.05F, 0.2F)

static void known_fields(size_t wrong_weight)
{
    block blocks[5];
    make_blocks(blocks, 5, 1, wrong_weight);
    tp_known_at(VECTOR, blocks, 2, "the whole block");
    tp_known_at(VECTOR, blocks[4].weights, 1, "one weight");
    TP_RESULT_FIELD(blocks, 5, scale);
    TP_RESULT_FIELD(blocks, 5, weights);
}
TWINS(known_fields, 13, 14)

static void long_doubles(int error)
{
    TP_VALUE(int16_t, x);
    long double numbers[2];
    memset(numbers, on_vector_tier(), sizeof numbers);
    *(volatile long double *)&numbers[0] = x;
    *(volatile long double *)&numbers[1] = on_vector_tier() ? x + error : x;
    TP_RESULT_ARRAY(numbers, 2);
}
TWINS(long_doubles, 0, 1)

/* What a test's tolerance does not reach */

CASE(failed_case, truth_beside_integers, .abs = 1)
{
    TP_VALUE(int16_t, x);
    TP_RESULT(x);
    TP_RESULT((bool)((x > 0) != on_vector_tier()));
}

CASE(failed_case, double_under_a_mask_for_floats, .mask = 0xfffffffc)
{
    TP_VALUE(float, x, .min = 1, .max = 2);
    TP_RESULT(x);
    TP_RESULT(on_vector_tier() ? -(double)x : (double)x);
}

static int halve(int16_t x)
{
    return x / 2;
}

CASE(not_consulted, pointer_that_nothing_chose)
{
    TP_VALUE(int16_t, x);
    TP_RESULT(TP_CALL_PTR(halve, x));
}

/* Layout */

CASE(passed, one_stride)
{
    TP_LENGTH(w, .max = 20);
    TP_LENGTH(h, .max = 4);
    TP_IN_2D(uint8_t, a, w, h, .negative_stride = true);
    TP_IN_2D(single, b, w + 1, h / 2, .stride_of = a, .align = 32);
    TP_IN_2D(uint8_t, other, w, h);
    TP_OUT_2D(uint8_t, c, w, h, .stride_of = b, .padding = 40, .may_alias = other);
    cr_assert(a_stride == c_stride && a_stride == b_stride * (ptrdiff_t)sizeof *b &&
              a_stride % 32 == 0);
    TP_RESULT(on_vector_tier() ? a_stride < 0 : c_stride < 0);
    for (ptrdiff_t y = 0; y < (ptrdiff_t)h; y++)
        memcpy(c + y * a_stride, a + y * a_stride, w);
}

CASE(failed_case, misuse_stride_of_an_array)
{
    TP_IN(uint8_t, a, 4);
    TP_IN_2D(uint8_t, b, 4, 4, .stride_of = a);
}

static void read_only_padding(uint8_t change)
{
    TP_LENGTH(w, .max = 20);
    TP_IN_2D(uint8_t, from, w, 3);
    TP_OUT_2D(uint8_t, to, w, 3, .padding = 8, .padding_read_only = true);
    for (ptrdiff_t y = 0; y < 3; y++)
        memcpy(to + y * to_stride, from + y * from_stride, w);
    if (on_vector_tier())
        ((volatile uint8_t *)to)[to_stride + (ptrdiff_t)w + 7] ^= change;
}
TWINS(read_only_padding, 0, 1)

/* It reads 32 bytes too many. The last element is left alone, which shows if only one side is in
 * place. */
static void padding_by_tier(size_t padding)
{
    TP_LENGTH(n, .max = 40);
    TP_IN(uint8_t, from, n + 1);
    TP_OUT(uint8_t, to, n + 1, .may_alias = from, .padding = on_vector_tier() ? padding : 0);
    memmove(to, from, n);
    if (on_vector_tier())
        (void)((const volatile uint8_t *)to)[n + 32];
}
TWINS(padding_by_tier, 32, 31)

CASE(not_consulted, only_padding_asks)
{
    TP_LENGTH(n, .max = 40);
    TP_IN(int32_t, from, n, .padding = on_vector_tier() ? 32 : 0);
    TP_OUT(int32_t, to, n);
    copy(to, from, n);
}

/* Outputs that are too large */

CASE(passed, warns_of_a_count_in_bytes)
{
    TP_LENGTH(n, .max = 40);
    TP_IN(int32_t, from, n);
    TP_OUT(int32_t, to, n * sizeof(int16_t));
    TP_CALL(copy, to, from, n);
}

CASE(passed, warns_of_rows_that_are_never_written)
{
    TP_LENGTH(h, .max = 20);
    TP_IN(int32_t, from, 4);
    TP_OUT_2D(int32_t, to, 4, 4 * h);
    for (ptrdiff_t y = 0; y < (ptrdiff_t)h; y++)
        TP_CALL(copy, to + y * to_stride, from, 4);
}

CASE(passed, room_for_the_worst_case)
{
    TP_LENGTH(n, .max = 40);
    TP_IN(int32_t, from, n);
    TP_OUT(int32_t, to, n + 1);
    size_t kept = 0;
    for (size_t i = 0; i < n; i++)
        if (from[i] > 0)
            TP_CALL(copy, to + kept++, from + i, 1);
}
