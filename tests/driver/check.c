/* A program without Criterion. Its arguments name the checks to make. */
#include <stdlib.h>
#include <string.h>
#include <tierparity/parity.h>

#ifdef __x86_64__
#define VECTOR "sse2"
#define FOREIGN "neon"
#else
#define VECTOR "neon"
#define FOREIGN "sse2"
#endif

/* What a library would read as it is loaded. */
static bool is_vector;
static int error;

__attribute__((constructor)) static void load(void)
{
    is_vector = getenv("LIBRARY_IS_VECTOR");
    error = getenv("LIBRARY_IS_WRONG") != NULL;
}

__attribute__((noinline)) static int add_one(int x)
{
    return x + 1;
}

__attribute__((noinline)) static int take_minus_one(int x)
{
    static volatile int minus_one = -1;
    return x - minus_one + (x > 100 ? error : 0);
}

static const tp_route routes[] = {
    {.tier = "scalar"}, {.tier = VECTOR, .env = "LIBRARY_IS_VECTOR=1"}, {0}};

static void routed(void *unused __attribute__((unused)))
{
    TP_VALUE(uint8_t, x);
    TP_RESULT(is_vector ? take_minus_one(x) : add_one(x));
}

static int factor; /* set by main, and so only in its forks */

static void scaled(void *unused __attribute__((unused)))
{
    TP_VALUE(uint8_t, x);
    TP_RESULT(x * factor + (x == 7 ? error : 0) + 0 * (int)tp_current_tier());
}

static void swept(void *unused __attribute__((unused)))
{
    TP_VALUE(uint16_t, x, .max = 9999, .exhaustive = true);
    TP_RESULT(x + 0 * (int)tp_current_tier());
}

int main(int argc, char *argv[])
{
    bool passed = true;
    for (char **name = argv + 1; name < argv + argc; name++)
        if (strcmp(*name, "routed") == 0)
            passed &= TP_CHECK(routed, .via = routes);
        else if (strcmp(*name, "absent") == 0)
            passed &= TP_CHECK(swept, .tiers = FOREIGN);
        else if (strcmp(*name, "swept") == 0)
            passed &= TP_CHECK(swept, .tiers = VECTOR);
        else
            for (factor = 1; factor <= 2; factor++)
                passed &= TP_CHECK(scaled, .tiers = VECTOR);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
