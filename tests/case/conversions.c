/* An argument that converts to a wider parameter arrives whole, and so do its neighbours, wherever
 * the registers run out. This file is both C and C++. */
#include <tierparity/criterion.h>

__extension__ typedef __int128 int128;
__extension__ typedef unsigned __int128 uint128;
__extension__ typedef float _Complex complex_float;
__extension__ typedef double _Complex complex_double;
__extension__ typedef long double _Complex complex_long_double;
__extension__ typedef int _Complex complex_int;
__extension__ typedef long _Complex complex_long;
typedef long double long_double;

#define REAL(x) ((double)(x))
#define WIDE(x) ((double)(int64_t)(x) + 7 * (double)(int64_t)((x) >> 64))
#define COMPLEX(x) ((double)__real__(x) + 7 * (double)__imag__(x))

/* What comes before the wide parameter: parameters, their sum, and arguments. The counts leave one
 * register free on x86-64 or on AArch64, or an odd number of words on the stack. */
#define NONE (), 0, ()
#define INTS_1 (int a, ), a, (i, )
#define INTS_5 (int a, long b, int c, long d, long e, ), a + b + c + d + e, (i, 2, i, 4, 5, )
#define INTS_7                                                                         \
    (int a, long b, int c, long d, int e, long f, int g, ), a + b + c + d + e + f + g, \
        (i, 2, i, 4, 5, i, 7, )
#define REALS_7                                                           \
    (float a, double b, float c, double d, float e, double f, float g, ), \
        a + b + c + d + e + f + g, (r, 2, r, i, 5.5, r, 7, )
#define MIXED                                                                                 \
    (double a, double b, double c, double d, double e, double f, double g, double h, float j, \
     long k, long l, long m, long n, long o, ),                                               \
        a + b + c + d + e + f + g + h + j + (double)(k + l + m + n + o),                      \
        (r, r, r, r, r, r, r, r, r, i, i, i, i, i, )

#define SAME(function, ...)                                                          \
    do {                                                                             \
        const double checked = TP_CALL_PTR(function, __VA_ARGS__);                   \
        cr_assert(checked == function(__VA_ARGS__), #function "(" #__VA_ARGS__ ")"); \
    } while (0)

/* The wide parameter is given an integer, a real and a constant 0, as the last parameter or not. */
#define CONVERTS(...) CONVERTS_(__VA_ARGS__)
#define CONVERTS_(name, convention, type, value, parameters, sum, arguments)                    \
    convention static double name##_last(TPI_UNWRAP parameters type x)                          \
    {                                                                                           \
        return (double)(sum) + 3 * value(x);                                                    \
    }                                                                                           \
    convention static double name##_inner(TPI_UNWRAP parameters type x, int y, float z, long w) \
    {                                                                                           \
        return (double)(sum) + 3 * value(x) + 5 * y + 11 * z + 13 * (double)w;                  \
    }                                                                                           \
    static void name(int i, float r)                                                            \
    {                                                                                           \
        SAME(name##_last, TPI_UNWRAP arguments i);                                              \
        SAME(name##_last, TPI_UNWRAP arguments r);                                              \
        SAME(name##_last, TPI_UNWRAP arguments 0);                                              \
        SAME(name##_inner, TPI_UNWRAP arguments i, i, r, i);                                    \
        SAME(name##_inner, TPI_UNWRAP arguments r, i, r, i);                                    \
        SAME(name##_inner, TPI_UNWRAP arguments 0, i, r, i);                                    \
    }

#ifdef __x86_64__
#define WINDOWS __attribute__((ms_abi))
#else
#define WINDOWS
#endif

#define EVERYWHERE(type, value)                                    \
    CONVERTS(type##_first, , type, value, NONE)                    \
    CONVERTS(type##_after_1, , type, value, INTS_1)                \
    CONVERTS(type##_after_5, , type, value, INTS_5)                \
    CONVERTS(type##_after_7, , type, value, INTS_7)                \
    CONVERTS(type##_after_reals, , type, value, REALS_7)           \
    CONVERTS(type##_after_mixed, , type, value, MIXED)             \
    CONVERTS(type##_windows_first, WINDOWS, type, value, NONE)     \
    CONVERTS(type##_windows_after_5, WINDOWS, type, value, INTS_5) \
    ParityTest(converts_to, type, .tiers = "scalar")               \
    {                                                              \
        TP_VALUE(int, i, .min = -1000, .max = 1000);               \
        TP_VALUE(float, r, .min = 0, .max = 1000);                 \
        type##_first(i, r);                                        \
        type##_after_1(i, r);                                      \
        type##_after_5(i, r);                                      \
        type##_after_7(i, r);                                      \
        type##_after_reals(i, r);                                  \
        type##_after_mixed(i, r);                                  \
        type##_windows_first(i, r);                                \
        type##_windows_after_5(i, r);                              \
    }                                                              \
    struct swallow_semicolon

EVERYWHERE(int128, WIDE);
EVERYWHERE(uint128, WIDE);
EVERYWHERE(complex_float, COMPLEX);
EVERYWHERE(complex_double, COMPLEX);
EVERYWHERE(complex_long_double, COMPLEX);
EVERYWHERE(complex_int, COMPLEX);
EVERYWHERE(complex_long, COMPLEX);
EVERYWHERE(long_double, REAL);

static double truncated(unsigned x, long y, long z)
{
    return x + 3 * (double)y + 5 * (double)z;
}

ParityTest(converts_to, integer_from_real, .tiers = "scalar")
{
    TP_VALUE(int, i, .min = -1000, .max = 1000);
    TP_VALUE(float, r, .min = 0, .max = 1000);
    SAME(truncated, r, i, i);
}
