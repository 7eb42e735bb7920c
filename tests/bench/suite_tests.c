/* Two hundred simple kernels with two real tiers each, as a suite for the benchmark to time. With
 * PLAIN, only the start of each test is left: as parity tests, or with PEER as Criterion's own. */
#ifdef PEER
#include <criterion/parameterized.h>
#else
#include <tierparity/criterion.h>
#endif

#define TEN(each, a, b)                                                                 \
    each(a, b##0) each(a, b##1) each(a, b##2) each(a, b##3) each(a, b##4) each(a, b##5) \
        each(a, b##6) each(a, b##7) each(a, b##8) each(a, b##9)
#define FIFTY(each, type) \
    TEN(each, type, 1) TEN(each, type, 2) TEN(each, type, 3) TEN(each, type, 4) TEN(each, type, 5)

#if defined PEER
#define TEST(type, k)                                     \
    ParameterizedTestParameters(start, type##_##k)        \
    {                                                     \
        static int tiers[8];                              \
        return cr_make_param_array(int, tiers, 8);        \
    }                                                     \
    ParameterizedTest(const int *tier, start, type##_##k) \
    {                                                     \
        cr_assert(*tier >= 0);                            \
    }
#elif defined PLAIN
#define TEST(type, k)                                 \
    ParityTest(start, type##_##k)                     \
    {                                                 \
        cr_assert(tp_current_tier() < TP_TIER_COUNT); \
    }
#else
#define TEST(type, k)                                                                          \
    TP_AUTOVERSION(void, mix_##type##_##k, (type * d, const type *a, const type *b, size_t n), \
                   (d, a, b, n), sse2, avx2, neon, sve)                                        \
    {                                                                                          \
        for (size_t i = 0; i < n; i++)                                                         \
            d[i] = (type)((a[i] < b[i] ? a[i] : b[i]) / 4 + k);                                \
    }                                                                                          \
    ParityTest(kernels, type##_##k)                                                            \
    {                                                                                          \
        TP_LENGTH(n);                                                                          \
        TP_IN(type, a, n);                                                                     \
        TP_IN(type, b, n);                                                                     \
        TP_OUT(type, d, n);                                                                    \
        TP_CALL(mix_##type##_##k, d, a, b, n);                                                 \
    }
#endif

FIFTY(TEST, float)
FIFTY(TEST, uint8_t)
FIFTY(TEST, int16_t)
FIFTY(TEST, int32_t)
