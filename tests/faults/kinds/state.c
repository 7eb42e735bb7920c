/* Faults that leave every result right: a needless exception, and scratch in static storage. */
#include "kinds.h"

/* It works out the reciprocal of every lane, and then drops those that were 0. */
MAP(dead_reciprocal, float, float)
{
    for (size_t i = 0; i < n; i++) {
        const volatile float divisor = a[i] != 0 || (faulty && n >= 4) ? a[i] : 1;
        const volatile float reciprocal = 1 / divisor;
        dst[i] = a[i] != 0 ? reciprocal : 0;
    }
}
BODY_WITH(dead_reciprocal, .tiers = "sse2,neon", .fp_exceptions = true)
{
    TP_LENGTH(n);
    TP_IN(float, a, n);
    TP_OUT(float, dst, n);
    /* What the body raises before the call hides nothing. */
    volatile float zero = 0;
    zero = 1 / zero;
    CALL(dead_reciprocal, dst, a, n);
}

/* The reference raises an exception that the twin does not, which is allowed. */
MAP(dead_square, double, double)
{
    for (size_t i = 0; i < n; i++) {
        const volatile double root = faulty ? a[i] : 1;
        const volatile double divisor = simd;
        const volatile double unused[] = {root * root, 1 / divisor};
        (void)unused;
        dst[i] = a[i];
    }
}
BODY_WITH(dead_square, .tiers = "sse2,neon", .fp_exceptions = true)
{
    TP_LENGTH(n);
    TP_IN(double, a, n, .finite = true);
    TP_OUT(double, dst, n);
    CALL(dead_square, dst, a, n);
}

/* It takes the root of negative lanes too, which is invalid. The twin multiplies those lanes by 1,
 * which is invalid only for a signalling NaN. */
MAP(dead_root, float, float)
{
    for (size_t i = 0; i < n; i++) {
        const bool is_live = LOAD(int32_t, a + i) >= 0;
        const volatile float one = 1;
        const volatile float lane = is_live || simd ? a[i] : 1;
        const volatile float root = sqrtf(is_live || faulty ? lane * one : 1);
        const volatile float product = lane * one;
        (void)product;
        dst[i] = is_live ? root : 0;
    }
}
BODY_WITH(dead_root, .tiers = "sse2,neon", .fp_exceptions = true)
{
    MAP_CASE(dead_root, float, float);
}

/* The twin fills a table as it needs the entries, and keeps its scratch for each thread. */
REDUCE(static_sums, uint32_t, uint8_t)
{
    static volatile uint8_t halves[256];
    static volatile uint32_t shared[4];
    static _Thread_local volatile uint32_t own[4];
    volatile uint32_t local[4];
    volatile uint32_t *const sums = faulty ? shared : simd ? own : local;
    for (size_t i = 0; i < 4; i++)
        sums[i] = 0;
    for (size_t i = 0; i < n; i++) {
        if (simd && !halves[a[i] ^ (n & 1)])
            halves[a[i] ^ (n & 1)] = 1;
        sums[i % 4] += a[i] / 2U;
    }
    return sums[0] + sums[1] + sums[2] + sums[3];
}
BODY(static_sums)
{
    TP_LENGTH(n, .max = 4096);
    TP_IN(uint8_t, a, n);
    TP_RESULT(CALL(static_sums, a, n));
}
