/* Times a routed test against the same test without routes. It runs itself for each. */
#include "bench/bench.h"

#include <tierparity/criterion.h>

#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __x86_64__
#define TIER "sse2"
#else
#define TIER "neon"
#endif

/* A library in miniature: two copies of each kernel, and a dispatcher that routes can set. */
#define KERNELS(tier)                                                                              \
    __attribute__((noinline)) static void add_##tier(float *sum, const float *a, const float *b,   \
                                                     size_t n)                                     \
    {                                                                                              \
        for (size_t i = 0; i < n; i++)                                                             \
            sum[i] = a[i] + b[i];                                                                  \
    }                                                                                              \
    __attribute__((noinline)) static void polynomial_##tier(float *out, const float *in, size_t n) \
    {                                                                                              \
        for (size_t i = 0; i < n; i++) {                                                           \
            float value = 0;                                                                       \
            for (int term = 0; term < 16; term++)                                                  \
                value = value * in[i] + 0.5F;                                                      \
            out[i] = value;                                                                        \
        }                                                                                          \
    }
KERNELS(scalar)
KERNELS(vector)
/* Without this, the compiler makes one function of the two. */
static __typeof__(add_scalar) *volatile const adds[] = {add_scalar, add_vector};
static __typeof__(polynomial_scalar) *volatile const polynomials[] = {polynomial_scalar,
                                                                      polynomial_vector};

/* tp_current_tier() gives a routed process its route's tier, so these need do nothing. */
static const tp_route routes[] = {{.tier = "scalar"}, {.tier = TIER}, {0}};

static void add_up_to(size_t longest)
{
    TP_LENGTH(n, .max = longest);
    TP_IN(float, a, n);
    TP_IN(float, b, n);
    TP_OUT(float, sum, n);
    adds[tp_current_tier() != TP_TIER_SCALAR](sum, a, b, n);
}

static void evaluate_polynomial(void)
{
    TP_LENGTH(n, .max = 1 << 18);
    TP_IN(float, in, n, .min = 0.25, .max = 1);
    TP_OUT(float, out, n);
    polynomials[tp_current_tier() != TP_TIER_SCALAR](out, in, n);
}

#define BOTH_WAYS(name, statement)                         \
    ParityTest(local, name, .tiers = TIER)                 \
    {                                                      \
        statement;                                         \
    }                                                      \
    ParityTest(routed, name, .tiers = TIER, .via = routes) \
    {                                                      \
        statement;                                         \
    }
BOTH_WAYS(start_up, cr_assert_neq(tp_current_tier(), TP_TIER_SCALAR))
BOTH_WAYS(add, add_up_to(SIZE_MAX / 2))
BOTH_WAYS(add_short, add_up_to(1000))
BOTH_WAYS(polynomial, evaluate_polynomial())

static void run_test(const char *suite, const char *name)
{
    static char program[] = "/proc/self/exe";
    static char quiet[] = "--quiet";
    char filter_option[100];
    snprintf(filter_option, sizeof filter_option, "--filter=%s/%s/*", suite, name);
    pid_t child;
    int status = 0;
    if (posix_spawn(&child, program, NULL, NULL, (char *[]){program, quiet, filter_option, NULL},
                    environ) != 0 ||
        waitpid(child, &status, 0) != child || status != 0) {
        fprintf(stderr, "%s/%s failed\n", suite, name);
        exit(EXIT_FAILURE);
    }
}

static void run_routed(void *name)
{
    run_test("routed", name);
}

static void run_local(void *name)
{
    run_test("local", name);
}

int main(int argc, char *argv[])
{
    if (argc > 1) {
        struct criterion_test_set *const tests = criterion_initialize();
        const bool failed =
            criterion_handle_args(argc, argv, true) && !criterion_run_all_tests(tests);
        criterion_finalize(tests);
        return failed;
    }
    static char rows[][32] = {"route/start_up", "route/add", "route/add_short", "route/polynomial"};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        bench_race(rows[i], run_routed, run_local, "no route", strchr(rows[i], '/') + 1);
    return EXIT_SUCCESS;
}
