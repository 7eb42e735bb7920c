/* With sparse_more.c, a suite of which a CPU may run little. */
#include "plugin/subjects.h"

#include <criterion/output.h>
#include <stdio.h>

#ifdef __x86_64__
#define FOREIGN "neon"
#else
#define FOREIGN "sse2"
#endif

#define COPY_TEST(suite, name, ...)      \
    ParityTest(suite, name, __VA_ARGS__) \
    {                                    \
        COPY_WITH(copy);                 \
    }
COPY_TEST(both, a, .tiers = "scalar," VECTOR)

COPY_TEST(foreign, a, .tiers = FOREIGN)
COPY_TEST(disabled, a, .disabled = true)

ParityTest(wide, a, .tiers = "avx2,sve")
{
    TP_VALUE(int32_t, x);
    TP_RESULT(x + 0 * (int)tp_current_tier());
}

ParityTest(skipping, a, .tiers = VECTOR)
{
    cr_skip_test("not today");
}

ParityTest(swept, a, .tiers = VECTOR ",avx2")
{
    TP_VALUE(int32_t, x, .min = 0, .max = 9999, .exhaustive = true);
    TP_RESULT(x + 0 * (int)tp_current_tier());
}

Test(plain, a)
{
}

Test(warning, a)
{
    cr_log_warn("beware");
}

static void count_failures(FILE *out, struct criterion_global_stats *stats)
{
    fprintf(out, "failures: %zu\n", stats->tests_failed);
}

__attribute__((constructor)) static void register_provider(void)
{
    criterion_register_output_provider("count", count_failures);
}
