/* Faults that leave every result right: a needless exception, and scratch in static storage. */
#include "kinds.h"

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
