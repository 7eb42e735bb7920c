/* What ParityTest and its kin expand to. Nothing here is interface. */
#ifndef TIERPARITY_INTERNAL_TEST_H
#define TIERPARITY_INTERNAL_TEST_H

#include "../tier.h"
#include "options.h"

struct criterion_test;
struct criterion_test_params;
struct tp_route;

typedef struct ParityTest_options {
    const char *tiers;
    const char *reference;
    const struct tp_route *via;
    bool flush_to_zero;
    bool rounding_modes;
    bool fp_exceptions;
    TPI_TOLERANCE_FIELDS(TPI_Y)

    /* Those of Criterion's Test(). */
    void (*init)(void);
    void (*fini)(void);
    int signal;
    int exit_code;
    bool disabled;
    const char *description;
    double timeout;
    void *data;
} ParityTest_options;

enum {
    TPI_GOOGLE_TEST = 1,
    TPI_CATCH2 = 2
};

typedef struct tp_test_ {
    const char *suite;
    const char *name;
    const char *file;
    unsigned line;
    const char *compiled_for; /* TPI_COMPILED_FOR in that file, or null */
    void (*body)(void *parameter);
    /* If it is not null, it is called in place of the body, and calls that. */
    void (*wrapper)(void (*body)(void *parameter), void *parameter);
    /* If it is not null, each side calls it once, before its fixtures. `serve` never returns. */
    void (*side_wrapper)(void (*serve)(void));
    unsigned frameworks; /* those whose assertions side_wrapper reports, such as TPI_CATCH2 */
    /* Null if it has none. */
    struct criterion_test_params (*parameters)(void);
    uint32_t kernel_tiers; /* the default for .tiers; 0 for every tier */
    ParityTest_options options;
} tp_test_;

TP_API const ParityTest_options tp_unset_test_options_;

/* Fills one of `slots` for each tier. */
TP_API void tp_register_test_(const tp_test_ *test, struct criterion_test **slots);

typedef enum tp_news_ {
    TPI_REPORT_PASS,
    TPI_REPORT_FAILURE,
    TPI_REPORT_SKIP
} tp_news_;

/* Tells a framework of a pass, of a skip, or of each failure. */
typedef void tp_reporter_(const tp_test_ *test, tp_news_ news, const char *text);

/* A C++ test framework that runs the program's registered tests. */
typedef struct tp_framework_ {
    void (*add_test)(const tp_test_ *test);
    /* The argument with which the program would run only its present test; or an empty text. */
    const char *(*selector)(void);
    int (*main)(int argc, char **argv); /* may be null */
} tp_framework_;

/* False if the program has another already. */
TP_API bool tp_use_framework_(const tp_framework_ *framework);

/* With `has_other_tests`, the program does not fail if this CPU can run none of its parity tests.
 */
TP_API void tp_run_test_(const tp_test_ *test, tp_reporter_ *report, bool has_other_tests);

TP_API bool tp_check_(const tp_test_ *test);
TP_API void tp_uncaught_exception_(const char *what);

/* These are for a side. A failed assertion fails the running case; outside one, the whole side. */
TP_API void tp_fail_assertion_(const char *file, unsigned line, const char *message);
TP_API void tp_pass_assertion_(void);
TP_API __attribute__((noreturn)) void tp_fail_side_(const char *reason);

/* An empty message stands for the assertion's `source`. */
TP_API __attribute__((noreturn, format(printf, 4, 5))) void
tp_stop_at_assertion_(const char *file, unsigned line, const char *source, const char *format, ...);
#define TPI_MESSAGE_0(condition) "%s", ""
#define TPI_MESSAGE_1(condition, ...) __VA_ARGS__

#if defined __cplusplus && defined __cpp_exceptions
#include <exception>
#define TPI_CATCHING(statement)                         \
    try {                                               \
        statement;                                      \
    } catch (const std::exception &tp_exception_) {     \
        tp_uncaught_exception_(tp_exception_.what());   \
    } catch (...) {                                     \
        tp_uncaught_exception_("not a std::exception"); \
    }
#else
#define TPI_CATCHING(statement) statement;
#endif

/* A text with " avx2=1 " in it if the file is compiled for AVX2, and so on. */
/* clang-format off */
#define TPI_COMPILED_FOR " " TPI_STRING( \
    sse3=__SSE3__ ssse3=__SSSE3__ sse4a=__SSE4A__ sse4.1=__SSE4_1__ sse4.2=__SSE4_2__ \
    popcnt=__POPCNT__ aes=__AES__ pclmul=__PCLMUL__ avx=__AVX__ avx2=__AVX2__ fma=__FMA__ \
    fma4=__FMA4__ xop=__XOP__ tbm=__TBM__ bmi=__BMI__ bmi2=__BMI2__ f16c=__F16C__ \
    lzcnt=__LZCNT__ movbe=__MOVBE__ rdrnd=__RDRND__ rdseed=__RDSEED__ adx=__ADX__ sha=__SHA__ \
    gfni=__GFNI__ vaes=__VAES__ vpclmulqdq=__VPCLMULQDQ__ avxvnni=__AVXVNNI__ \
    avx512f=__AVX512F__ avx512cd=__AVX512CD__ avx512bw=__AVX512BW__ avx512dq=__AVX512DQ__ \
    avx512ifma=__AVX512IFMA__ avx512vbmi=__AVX512VBMI__ avx512vbmi2=__AVX512VBMI2__ \
    avx512vnni=__AVX512VNNI__ avx512bitalg=__AVX512BITALG__ avx512vpopcntdq=__AVX512VPOPCNTDQ__ \
    avx512bf16=__AVX512BF16__ avx512fp16=__AVX512FP16__ \
    avx512vp2intersect=__AVX512VP2INTERSECT__ amx-tile=__AMX_TILE__ amx-int8=__AMX_INT8__ \
    amx-bf16=__AMX_BF16__) " "
/* clang-format on */

/* Statements that fill a zeroed test; its options follow a leading argument. */
#define TPI_DESCRIBE_TEST(test, suite_text, name_text, function, ...) \
    test.suite = suite_text;                                          \
    test.name = name_text;                                            \
    test.file = __FILE__;                                             \
    test.line = __LINE__;                                             \
    test.compiled_for = TPI_COMPILED_FOR;                             \
    test.body = function;                                             \
    test.options = tp_unset_test_options_;                            \
    TPI_EACH_OF_REST(TPI_ASSIGN, test.options, __VA_ARGS__)

/* Criterion lists and filters tests before any hook runs, so a constructor names them. It skips
 * null slots. With `retain` on them, --gc-sections would drop the file's plain tests. */
#define TPI_REGISTER(id, suite, name, call, setup, ...)                          \
    static void tp_run_##id(void *tp_parameter_ __attribute__((unused)))         \
    {                                                                            \
        TPI_CATCHING(call)                                                       \
    }                                                                            \
    static struct criterion_test *tp_slots_##id[TP_TIER_COUNT]                   \
        __attribute__((section("cr_tst"), used));                                \
    __attribute__((constructor)) static void tp_register_##id(void)              \
    {                                                                            \
        TPI_DESCRIBE_TEST(tp_test_##id, #suite, #name, tp_run_##id, __VA_ARGS__) \
        setup;                                                                   \
        tp_register_test_(&tp_test_##id, tp_slots_##id);                         \
    }

#define TPI_PARITY_TEST(...) TPI_PARITY_TEST_(__VA_ARGS__)
#define TPI_PARITY_TEST_(suite, name, ...)                                                      \
    static void tp_case_##suite##_##name(void);                                                 \
    static tp_test_ tp_test_##suite##_##name;                                                   \
    TPI_REGISTER(suite##_##name, suite, name, tp_case_##suite##_##name(), (void)0, __VA_ARGS__) \
    static void tp_case_##suite##_##name(void)

#endif
