/* Bodies that assert with GoogleTest or Catch2, for frameworks.sh. $BODY names the one to check,
 * and with $ROUTED it runs in a new start of the program. */
#ifdef FRAMEWORK_FIRST
#include FRAMEWORK
#endif
#include <tierparity/parity.h>

#include FRAMEWORK
#include <cstdlib>
#include <stdexcept>
#include <thread>

#ifdef GTEST_SKIP
#define CHECK EXPECT_TRUE
#define SAY_FAILED(text) FAIL() << text
#define SKIP(text) GTEST_SKIP() << text
#define INFO SCOPED_TRACE
#define CHECK_THROWS(statement) EXPECT_ANY_THROW(statement)
#define TEST_CASE(name) TEST(Frameworks, Check)
#else
#define SAY_FAILED FAIL
#endif

/* In a file that includes only the framework. */
void require_small(int x);
/* In a file that includes no framework. */
bool check_elsewhere(void (*body)(void *));

static int scalar_kernel(int)
{
    return -1;
}

static int vector_kernel(int x)
{
    return x;
}

static int draw()
{
    TP_VALUE(int32_t, x, .min = 0, .max = 1000);
    return tp_current_tier() == TP_TIER_SCALAR ? scalar_kernel(x) : vector_kernel(x);
}

static bool is(const char *name)
{
    return std::string(std::getenv("BODY")) == name;
}

static void body(void *)
{
    const int x = draw();
    INFO("some context");
    if (is("check"))
        CHECK(x < 500);
    else if (is("require") || is("elsewhere"))
        require_small(x);
    else if (is("thread"))
        std::thread([x] { CHECK(x < 500); }).join();
    else if (is("fail"))
        SAY_FAILED("on purpose");
    else if (is("throws"))
        CHECK_THROWS((void)x);
#ifdef SKIP
    else if (is("skip"))
        SKIP("not today");
#endif
#ifdef SECTION
    else if (is("section")) {
        SECTION("part")
        {
        }
    }
#endif
    CHECK(x <= 1000);
    CHECK(std::string("same") == "same");
    CHECK_THROWS(throw 1);
#ifdef GTEST_SKIP
    if (!is("unseen"))
        SUCCEED();
#endif
}

static void init()
{
    CHECK(!is("init"));
    if (is("exception"))
        throw std::runtime_error("from a fixture");
}

static void fini()
{
    CHECK(!is("fini"));
}

static const char *probe()
{
    return tp_tier_name(tp_current_tier());
}

#ifdef __x86_64__
#define TIER "sse2"
#else
#define TIER "neon"
#endif

TEST_CASE("check")
{
    static const tp_route routes[] = {
        {"scalar", "ROUTE=0", nullptr, probe}, {TIER, "ROUTE=1", nullptr, probe}, {}};
    const tp_route *const via = std::getenv("ROUTED") ? routes : nullptr;
    const bool passed = is("elsewhere")
                            ? check_elsewhere(body)
                            : TP_CHECK(body, .tiers = TIER, .via = via, .init = init, .fini = fini);
    std::printf("TP_CHECK gave %d\n", passed);
    CHECK(passed);
}

/* TP_STRING and its kin take the character types of C++. */
static_assert(TP_TYPE_OF(char16_t) == TP_U16 && TP_TYPE_OF(char32_t) == TP_U32 &&
              TP_TYPE_OF(wchar_t) != TP_TYPE_COUNT);
