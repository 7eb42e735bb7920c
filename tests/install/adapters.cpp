// ParityTests under GoogleTest or Catch2, for adapters.sh. HEADER is the framework's, or ours for
// it.
#include HEADER
#include <stdexcept>
#include <tierparity/parity.h>

#ifdef GTEST_TEST
#define CHECK EXPECT_TRUE
#define PLAIN_TEST(name) TEST(plain, name)
#else
#define PLAIN_TEST(name) TEST_CASE("plain, " #name)
#endif

static int same(int x)
{
    return x;
}

static int bounded(int x)
{
    return x < 5000 ? x : 0;
}

static int capped(int x)
{
    return x < 500 ? x : 499;
}

TP_KERNEL(good, same, TP_SSE2(bounded), TP_NEON(bounded));
TP_KERNEL(bad, same, TP_SSE2(capped), TP_NEON(capped));

static int call_good()
{
    TP_VALUE(int32_t, x, .min = 0, .max = 1000);
    TP_RESULT(TP_CALL(good, x));
    return x;
}

static void call_bad(void *)
{
    TP_VALUE(int32_t, x, .min = 0, .max = 1000);
    TP_RESULT(TP_CALL(bad, x));
}

ParityTest(plain, passes, .tiers = "sse2,neon")
{
    CHECK(call_good() <= 1000);
}

ParityTest(wrong, value, .tiers = "sse2,neon")
{
    call_bad(nullptr);
}

ParityTest(wrong, assertion, .tiers = "sse2,neon")
{
    const int x = call_good();
    CHECK(x < 500);
}

ParityTest(wrong, exception, .tiers = "sse2,neon")
{
    if (call_good() >= 500)
        throw std::runtime_error("too large");
}

ParityTest(absent, tier, .tiers = "rvv,-sse2,-neon")
{
    call_good();
}

PLAIN_TEST(check)
{
    const bool passed = TP_CHECK(call_bad, .tiers = "sse2,neon");
    CHECK(passed);
}

PLAIN_TEST(tier)
{
    CHECK(tp_current_tier() == tp_cpu_tier());
}
