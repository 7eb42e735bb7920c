/* A suite for the core's own main. With WRONG set, its second kernel and its assertions fail. */
#include <stdlib.h>
#include <tierparity/criterion.h>

static int32_t same(int32_t x)
{
    return x;
}

static int32_t copy(int32_t x)
{
    return x + (getenv("NEVER_SET") != NULL);
}

static int32_t capped(int32_t x)
{
    return x >= 500 && getenv("WRONG") ? 499 : x;
}

TP_KERNEL(good, same, TP_SSE2(copy), TP_NEON(copy), TP_RVV(copy));
TP_KERNEL(doubtful, same, TP_SSE2(capped), TP_NEON(capped), TP_RVV(capped));

ParityKernel(kernel, good, value(int32_t));

ParityTest(kernel, doubtful, .tiers = "sse2,neon,rvv")
{
    TP_VALUE(int32_t, x, .min = 0, .max = 1000);
    TP_RESULT(TP_CALL(doubtful, x));
}

ParityTest(assertion, bare, .tiers = "sse2,neon,rvv")
{
    TP_VALUE(int32_t, x, .min = 0, .max = 1000);
    tp_assert(TP_CALL(doubtful, x) == x);
}

static void start(void)
{
    tp_assert(!getenv("WRONG"), "WRONG is %s", getenv("WRONG"));
}

ParityTest(assertion, in_fixture, .tiers = "sse2,neon,rvv", .init = start)
{
    tp_assert(TP_CALL(good, 1) == 1);
}

ParityTest(disabled, test, .disabled = true)
{
    tp_assert(false);
}

#ifdef OWN_MAIN
int main(int argc, char *argv[])
{
    return getenv("FORGET") ? EXIT_SUCCESS : tp_main(argc, argv);
}
#endif
