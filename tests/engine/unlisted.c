/* Kernels with entries that their tests do not list, for unlisted.sh. */
#include <stdlib.h>
#include <tierparity/criterion.h>

/* Three tiers in a row, that nearly every CPU has. */
#ifdef __x86_64__
#define LOW "sse2"
#define MIDDLE "ssse3"
#define HIGH "sse4"
#define KERNEL(name, low, middle, high) \
    TP_KERNEL(name, plain, TP_SSE2(low), TP_SSSE3(middle), TP_SSE4(high))
#define AT_MIDDLE TP_SSSE3
#define AT_HIGH TP_SSE4
#else
#define LOW "neon"
#define MIDDLE "dotprod"
#define HIGH "i8mm"
#define KERNEL(name, low, middle, high) \
    TP_KERNEL(name, plain, TP_NEON(low), TP_DOTPROD(middle), TP_I8MM(high))
#define AT_MIDDLE TP_DOTPROD
#define AT_HIGH TP_I8MM
#endif

/* A function with an address of its own. */
#define ADDING(name, error)    \
    static int name(int16_t x) \
    {                          \
        return x + (error);    \
    }

#define CALLING(kernel)   \
    TP_VALUE(int16_t, x); \
    TP_RESULT(TP_CALL(kernel, x))

ADDING(plain, 0)
ADDING(right, 0)

ADDING(forgotten_right, 0)
ADDING(forgotten_wrong, 1)
KERNEL(forgotten, right, forgotten_right, forgotten_wrong);

ParityTest(forgotten, entries, .tiers = LOW)
{
    CALLING(forgotten);
}

/* A call whose result is compared on no cases does not test an entry. */
ParityTest(forgotten, in_a_plain_body, .tiers = HIGH)
{
    cr_expect(TP_CALL(forgotten, 1) > 0);
}

static void warm_up(void)
{
    (void)TP_CALL(forgotten, 1);
}

ParityTest(forgotten, in_a_fixture, .tiers = HIGH, .init = warm_up)
{
    TP_VALUE(int16_t, x);
    TP_RESULT(tp_current_tier() == TP_TIER_SCALAR ? plain(x) : right(x));
}

/* It lists every tier, but for another kernel. */
KERNEL(repeated, plain, right, right);

ParityTest(repeated, entries)
{
    CALLING(repeated);
}

/* Only the unlisted entry of one kernel reaches the other kernel. */
ADDING(inner_wrong, 1)
TP_KERNEL(inner, plain, AT_HIGH(inner_wrong));

static int calling_inner(int16_t x)
{
    return TP_CALL(inner, x);
}
TP_KERNEL(outer, plain, AT_MIDDLE(calling_inner));

ParityTest(nested, entries, .tiers = LOW)
{
    CALLING(outer);
}

ADDING(spared_wrong, 1)
TP_KERNEL(spared, plain, AT_MIDDLE(spared_wrong));

ParityTest(spared, beside_others, .tiers = LOW ", - " MIDDLE)
{
    CALLING(spared);
}

ParityTest(spared, alone, .tiers = "-" MIDDLE)
{
    CALLING(spared);
}

ParityTest(spared, by_another_test, .tiers = LOW)
{
    CALLING(spared);
}

/* Two tests share one kernel's tiers, since only one tier needs a tolerance. */
ADDING(split_near, 1)
TP_KERNEL(split, plain, AT_MIDDLE(split_near));

ParityTest(split, exact, .tiers = LOW)
{
    CALLING(split);
}

ParityTest(split, near, .tiers = MIDDLE, .abs = 1)
{
    CALLING(split);
}

ADDING(unasked_wrong, 1)
TP_KERNEL(unasked, plain, AT_MIDDLE(unasked_wrong));

ParityTest(plain, body, .tiers = LOW)
{
    cr_expect_eq(TP_CALL(unasked, 1), 1);
}

static void call_forgotten(void *unused __attribute__((unused)))
{
    CALLING(forgotten);
}

/* The same without Criterion. */
__attribute__((constructor)) static void check_if_asked(void)
{
    if (getenv("ONLY_CHECK"))
        exit(TP_CHECK(call_forgotten, .tiers = LOW) ? EXIT_SUCCESS : EXIT_FAILURE);
}
