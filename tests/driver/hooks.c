/* A suite with report hooks of its own, which print what they see. */
#include "plugin/subjects.h"

#include <criterion/hooks.h>
#include <stdio.h>
#include <unistd.h>

static size_t started;
static size_t ended;
static size_t failed_assertions;

ReportHook(PRE_ALL)(struct criterion_test_set *set)
{
    (void)set;
    setenv("SET_BY_A_HOOK", "1", 1);
}

ReportHook(PRE_TEST)(struct criterion_test *test)
{
    started += test != NULL;
}

ReportHook(ASSERT)(struct criterion_assert_stats *assertion)
{
    failed_assertions += !assertion->passed;
}

ReportHook(POST_TEST)(struct criterion_test_stats *test)
{
    ended++;
    if (test->test_status == CR_STATUS_FAILED)
        printf("hook: %s failed\n", test->test->name);
}

ReportHook(POST_SUITE)(struct criterion_suite_stats *suite)
{
    printf("hook: suite %s passed %zu, failed %zu\n", suite->suite->name, suite->tests_passed,
           suite->tests_failed);
}

ReportHook(POST_ALL)(struct criterion_global_stats *all)
{
    printf("hook: started %zu, ended %zu, failed assertions %zu\n", started, ended,
           failed_assertions);
    printf("hook: all passed %zu, failed %zu, skipped %zu\n", all->tests_passed, all->tests_failed,
           all->tests_skipped);
}

ParityTest(first, passes, .tiers = "scalar,sse2,neon", .description = "it copies")
{
    cr_assert_not_null(getenv("SET_BY_A_HOOK"));
    COPY_WITH(copy);
}

Test(mixed, a_plain_test)
{
    cr_assert_null(getenv("FAIL_THE_PLAIN_TEST"));
}

ParityTest(second, fails_twice, .tiers = VECTOR)
{
    cr_expect(!on_vector_tier(), "once");
    cr_expect(!on_vector_tier(), "twice");
}

ParityTest(mixed, a_parity_test, .tiers = VECTOR)
{
    COPY_WITH(copy);
}

ParityTest(logs, a_warning, .tiers = VECTOR)
{
    cr_log_warn("mind the %s", on_vector_tier() ? "gap" : "step");
}

TestSuite(slow, .timeout = 50);

ParityTest(slow, sleeps, .tiers = VECTOR)
{
    sleep(on_vector_tier() ? 40 : 0);
}

ParameterizedTestParameters(parameters, are_allocated)
{
    static char *list[1];
    list[0] = cr_malloc(sizeof "text");
    memcpy(list[0], "text", sizeof "text");
    return cr_make_param_array(char *, list, 1);
}

ParameterizedParityTest(char **text, parameters, are_allocated, .tiers = VECTOR)
{
    cr_assert_str_eq(*text, on_vector_tier() ? "text" : "");
}
