/* Turns options such as `.ulp = 1` into assignments. Nothing here is interface. */
#ifndef TIERPARITY_INTERNAL_ASSIGN_H
#define TIERPARITY_INTERNAL_ASSIGN_H

#include "preprocess.h"

/* Statements that assign `target` the options, which follow a leading argument. */
#define TPI_SET_OPTIONS(target, ...) TPI_EACH_OF_REST(TPI_ASSIGN, target, __VA_ARGS__)

/* The check comes first, so that the compiler's first error names the mistake. */
#define TPI_ASSIGN(target, n, option) TPI_CHECK_OPTION(option) target option;

/* The commas of a list in braces split it, so its first piece has a brace that is not closed. */
#define TPI_CHECK_OPTION(option)                                                                \
    TPI_ASSERT_OF_TEXT(                                                                         \
        !__builtin_strchr(#option, '{') || __builtin_strchr(#option, '}'),                      \
        "an option takes no list in braces: tiers are one string, with commas inside it")       \
    TPI_ASSERT_OF_TEXT(__builtin_strncmp(#option, ".", 1) == 0 || sizeof #option == 1 ||        \
                           (__builtin_strchr(#option, '}') && !__builtin_strchr(#option, '{')), \
                       "an option starts with a dot, as in .ulp = 1, but this is: " #option)

/* In C, clang takes a test of a string for a constant only after __builtin_constant_p. */
#ifdef __cplusplus
#define TPI_ASSERT_OF_TEXT(condition, message) static_assert(condition, message);
#else
#define TPI_ASSERT_OF_TEXT(condition, message) \
    __extension__({ _Static_assert(__builtin_constant_p(condition) ? (condition) : 1, message); });
#endif

#endif
