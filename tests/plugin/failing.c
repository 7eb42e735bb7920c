/* Bodies that must fail, warn or be skipped. reports.sh says what each must print. */
#include "plugin/subjects.h"

#include <fenv.h>
#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

/* A kernel that does something else on its vector tier, from five elements on. */
#define FAULTY(name, statement)                                           \
    static void name##_vector(int32_t *to, const int32_t *from, size_t n) \
    {                                                                     \
        copy(to, from, n);                                                \
        if (n >= 5) {                                                     \
            statement;                                                    \
        }                                                                 \
    }                                                                     \
    PAIR(name, copy, name##_vector);                                      \
    ParityTest(ending, name, .tiers = "scalar," VECTOR)                   \
    {                                                                     \
        COPY_WITH(name);                                                  \
    }

static void *crash(void *unused)
{
    raise(SIGSEGV);
    return unused;
}

static void crash_in_a_thread(void)
{
    pthread_t thread;
    pthread_create(&thread, NULL, crash, NULL);
    pthread_join(thread, NULL);
}

static void spin(void)
{
    for (volatile bool forever = true; forever;)
        continue;
}

FAULTY(crashes, raise(SIGFPE))
FAULTY(aborts, abort())
FAULTY(exits, exit(0))
FAULTY(vanishes, _exit(0))
FAULTY(is_killed, raise(SIGKILL))
FAULTY(hangs, spin())
FAULTY(crashes_elsewhere, crash_in_a_thread())
FAULTY(asserts, cr_expect(from[4] < 100, "saw \"%d\" <&>", from[4]))
FAULTY(skips, cr_skip_test("not today"))

ParityTest(ending, times_out, .tiers = VECTOR, .timeout = 0.3)
{
    sleep(on_vector_tier() ? 100 : 0);
}

ParityTest(ending, harms_on_first_use, .tiers = VECTOR)
{
    static bool is_set_up;
    COPY_WITH(copy);
    if (!is_set_up)
        fesetround(FE_UPWARD);
    is_set_up = true;
}

ParityTest(ending, lacks_its_signal, .tiers = VECTOR, .signal = SIGSEGV)
{
    cr_assert(on_vector_tier());
}

ParityTest(ending, plain_assertions, .tiers = VECTOR)
{
    const int16_t values[] = {1, 2, 9, 1, 3, 4};
    cr_expect(!on_vector_tier(), "the first");
    cr_expect(TP_CALL_PTR(strlen, "(") == 2);
    tp_assert_match(int16_t, values, values + 3, 3);
    cr_expect(false, "past the fatal one");
}

ParameterizedTestParameters(ending, one_parameter)
{
    static int list[] = {0, 1, 2};
    return cr_make_param_array(int, list, 3);
}

ParameterizedParityTest(const int *parameter, ending, one_parameter, .tiers = VECTOR)
{
    if (on_vector_tier() && *parameter == 1)
        _exit(0);
}

ParityTest(reference, is_not_repeatable, .tiers = VECTOR)
{
    static int32_t calls;
    COPY_WITH(copy);
    TP_RESULT(calls++);
}

ParityTest(reference, reads_too_far, .tiers = VECTOR)
{
    TP_LENGTH(n);
    TP_IN(int32_t, from, n);
    TP_RESULT(on_vector_tier() ? 0 : 0 * ((const volatile int32_t *)from)[n]);
}

ParityTest(empty, never_consults, .tiers = VECTOR)
{
    TP_VALUE(int, x);
    TP_RESULT(x);
}

ParityTest(empty, plain_never_consults, .tiers = VECTOR)
{
    cr_assert(true);
}

static void call_a_kernel(void)
{
    TP_CALL(copy, NULL, NULL, 0);
}

ParityTest(empty, only_a_fixture_calls, .tiers = VECTOR, .init = call_a_kernel)
{
    TP_VALUE(int, x);
    TP_RESULT(x);
}

ParityTest(empty, writes_nothing, .tiers = VECTOR)
{
    TP_IN(int32_t, from, 4);
    TP_OUT(int32_t, to, 4);
    TP_CALL(copy, to, from, 0);
}

ParityTest(empty, tolerates_everything, .tiers = VECTOR)
{
    TP_VALUE(float, x);
    TP_RESULT(on_vector_tier() ? x : 0, .abs = INFINITY);
}

ParityTest(empty, drops_nearly_all, .tiers = VECTOR)
{
    TP_VALUE(uint32_t, x);
    tp_assume(x % 1000 == 777);
    TP_RESULT(x * on_vector_tier() * 0);
}

ParityTest(exact, zeros_differ_under_ulp, .tiers = VECTOR, .ulp = 4)
{
    TP_RESULT(on_vector_tier() ? -0.0 : 0.0);
}

ParityTest(exact, integers_ignore_the_default_ulp, .tiers = VECTOR, .ulp = 4)
{
    TP_RESULT((int)on_vector_tier());
}

ParityTest(exact, an_option_of_zero_is_set, .tiers = VECTOR, .ulp = 4)
{
    TP_RESULT(on_vector_tier() ? nextafterf(1, 2) : 1, .ulp = 0);
}

ParityTest(exact, payloads_on_request, .tiers = VECTOR)
{
    TP_RESULT(on_vector_tier() ? -NAN : NAN, .nan = TP_NAN_BITS);
}

ParityTest(exact, known_covers_only_its_cases, .tiers = VECTOR)
{
    TP_VALUE(int, x, .min = -9, .max = 9);
    tp_known(VECTOR, x < -1, "it drops the sign");
    TP_RESULT(on_vector_tier() ? abs(x) : x);
}

ParityTest(exact, counts, .tiers = VECTOR)
{
    TP_RESULT_ARRAY("abc", on_vector_tier() ? 2 : 3);
}

#define MISUSE(name, ...)                     \
    ParityTest(misuse, name, .tiers = VECTOR) \
    {                                         \
        TP_LENGTH(n);                         \
        __VA_ARGS__;                          \
        (void)on_vector_tier();               \
        TP_RESULT(n);                         \
    }

MISUSE(length_bounds, TP_LENGTH(m, .min = 5, .max = 4))
MISUSE(no_multiple, TP_LENGTH(m, .min = 5, .max = 7, .multiple_of = 4))
MISUSE(value_bounds, TP_VALUE(uint8_t, x, .min = 300))
MISUSE(negative_count, TP_IN(float, a, n - 1))
MISUSE(huge_count, TP_IN(float, a, (size_t)1 << 40))
MISUSE(alignment, TP_IN(float, a, n, .align = 24))
MISUSE(alias, TP_OUT(float, d, n, .may_alias = &n))
MISUSE(tolerance, TP_RESULT(n, .abs = -1))
MISUSE(known_tier, tp_known("avx3", true, "a typo"))
MISUSE(combinations, TP_EACH(int, a, 0, 9999); TP_EACH(int, b, 0, 9999))

ParityTest(misuse, unknown_tier, .tiers = "sse2, avx3")
{
}

ParityTest(warning, constant, .tiers = VECTOR)
{
    TP_LENGTH(n);
    TP_RESULT(n > SIZE_MAX / (2 + on_vector_tier()));
}

ParityTest(warning, mostly_nan, .tiers = VECTOR)
{
    TP_VALUE(float, x, .min = 0, .max = 1);
    TP_RESULT(sqrtf(-1 - x) + 0 * (float)on_vector_tier());
}

ParityTest(warning, stale_known, .tiers = VECTOR)
{
    COPY_WITH(copy);
    tp_known(VECTOR, n == 3, "fixed long ago");
}

/* The higher tier has code of its own only for long inputs, so it cannot share a verdict. */
static void long_wrong(int32_t *to, const int32_t *from, size_t n)
{
    copy(to, from, n - 1);
}
TP_KERNEL(long_copy, copy, TP_SSSE3(long_wrong), TP_DOTPROD(long_wrong));

ParityTest(sharing, splits_late)
{
    TP_LENGTH(n, .max = 50000);
    TP_IN(int32_t, from, n);
    TP_OUT(int32_t, to, n);
    if (n > 40000)
        TP_CALL(long_copy, to, from, n);
    else
        TP_CALL(copy, to, from, n);
}

ParityTest(slow, is_cut_short, .tiers = VECTOR)
{
    COPY_WITH(copy);
    const clock_t end = clock() + (n > 8192 ? (clock_t)n * 24 * CLOCKS_PER_SEC / 1000000 : 0);
    while (clock() < end)
        for (volatile int i = 0; i < 100000; i++)
            continue;
}

ParityTest(misuse, foreign_reference, .tiers = "avx2", .reference = "neon")
{
}
