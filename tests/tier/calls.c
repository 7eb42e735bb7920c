/* The dispatcher's macros as a user writes them. This plain program is both C and C++, and is built
 * with and without hooks. */
#include "tier/every_tier.h"

#include <stdio.h>

static int failures;

static void check(bool holds, const char *text)
{
    if (!holds) {
        fprintf(stderr, "false under %s: %s\n", tp_tier_name(tp_current_tier()), text);
        failures++;
    }
}
#define CHECK(condition) check(condition, #condition)

typedef struct pair {
    double first;
    double second;
} pair;

static pair swap(pair value)
{
    const pair swapped = {value.second, value.first};
    return swapped;
}
TP_KERNEL(swap_kernel, swap);

static long weigh(int a, long b, float c, char d, double e, int f, int g, int h, int i)
{
    return a + 2 * b + (long)(4 * c) + 8L * d + (long)(16 * e) + 32L * (f + g + h) + 64L * i;
}
TP_KERNEL(weigh_kernel, weigh, TP_SSE2(weigh), TP_NEON(weigh));

TP_AUTOVERSION(void, scale, (float *values, float factor, size_t count), (values, factor, count),
               sse2, ssse3, sse4, avx, avx2, avx512, avx512icl, neon, dotprod, i8mm, sve, sve2, rvv)
{
    for (size_t i = 0; i < count; i++)
        values[i] *= factor;
}

TP_AUTOVERSION(int, answer, (void), (), avx2, neon)
{
    return 42;
}

static void check_calls(void)
{
    const pair value = {1, 2};
    float values[37];
    int evaluations = 0;
    for (int i = 0; i < 37; i++)
        values[i] = (float)i;
    CHECK(TP_CALL(which) == tp_current_tier());
    CHECK(TP_CALL(swap_kernel, value).first == 2);
    CHECK(TP_CALL(weigh_kernel, 1, -1, 1, 1, 1, 1, 0, 0, TP_CALL(answer)) == 59 + 64 * 42);
    CHECK(TP_CALL_PTR(weigh, ++evaluations, 0, 0, 0, 0, 0, 0, 0, 0) == 1);
    CHECK(evaluations == 1);
    TP_CALL(scale, values, 2, 36);
    CHECK(values[1] == 2 && values[35] == 70 && values[36] == 36);
}

int main(void)
{
    check_calls();
    CHECK(TP_CALL(which) == tp_cpu_tier());
#ifdef TP_TEST_HOOKS
    for (int tier = 0; tier < TP_TIER_COUNT; tier++) {
        TP_MAX_TIER((tp_tier)tier);
        CHECK(!tp_cpu_has((tp_tier)tier) || TP_CALL(which) == (tp_tier)tier);
        check_calls();
    }
#endif
    return failures != 0;
}
