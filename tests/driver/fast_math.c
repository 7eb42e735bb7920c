/* This suite is built with -ffast-math, so each of its processes starts by flushing subnormals. */
#include "arch/fp.h"
#include "plugin/subjects.h"

#include <fenv.h>
#include <float.h>
#include <pthread.h>

static bool flushes(void)
{
    static volatile float least_normal = FLT_MIN;
    volatile float half = least_normal / 2;
    return half * 2 < least_normal;
}

static void *ask_thread(void *answer)
{
    *(bool *)answer = flushes();
    return NULL;
}

static void start_thread_and_change_modes(void)
{
    bool thread_flushes = true;
    pthread_t thread;
    cr_assert_eq(pthread_create(&thread, NULL, ask_thread, &thread_flushes), 0);
    pthread_join(thread, NULL);
    cr_assert_not(thread_flushes);
    tpi_fp_write(tpi_fp_read() | TPI_FP_FLUSH_BITS);
    fesetround(FE_UPWARD);
}

static void expect_default_modes(void)
{
    TP_VALUE(uint8_t, x);
    cr_assert_not(flushes());
    cr_assert_eq(fegetround(), FE_TONEAREST);
    TP_RESULT(x + 0 * tp_current_tier());
}

ParityTest(cases, start_from_the_default_modes, .tiers = VECTOR,
           .init = start_thread_and_change_modes)
{
    expect_default_modes();
}

static void halve(float *out, const float *in, size_t n)
{
    for (size_t i = 0; i < n; i++)
        out[i] = in[i] * 0.5f;
}

static void halve_and_flush(float *out, const float *in, size_t n)
{
    static void (*volatile const call)(float *, const float *, size_t) = halve;
    const uint32_t saved = tpi_fp_read();
    tpi_fp_write(saved | TPI_FP_FLUSH_BITS);
    call(out, in, n);
    tpi_fp_write(saved);
}
PAIR(flushing, halve, halve_and_flush);

/* The bounds and the tolerance are subnormal, so the harness must not flush either. */
static void halve_subnormals(void *unused __attribute__((unused)))
{
    TP_LENGTH(n, .max = 40);
    TP_IN(float, in, n, .min = 0x1p-140, .max = 0x1p-130);
    TP_OUT(float, out, n);
    TP_CALL(flushing, out, in, n);
}

static void add_subnormal_error(void *unused __attribute__((unused)))
{
    TP_VALUE(double, x, .min = 0x1p-1070, .max = 0x1p-1060);
    TP_RESULT(on_vector_tier() ? x + 0x1p-1050 : x);
}

/* A plain test has the modes of the program, and keeps them. */
Test(check, finds_a_flush_and_leaves_its_callers_modes)
{
    cr_assert(flushes());
    cr_assert_not(TP_CHECK(halve_subnormals, .tiers = VECTOR));

    cr_assert_not(TP_CHECK(add_subnormal_error, .tiers = VECTOR, .abs = 0x1p-1051));
    cr_assert(TP_CHECK(add_subnormal_error, .tiers = VECTOR, .abs = 0x1p-1050));
    cr_assert(flushes());
}

ParityTest(workers, keep_a_subnormal_tolerance, .tiers = VECTOR, .abs = 0x1p-1050)
{
    add_subnormal_error(NULL);
}
