/* Bodies that must pass, with no warning, on every tier. */
#include "plugin/subjects.h"

#include <math.h>
#include <pthread.h>
#include <signal.h>

/* Common macros that the declarations must not expand. */
#define IN
#define OUT
#define LENGTH 8

static bool fixture_ran;

static void set_up(void)
{
    fixture_ran = true;
}

ParityTest(plain, runs_once_on_its_own_tier, .init = set_up)
{
    static int runs;
    cr_assert(fixture_ran);
    cr_assert_eq(++runs, 1);
    cr_assert_str_eq(tp_tier_name(tp_current_tier()),
                     strrchr(criterion_current_test->name, '/') + 1);
}

ParityTest(plain, expects_a_signal, .signal = SIGABRT, .tiers = VECTOR)
{
    raise(on_vector_tier() ? SIGABRT : SIGILL);
}

ParityTest(plain, expects_an_exit, .exit_code = 3, .tiers = VECTOR)
{
    exit(on_vector_tier() ? 3 : 4);
}

static struct {
    pthread_barrier_t turn;
    tp_tier seen;
} pool;

static void *serve(void *unused)
{
    for (;;) {
        pthread_barrier_wait(&pool.turn);
        pool.seen = tp_current_tier();
        pthread_barrier_wait(&pool.turn);
    }
    return unused;
}

static void start_pool(void)
{
    pthread_t thread;
    pthread_barrier_init(&pool.turn, NULL, 2);
    cr_assert_eq(pthread_create(&thread, NULL, serve, NULL), 0);
}

ParityTest(threads, an_existing_pool_sees_each_side, .init = start_pool, .tiers = VECTOR)
{
    TP_EACH(int, round, 0, 3);
    pthread_barrier_wait(&pool.turn);
    pthread_barrier_wait(&pool.turn);
    cr_assert_eq(pool.seen, tp_current_tier());
}

ParityKernel(generated, copy, out(int32_t, .may_alias = arg2), in(int32_t),
             length_with(.max = 500));

static int64_t scaled_sum(const uint8_t *plane, ptrdiff_t stride, size_t w, size_t h, int8_t scale,
                          int bias)
{
    int64_t total = bias;
    for (ptrdiff_t i = 0; i < (ptrdiff_t)(w * h); i++)
        total += (int64_t)scale * plane[i / (ptrdiff_t)w * stride + i % (ptrdiff_t)w];
    return total;
}
PAIR(scaled_sum, scaled_sum, scaled_sum);
ParityKernel(generated, scaled_sum, in_2d(uint8_t, .negative_stride = true), width_with(.max = 40),
             height_with(.max = 9), value(int8_t), choice(int, 1, 2), result(.abs = 0),
             options(.timeout = 300));

struct taps {
    _Alignas(16) int32_t values[4];
    size_t count;
};

ParameterizedTestParameters(parameters, each)
{
    static struct taps list[] = {{{1}, 1}, {{1, 2}, 2}, {{1, 2, 3}, 3}};
    return cr_make_param_array(struct taps, list, 3);
}

ParameterizedParityTest(struct taps *taps, parameters, each, .tiers = VECTOR)
{
    cr_assert_eq((uintptr_t)taps % _Alignof(struct taps), 0);
    cr_assert_eq((size_t)taps->values[taps->count - 1], taps->count);
    TP_IN(int32_t, from, taps->count);
    TP_OUT(int32_t, to, taps->count);
    TP_CALL(copy, to, from, taps->count);
}

ParityTest(options, bounds_hold, .tiers = VECTOR)
{
    TP_LENGTH(n, .min = 3, .max = 90, .multiple_of = 4);
    TP_LENGTH(k, .max = n);
    TP_VALUE(uint64_t, big, .min = UINT64_MAX - 2);
    TP_VALUE(int, not_positive, .max = 0);
    TP_VALUE(float, finite, .finite = true);
    TP_IN(double, unit, n, .min = 0, .max = 1, .align = 32);
    cr_assert(n >= 4 && n <= 88 && n % 4 == 0 && k <= n);
    (void)tp_current_tier();
    cr_assert(big >= UINT64_MAX - 2 && not_positive <= 0 && isfinite(finite));
    cr_assert_eq((uintptr_t)unit % 32, 0);
    for (size_t i = 0; i < n; i++)
        cr_assert(unit[i] >= 0 && unit[i] <= 1);
    const int64_t drawn = tp_draw(-2, k);
    cr_assert(drawn >= -2 && drawn <= (int64_t)k);
}

ParityTest(options, padding_is_free_to_use, .tiers = VECTOR)
{
    TP_LENGTH(w, .max = 70);
    TP_LENGTH(h, .max = 5);
    TP_IN_2D(uint16_t, src, w, h, .padding = 6, .padding_before = 2, .negative_stride = true);
    TP_OUT_2D(uint16_t, dst, w, h, .padding = 6, .align = 16, .may_alias = src);
    for (ptrdiff_t y = 0; y < (ptrdiff_t)h; y++) {
        const volatile uint16_t *const row = src + y * src_stride;
        cr_assert_eq((uintptr_t)(dst + y * dst_stride) % 16, 0);
        (void)row[-1];
        for (size_t x = 0; x < w + (on_vector_tier() ? 3 : 0); x++)
            dst[y * dst_stride + (ptrdiff_t)x] = (uint16_t)~row[x];
    }
}

ParityTest(options, untouched_elements_are_not_compared, .tiers = VECTOR)
{
    TP_LENGTH(n, .max = 300);
    TP_IN(int32_t, from, n);
    TP_OUT(int32_t, to, 2 * n);
    TP_OUT(float, scratch, 1, .compare = false);
    *scratch = (float)tp_current_tier();
    TP_CALL(copy, to + n / 2, from, n);
}

ParityTest(tolerances, each_kind_allows_its_difference, .tiers = VECTOR, .ulp = 1)
{
    TP_VALUE(float, x, .min = 1, .max = 2);
    TP_VALUE(uint8_t, byte, .max = 200);
    const bool off = on_vector_tier();
    TP_RESULT(off ? nextafterf(x, 3) : x);
    TP_RESULT(off ? x + 0.25F : x, .abs = 0.26);
    TP_RESULT(off ? x * 1.01F : x, .rel = 0.011);
    TP_RESULT(byte | off << 8, .mask = 0xff);
    TP_RESULT(byte % 2 ? x : off ? -0.0F : 0.0F, .abs = 0);
    TP_RESULT(byte % 2 ? x : off ? -NAN : NAN);
    TP_EXPECT(x / 3, (long double)x / 3, .ulp = 0);
}

static bool combinations[3][10];

static void check_combinations(void)
{
    for (int i = 0; i < 30; i++)
        if (combinations[i / 10][i % 10] != (i % 10 <= 3 * (i / 10 + 1)))
            abort();
}

ParityTest(choices, every_combination_runs, .tiers = VECTOR, .fini = check_combinations)
{
    TP_CHOICE(int, size, 1, 2, 3);
    TP_EACH(int, mode, 0, 3 * size);
    combinations[size - 1][mode] = true;
    (void)on_vector_tier();
    TP_RESULT(size * mode);
}

ParityTest(known, a_difference_is_counted, .tiers = VECTOR)
{
    TP_VALUE(int, x, .min = -9, .max = 9);
    tp_assume(x != 0);
    tp_known(VECTOR, x < 0, "it drops the sign");
    TP_RESULT(on_vector_tier() ? abs(90 / x) : 90 / x);
}

Test(assertions, compare_arrays_and_planes)
{
    const float expected[] = {1, 2, 3, 4};
    const float actual[] = {1, 2, 0, 0, 3, nextafterf(4, 5)};
    tp_assert_match(float, actual, expected, 2);
    tp_expect_match_2d(float, actual, 4, expected, 2, 2, 2, .ulp = 1);
}
