/* The suite that sharded.sh runs in shards, and with timing. */
#include "plugin/subjects.h"

#include <stdio.h>

#define COPY_TEST(name)                                \
    ParityTest(whole, name, .tiers = "scalar," VECTOR) \
    {                                                  \
        COPY_WITH(copy);                               \
    }
COPY_TEST(first)
COPY_TEST(second)
COPY_TEST(third)

Test(plain, first)
{
    fputs("plain test ran\n", stderr);
}

Test(plain, second)
{
    fputs("plain test ran\n", stderr);
}

/* NEEDLE, if it is set, is an input that is far off. */
static void sweep_pairs(void)
{
    const char *const needle = getenv("NEEDLE");
    const long wrong = needle ? strtol(needle, NULL, 10) : -1;
    TP_LENGTH(n, .max = 20000);
    TP_IN(uint16_t, a, n, .min = 1000, .max = 1999, .exhaustive = true);
    TP_IN(uint16_t, b, n, .max = 999, .exhaustive = true);
    TP_OUT(int32_t, y, n, .ulp = 3);
    const bool vector = on_vector_tier();
    for (size_t i = 0; i < n; i++) {
        const int32_t input = 1000 * a[i] + b[i];
        y[i] = input + vector * (input == wrong ? 100 : input == 1234567 ? 3 : input % 2);
    }
}

ParityTest(swept, pairs, .tiers = "scalar," VECTOR)
{
    sweep_pairs();
}

static const tp_route routes[] = {{.tier = "scalar"}, {.tier = VECTOR}, {0}};

ParityTest(routed, pairs, .via = routes)
{
    sweep_pairs();
}

/* It takes long enough for more sides to start, and what any of them logs must be shown. */
ParityTest(talkative, values, .tiers = VECTOR)
{
    TP_VALUE(int32_t, x, .min = 0, .max = 999999, .exhaustive = true);
    if (on_vector_tier() && x > 500000 && x % 50000 == 12345)
        cr_log_warn("met %d", x);
    TP_RESULT(x);
}
