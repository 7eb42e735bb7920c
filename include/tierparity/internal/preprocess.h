/* Preprocessor helpers for the public macros. Nothing here is interface. */
#ifndef TIERPARITY_INTERNAL_PREPROCESS_H
#define TIERPARITY_INTERNAL_PREPROCESS_H

#define TPI_PASTE(a, b) TPI_PASTE_(a, b)
#define TPI_PASTE_(a, b) a##b
#define TPI_UNWRAP(...) __VA_ARGS__
#define TPI_NOTHING(...)
#define TPI_APPLY(macro, ...) macro(__VA_ARGS__)

#ifdef __cplusplus
#define TPI_STATIC_ASSERT static_assert
#else
#define TPI_STATIC_ASSERT _Static_assert
#endif

/* The type of an expression as an argument has it: no array, bit-field or qualifier. */
#ifdef __cplusplus
#include <type_traits>
#define TPI_VALUE_TYPE(...) std::decay_t<decltype((__VA_ARGS__))>
#else
#define TPI_VALUE_TYPE(...) __typeof__(((void)0, (__VA_ARGS__)))
#endif

#define TPI_FIRST(...) TPI_FIRST_(__VA_ARGS__, ~)
#define TPI_FIRST_(first, ...) first

/* How many arguments follow the first, up to 24. ISO C wants an argument for every "...", so lists
 * that may be empty are passed behind a leading argument. */
#define TPI_COUNT_REST(...)                                                                      \
    TPI_COUNT_(__VA_ARGS__, 24, 23, 22, 21, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, \
               6, 5, 4, 3, 2, 1, 0, ~)
#define TPI_COUNT_(_0, _1, _2, _3, _4, _5, _6, _7, _8, _9, _10, _11, _12, _13, _14, _15, _16, _17, \
                   _18, _19, _20, _21, _22, _23, _24, count, ...)                                  \
    count

#define TPI_HAS_REST(...)                                                                        \
    TPI_COUNT_(__VA_ARGS__, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, \
               1, 0, ~)

/* The arguments after the first, if any. */
#define TPI_REST(...) TPI_PASTE(TPI_REST_, TPI_HAS_REST(__VA_ARGS__))(__VA_ARGS__)
#define TPI_REST_0(first)
#define TPI_REST_1(first, ...) __VA_ARGS__

/* TPI_EACH(macro, context, items...) is macro(context, n, item) for each item, n counting down. */
#define TPI_EACH(macro, ...) TPI_PASTE(TPI_EACH_, TPI_COUNT_REST(__VA_ARGS__))(macro, __VA_ARGS__)
/* The same over all but the first item. */
#define TPI_EACH_OF_REST(macro, context, ...) \
    TPI_PASTE(TPI_EACH_OF_REST_, TPI_HAS_REST(__VA_ARGS__))(macro, context, __VA_ARGS__)
#define TPI_EACH_OF_REST_0(macro, context, first)
#define TPI_EACH_OF_REST_1(macro, context, first, ...) TPI_EACH(macro, context, __VA_ARGS__)
#define TPI_EACH_0(m, c)
#define TPI_EACH_1(m, c, x) m(c, 1, x)
#define TPI_EACH_2(m, c, x, ...) m(c, 2, x) TPI_EACH_1(m, c, __VA_ARGS__)
#define TPI_EACH_3(m, c, x, ...) m(c, 3, x) TPI_EACH_2(m, c, __VA_ARGS__)
#define TPI_EACH_4(m, c, x, ...) m(c, 4, x) TPI_EACH_3(m, c, __VA_ARGS__)
#define TPI_EACH_5(m, c, x, ...) m(c, 5, x) TPI_EACH_4(m, c, __VA_ARGS__)
#define TPI_EACH_6(m, c, x, ...) m(c, 6, x) TPI_EACH_5(m, c, __VA_ARGS__)
#define TPI_EACH_7(m, c, x, ...) m(c, 7, x) TPI_EACH_6(m, c, __VA_ARGS__)
#define TPI_EACH_8(m, c, x, ...) m(c, 8, x) TPI_EACH_7(m, c, __VA_ARGS__)
#define TPI_EACH_9(m, c, x, ...) m(c, 9, x) TPI_EACH_8(m, c, __VA_ARGS__)
#define TPI_EACH_10(m, c, x, ...) m(c, 10, x) TPI_EACH_9(m, c, __VA_ARGS__)
#define TPI_EACH_11(m, c, x, ...) m(c, 11, x) TPI_EACH_10(m, c, __VA_ARGS__)
#define TPI_EACH_12(m, c, x, ...) m(c, 12, x) TPI_EACH_11(m, c, __VA_ARGS__)
#define TPI_EACH_13(m, c, x, ...) m(c, 13, x) TPI_EACH_12(m, c, __VA_ARGS__)
#define TPI_EACH_14(m, c, x, ...) m(c, 14, x) TPI_EACH_13(m, c, __VA_ARGS__)
#define TPI_EACH_15(m, c, x, ...) m(c, 15, x) TPI_EACH_14(m, c, __VA_ARGS__)
#define TPI_EACH_16(m, c, x, ...) m(c, 16, x) TPI_EACH_15(m, c, __VA_ARGS__)
#define TPI_EACH_17(m, c, x, ...) m(c, 17, x) TPI_EACH_16(m, c, __VA_ARGS__)
#define TPI_EACH_18(m, c, x, ...) m(c, 18, x) TPI_EACH_17(m, c, __VA_ARGS__)
#define TPI_EACH_19(m, c, x, ...) m(c, 19, x) TPI_EACH_18(m, c, __VA_ARGS__)
#define TPI_EACH_20(m, c, x, ...) m(c, 20, x) TPI_EACH_19(m, c, __VA_ARGS__)
#define TPI_EACH_21(m, c, x, ...) m(c, 21, x) TPI_EACH_20(m, c, __VA_ARGS__)
#define TPI_EACH_22(m, c, x, ...) m(c, 22, x) TPI_EACH_21(m, c, __VA_ARGS__)
#define TPI_EACH_23(m, c, x, ...) m(c, 23, x) TPI_EACH_22(m, c, __VA_ARGS__)
#define TPI_EACH_24(m, c, x, ...) m(c, 24, x) TPI_EACH_23(m, c, __VA_ARGS__)

#endif
