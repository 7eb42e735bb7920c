/* Parity tests that need no framework: ParityTest, ParityKernel, routes, tp_assert and TP_CHECK.
 *
 * With the library tierparity, Criterion runs them, and with tierparity-core, a main of its own. If
 * the header of GoogleTest or Catch2 comes before this one, they are that framework's tests.
 *
 * Every kind of test takes these options:
 *   .tiers = "sse2,avx2"   the tiers to test; without it, every tier of this architecture
 *   .tiers = "-avx512"     leaves one out; any other entry that no test lists is run anyway

 *   .reference = "sse2"    the tier to compare with; without it, scalar or a route's lowest
 *   .via = routes          reaches code that has a dispatcher of its own
 *   .flush_to_zero = true  also runs the cases with subnormals flushed
 *   .rounding_modes = true also runs them rounding up, down and towards zero
 *   a tolerance            the default for the body. Integers never take its .ulp, and take its
 *                          .abs and .rel only if the body compares no floats. */
#ifndef TIERPARITY_PARITY_H
#define TIERPARITY_PARITY_H

#ifndef TP_TEST_HOOKS
#define TP_TEST_HOOKS
#endif

#include "body.h"
#include "dispatch.h"
#include "internal/adapters.h"
#include "internal/baseline.h"
#include "internal/roles.h"
#include "internal/test.h"

/* How to make a library run one tier. A list of routes ends with {0}. */
typedef struct tp_route {
    const char *tier;
    const char *env;             /* "NAME=value NAME=value", set before the library loads */
    void (*enter)(tp_tier tier); /* called once in the process that runs the tier */
    const char *(*probe)(void);  /* the library's own name for what it runs, for the report */
} tp_route;

/* Routes for code with no switch: the test's process sees an x86-64 CPU that ends at the tier. */
#define tp_via_cpuid tp_cpuid_routes_()
TP_API const tp_route *tp_cpuid_routes_(void);

/* ParityTest(suite, name, options...) { body }
 *
 * Tests the body on each tier, as suite/name/tier. The body is described in body.h. The options of
 * Criterion's Test() work too, such as .init and .timeout. A body that declares nothing runs once.
 */
#define ParityTest(suite, ...) \
    TPI_NOTE_BASELINE();       \
    TPI_PARITY_TEST(suite, TPI_FIRST(__VA_ARGS__), __VA_ARGS__)

/* tp_assert(condition) or tp_assert(condition, format, arguments...)
 *
 * If the condition is false, it ends the case as a failure, which is shrunk. It works under every
 * framework, in fixtures too. Outside a parity test, it prints its message and aborts. */
#define tp_assert(...)                                             \
    ((TPI_FIRST(__VA_ARGS__))                                      \
         ? tp_pass_assertion_()                                    \
         : tp_stop_at_assertion_(__FILE__, __LINE__, #__VA_ARGS__, \
                                 TPI_PASTE(TPI_MESSAGE_, TPI_HAS_REST(__VA_ARGS__))(__VA_ARGS__)))

/* Runs the program's parity tests as the main of tierparity-core does, and returns the exit status.
 * It is for a main of the program's own, and only tierparity-core has it. */
TP_API int tp_main(int argc, char *argv[]);

/* ParityKernel(suite, kernel, roles...); tests a TP_KERNEL of this file on the tiers that it
 * declares. There is one role for each argument, up to 14, and they are named arg1, arg2...
 *
 *   length, width, height                  n, w and h; length_with(.max = 64) gives options
 *   in(type), out(type), inout(type)       an array of n elements
 *   in_2d(type), out_2d, inout_2d          a w by h plane, as two arguments: pointer and stride
 *   value(type), choice(type, 1, 2, 4), constant(expression)
 *
 * Options follow the type: out(float, .ulp = 1, .may_alias = arg2). A returned value is compared.
 * After the arguments, result(...) gives its tolerance and options(...) the test's options. */
#undef ParityKernel
#define ParityKernel(suite, kernel, ...) \
    TPI_NOTE_BASELINE();                 \
    TPI_KERNEL_TEST(suite##_##kernel, suite, kernel, __VA_ARGS__)

/* TP_CHECK(body, options...) runs a test without Criterion. `body` is a function
 * `void body(void *unused)`. It prints failures and the matrix to stderr, and is true if every tier
 * passed.
 *
 * The body runs in forks of the caller, which have its variables but none of its other threads, and
 * whose changes the caller does not see. On a route it runs in a new start of the program. In both,
 * .init and .fini run once in each process.
 *
 * An assertion of GoogleTest or Catch2 that fails there fails the check, and so does a skip. The
 * file with TP_CHECK must include the framework's header: for Catch2 3, before this one. */
#define TP_CHECK(...)                                                               \
    __extension__({                                                                 \
        static tp_test_ tp_checked_test_;                                           \
        TPI_DESCRIBE_TEST(tp_checked_test_, "", TPI_STRING(TPI_FIRST(__VA_ARGS__)), \
                          TPI_FIRST(__VA_ARGS__), __VA_ARGS__)                      \
        TPI_CONNECT_FRAMEWORKS(tp_checked_test_)                                    \
        TPI_NOTE_BASELINE();                                                        \
        tp_check_(&tp_checked_test_);                                               \
    })

#endif
