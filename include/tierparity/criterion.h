/* The Criterion plugin: the one header that a suite includes. With the flags of tierparity-core, it
 * leaves Criterion out, and is parity.h with the comparators and corpora. */
#ifndef TIERPARITY_CRITERION_H
#define TIERPARITY_CRITERION_H

#ifndef TP_WITHOUT_CRITERION
#include <stdint.h> /* which Criterion's alloc.h needs in C++ */

#include <criterion/criterion.h>
#include <criterion/parameterized.h>
#endif

#include "parity.h"

#include "compare.h"
#include "corpus.h"

#ifndef TP_WITHOUT_CRITERION
#include "internal/assertions.h"

/* The linker must keep the plugin even if the file has no test, so that an empty run fails. */
static void (*const tp_plugin_)(const tp_test_ *, struct criterion_test **)
    __attribute__((used)) = tp_register_test_;

/* ParameterizedParityTest(type *parameter, suite, name, options...) { body }
 *
 * Runs each parameter of an earlier ParameterizedTestParameters(suite, name) on each tier. */
#define ParameterizedParityTest(parameter, suite, ...) \
    TPI_NOTE_BASELINE();                               \
    TPI_PARAMETERIZED_TEST(parameter, suite, TPI_FIRST(__VA_ARGS__), __VA_ARGS__)
#define TPI_PARAMETERIZED_TEST(...) TPI_PARAMETERIZED_TEST_(__VA_ARGS__)
#define TPI_PARAMETERIZED_TEST_(parameter, suite, name, ...)                                \
    static void tp_case_##suite##_##name(parameter);                                        \
    static tp_test_ tp_test_##suite##_##name;                                               \
    TPI_REGISTER(suite##_##name, suite, name,                                               \
                 TPI_CALL_WITH(tp_case_##suite##_##name, tp_parameter_),                    \
                 tp_test_##suite##_##name.parameters = suite##_##name##_param, __VA_ARGS__) \
    static void tp_case_##suite##_##name(parameter)

/* The comparators as assertions, in any Criterion test. Each takes a tolerance as options:
 *   tp_assert_match(float, actual, expected, count, .ulp = 2);
 *   tp_expect_match_2d(uint8_t, actual, actual_stride, expected, expected_stride, width, height);
 */
#define tp_assert_match(type, actual, expected, ...) \
    TPI_MATCH(true, type, actual, 0, expected, 0, TPI_FIRST(__VA_ARGS__), 1, __VA_ARGS__)
#define tp_expect_match(type, actual, expected, ...) \
    TPI_MATCH(false, type, actual, 0, expected, 0, TPI_FIRST(__VA_ARGS__), 1, __VA_ARGS__)
#define tp_assert_match_2d(type, actual, actual_stride, expected, expected_stride, width, ...) \
    TPI_MATCH(true, type, actual, actual_stride, expected, expected_stride, width,             \
              TPI_FIRST(__VA_ARGS__), __VA_ARGS__)
#define tp_expect_match_2d(type, actual, actual_stride, expected, expected_stride, width, ...) \
    TPI_MATCH(false, type, actual, actual_stride, expected, expected_stride, width,            \
              TPI_FIRST(__VA_ARGS__), __VA_ARGS__)

#endif
#endif
