/* Routed tests that must fail. routes.sh reads what each says. */
#include "side/bodies.h"

#include <criterion/new/assert.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

ROUTES(wrong_name, .env = "LIBRARY_TEIR=vector");
ROUTES(wrong_value, .env = "LIBRARY_TIER=vectr");

#define MISTYPED(routes, name)           \
    ParityTest(routes, name, ON(routes)) \
    {                                    \
        add_with(library_##name);        \
    }
MISTYPED(wrong_name, add)
MISTYPED(wrong_name, add_by_name)
MISTYPED(wrong_value, add_by_name)
MISTYPED(wrong_value, add_by_letters)
MISTYPED(wrong_value, add_noisily)
MISTYPED(wrong_value, add_in_pool)

#ifdef __x86_64__
static const tp_route one_wrong[] = {{.tier = "scalar", .env = "LIBRARY_TIER=plain"},
                                     {.tier = "sse2", .env = "LIBRARY_TIER=vector"},
                                     {.tier = "ssse3", .env = "LIBRARY_TIER=VECTOR"},
                                     {0}};

ParityTest(one_wrong, add, .via = one_wrong)
{
    add_with(library_add);
}
#endif

/* Does something wrong on the vector route from n = 21 on. */
#define BROKEN(name, ...)              \
    ParityTest(broken, name, ON(good)) \
    {                                  \
        TP_LENGTH(n, .max = 100);      \
        TP_IN(uint8_t, in, n);         \
        TP_OUT(uint8_t, out, n);       \
        library_add(out, in, n);       \
        if (on_vector() && n >= 21) {  \
            __VA_ARGS__;               \
        }                              \
    }

static void hang(bool is_deaf)
{
    sigset_t all;
    sigfillset(&all);
    sigprocmask(is_deaf ? SIG_BLOCK : SIG_UNBLOCK, &all, NULL);
    for (;;)
        pause();
}

BROKEN(difference, out[20] ^= 1)
BROKEN(over_read, out[0] += ((const volatile uint8_t *)in)[n] & 0)
BROKEN(assertion, cr_assert(eq(sz, n, 0), "too long"))
BROKEN(killed, raise(SIGKILL))
BROKEN(exits, fputs("out of luck\n", stderr), _exit(0))
BROKEN(hangs, hang(false))
BROKEN(hangs_deaf, hang(true))
BROKEN(stops, raise(SIGSTOP))

ParityTest(broken, reference, ON(good))
{
    TP_LENGTH(n, .max = 100);
    TP_RESULT(n);
    if (!on_vector() && n >= 21) {
        fputs("bad length\n", stderr);
        abort();
    }
}

ParityTest(broken, plain, ON(good))
{
    cr_expect(eq(str, (char *)library_tier(), "plain"));
}

ParityTest(broken, times_out, ON(good), .timeout = 3)
{
    TP_LENGTH(n, .max = 100);
    if (n >= 21)
        hang(true);
}

static void fail_on_vector(void)
{
    cr_assert(not(on_vector()), "no context");
}

static const char *crash(void)
{
    abort();
}

ROUTES(refusing, .env = "LIBRARY_REFUSES=1");
ROUTES(malformed, .env = "LIBRARY_TIER vector");
ROUTES(crashing_probe, .env = "LIBRARY_TIER=vector", .probe = crash);

#define CANNOT_RUN(name, ...)             \
    ParityTest(cannot, name, __VA_ARGS__) \
    {                                     \
        add_with(library_add);            \
    }
CANNOT_RUN(load, ON(refusing))
CANNOT_RUN(parse, ON(malformed))
CANNOT_RUN(probe, ON(crashing_probe))
CANNOT_RUN(init, ON(good), .init = fail_on_vector)
CANNOT_RUN(fini, ON(good), .fini = fail_on_vector)
CANNOT_RUN(mask_scalar, .via = tp_via_cpuid, .reference = "scalar")

/* Neither glibc's memcpy nor the harness's comparator counts as the library's stepping down. */
ParityTest(mask, ignored, .via = tp_via_cpuid, .tiers = "avx2,neon")
{
    static const uint8_t zeros[100];
    add_with(library_add);
    uint8_t copy[100];
    memcpy(copy, zeros, (size_t)tp_draw(1, 100));
    tp_comparison result;
    tp_compare(TP_U8, zeros, zeros, sizeof zeros, &(tp_tolerance){0}, &result);
    TP_RESULT(copy[0]);
}
