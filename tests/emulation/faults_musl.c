/* A fault for each part of the harness that leans on the C library. */
#include <tierparity/parity.h>

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>

static void count_c(uint32_t *out, size_t n)
{
    for (size_t i = 0; i < n; i++)
        out[i] = (uint32_t)i;
}

/* Each is right but for what it does when n is 5. */
#define AT_FIVE(name, statement)                     \
    static void name##_sse2(uint32_t *out, size_t n) \
    {                                                \
        count_c(out, n);                             \
        if (n == 5)                                  \
            statement;                               \
    }                                                \
    TP_KERNEL(name, count_c, TP_SSE2(name##_sse2));  \
    ParityKernel(kernel, name, out(uint32_t), length_with(.max = 100))

static void *do_nothing(void *argument)
{
    return argument;
}

/* As a thread pool does. The breakpoints that measure coverage must not kill it. */
static void start_thread_with_signals_blocked(void)
{
    sigset_t all;
    sigset_t before;
    pthread_t thread;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    if (pthread_create(&thread, NULL, do_nothing, NULL) == 0)
        pthread_join(thread, NULL);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

AT_FIVE(starts_thread, start_thread_with_signals_blocked());
AT_FIVE(differs, out[4] = 0);
AT_FIVE(overruns, out[n] = 0);
AT_FIVE(exits, exit(3));
AT_FIVE(traps, __builtin_trap());

__attribute__((noinline)) static float halve_by_product(float x)
{
    return x * 0.5F;
}

__attribute__((noinline)) static float halve(float x)
{
    return getenv("FAST") ? halve_by_product(x) : x - x / 2;
}

static const tp_route right[] = {
    {.tier = "scalar", .env = "SLOW=1"}, {.tier = "sse2", .env = "FAST=1"}, {0}};
static const tp_route mistyped[] = {
    {.tier = "scalar", .env = "SLOW=1"}, {.tier = "sse2", .env = "FSAT=1"}, {0}};

#define ROUTED(name, routes)                      \
    ParityTest(route, name, .via = (routes))      \
    {                                             \
        TP_VALUE(float, x, .min = 1, .max = 100); \
        TP_RESULT(halve(x));                      \
    }                                             \
    struct swallow_semicolon

ROUTED(variable, right);
ROUTED(typo, mistyped);
ROUTED(mask, tp_via_cpuid);
