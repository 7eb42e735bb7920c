/* The options that declarations and tests take. Nothing here is interface. */
#ifndef TIERPARITY_INTERNAL_OPTIONS_H
#define TIERPARITY_INTERNAL_OPTIONS_H

#include "../compare.h"
#include "assign.h"

/* Options are assigned to a copy of tp_unset_options_, so that one set to 0 differs from one left
 * out. Every kind of declaration has the same layout, under names that hide the options it lacks.
 */
#define TPI_OPTION_FIELDS(range, finiteness, steps, sweep, layout, plane, output, tolerance) \
    long double range(min), range(max);                                                      \
    size_t steps(multiple_of);                                                               \
    size_t layout(align), layout(padding), layout(padding_before);                           \
    size_t plane(max_stride);                                                                \
    const void *output(may_alias), *output(may_overlap);                                     \
    const void *plane(stride_of);                                                            \
    const double *tolerance(abs_each);                                                       \
    TPI_TOLERANCE_FIELDS(tolerance)                                                          \
    int finiteness(finite);                                                                  \
    bool sweep(exhaustive), plane(negative_stride), output(compare), output(padding_read_only);

#define TPI_TOLERANCE_FIELDS(tolerance)                                     \
    double tolerance(ulp), tolerance(abs), tolerance(rel), tolerance(norm); \
    uint64_t tolerance(mask);                                               \
    int tolerance(nan), tolerance(zero);

#define TPI_Y(name) name
#define TPI_N(name) not_for_this_declaration_##name

#define TPI_OPTIONS_TYPE(name, ...)    \
    typedef struct name {              \
        TPI_OPTION_FIELDS(__VA_ARGS__) \
    } name

/* clang-format off */
/*                                      range  finite steps  sweep  layout plane  output tolerance */
TPI_OPTIONS_TYPE(tp_options_,           TPI_Y, TPI_Y, TPI_Y, TPI_Y, TPI_Y, TPI_Y, TPI_Y, TPI_Y);
TPI_OPTIONS_TYPE(TP_LENGTH_options,     TPI_Y, TPI_N, TPI_Y, TPI_N, TPI_N, TPI_N, TPI_N, TPI_N);
TPI_OPTIONS_TYPE(TP_VALUE_options,      TPI_Y, TPI_Y, TPI_N, TPI_Y, TPI_N, TPI_N, TPI_N, TPI_N);
TPI_OPTIONS_TYPE(TP_IN_options,         TPI_Y, TPI_Y, TPI_N, TPI_Y, TPI_Y, TPI_N, TPI_N, TPI_N);
TPI_OPTIONS_TYPE(TP_IN_2D_options,      TPI_Y, TPI_Y, TPI_N, TPI_Y, TPI_Y, TPI_Y, TPI_N, TPI_N);
TPI_OPTIONS_TYPE(TP_OUT_options,        TPI_N, TPI_N, TPI_N, TPI_N, TPI_Y, TPI_N, TPI_Y, TPI_Y);
TPI_OPTIONS_TYPE(TP_OUT_2D_options,     TPI_N, TPI_N, TPI_N, TPI_N, TPI_Y, TPI_Y, TPI_Y, TPI_Y);
TPI_OPTIONS_TYPE(TP_INOUT_options,      TPI_Y, TPI_Y, TPI_N, TPI_Y, TPI_Y, TPI_N, TPI_Y, TPI_Y);
TPI_OPTIONS_TYPE(TP_INOUT_2D_options,   TPI_Y, TPI_Y, TPI_N, TPI_Y, TPI_Y, TPI_Y, TPI_Y, TPI_Y);
TPI_OPTIONS_TYPE(TP_DERIVED_options,    TPI_N, TPI_N, TPI_N, TPI_N, TPI_Y, TPI_N, TPI_N, TPI_N);
TPI_OPTIONS_TYPE(TP_tolerance_options,  TPI_N, TPI_N, TPI_N, TPI_N, TPI_N, TPI_N, TPI_N, TPI_Y);
/* clang-format on */

TP_API const tp_options_ tp_unset_options_;

/* An option of layout may depend on tp_current_tier(). That does not show that the code under test
 * has consulted the tier, so the harness is told while one is worked out. */
TP_API void tp_set_in_layout_(bool is_inside);

#define TPI_IS_LAYOUT(text) \
    (__builtin_strncmp(text, ".padding", 8) == 0 || __builtin_strncmp(text, ".align", 6) == 0)
#define TPI_ASSIGN_DECLARED(target, n, option) \
    if (TPI_IS_LAYOUT(#option))                \
        tp_set_in_layout_(true);               \
    TPI_ASSIGN(target, n, option)              \
    if (TPI_IS_LAYOUT(#option))                \
        tp_set_in_layout_(false);

/* Declares `variable` and assigns it the options, which follow a leading argument. */
#define TPI_OPTIONS(kind, variable, ...) \
    union {                              \
        tp_options_ all;                 \
        kind own;                        \
    } variable = {tp_unset_options_};    \
    TPI_EACH_OF_REST(TPI_ASSIGN_DECLARED, variable.own, __VA_ARGS__)

/* Null if there are none, so that the compiler drops the copy. */
#define TPI_OPTIONS_POINTER(variable, ...) \
    (TPI_COUNT_REST(__VA_ARGS__) ? &variable.all : (const tp_options_ *)0)

#endif
