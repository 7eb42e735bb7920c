/* Outputs that are too long for a record to hold their values, under the limits that vary with the
 * output or the element. SHARE moves every element by that part of its limit, and with ONLY_ONE set
 * just one element. */
#include <complex.h>
#include <stdlib.h>
#include <tierparity/criterion.h>

enum {
    COUNT = 140000
};

static double share_at(size_t index)
{
    static double share = -1;
    static bool only_one;
    if (share < 0) {
        const char *const text = getenv("SHARE");
        share = text ? strtod(text, NULL) : 0;
        only_one = getenv("ONLY_ONE");
    }
    return only_one && index != COUNT / 3 ? 0 : share;
}

#define LONG_TEST(name) ParityTest(limits, name, .tiers = "scalar")

LONG_TEST(norm)
{
    (void)tp_current_tier();
    TP_OUT(double, y, COUNT, .norm = 1e-9);
    for (size_t i = 0; i < COUNT; i++)
        y[i] = (i ? (double)(i % 7) : 1e3) + 1e-6 * share_at(i);
}

LONG_TEST(abs_each)
{
    (void)tp_current_tier();
    TP_DERIVED(double, bounds, COUNT);
    TP_OUT(double, y, COUNT, .abs_each = bounds);
    for (size_t i = 0; i < COUNT; i++) {
        bounds[i] = 1e-6 * (double)(i % 5);
        y[i] = (double)(i % 7) + bounds[i] * share_at(i);
    }
}

/* The part that moves is 0, so only the other part gives it room. */
LONG_TEST(modulus)
{
    (void)tp_current_tier();
    TP_OUT(double complex, z, COUNT, .rel = 1e-6);
    for (size_t i = 0; i < COUNT; i++)
        z[i] = (double)(1 + i % 7) * (1 + 1e-6 * share_at(i) * I);
}

LONG_TEST(pointer)
{
    (void)tp_current_tier();
    TP_IN(int32_t, a, 4);
    TP_RESULT(a + 1 + (share_at(COUNT / 3) > 1));
}
