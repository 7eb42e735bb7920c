/* The declarations of a test body.
 *
 * A body is one case: it declares its inputs and outputs and calls the code. The harness runs it
 * under the reference and under the tier being tested, on the same bytes, and compares all that it
 * declared. Declarations work in loops, branches and helper functions, on the body's own thread.
 * Counts and options are any expression, and an option set to 0 is set.
 *
 * Types: float, double, tp_f16, tp_bf16, integers of 8 to 64 bits, and bool; float _Complex, double
 * _Complex and std::complex; and _Float16, __fp16 and __bf16 where the compiler has them.
 *
 * Bounds: .min and .max, both inclusive, for each component. They imply finite values; .finite says
 * otherwise.
 *
 * Layout: .align, .padding and .padding_before, in bytes, for every row. Padding may be read, and
 * on an output written. It holds different bytes on the two runs, and its size may depend on
 * tp_current_tier(). With .padding_read_only = true, an output's may not be changed.
 *
 * Tolerance: .ulp, .abs, .rel, .norm and .abs_each (any one suffices), .mask, .nan and .zero; see
 * compare.h. Setting .abs, even to 0, lets +0 match -0. An output's .abs_each is read when the body
 * ends; if it is a local or allocated array, when the block that declares the output does. */
#ifndef TIERPARITY_BODY_H
#define TIERPARITY_BODY_H

#include "internal/declare.h"

/* TP_LENGTH(n, options...) declares `const size_t n`. Options: .min, .max, .multiple_of. A .max is
 * tried if that can be afforded. */
#define TP_LENGTH(...)                                                                 \
    const size_t TPI_FIRST(__VA_ARGS__) TPI_UNUSED = __extension__({                   \
        TPI_OPTIONS(TP_LENGTH_options, tp_set_, __VA_ARGS__)                           \
        TPI_SITE(TPI_SITE_LENGTH, size_t, TPI_STRING(TPI_FIRST(__VA_ARGS__)));         \
        tp_declare_length_(&tp_site_here_, TPI_OPTIONS_POINTER(tp_set_, __VA_ARGS__)); \
    })

/* TP_VALUE(type, x, options...) declares `const type x`. Options: bounds, .exhaustive. */
#define TP_VALUE(type, ...)                                                                       \
    TPI_NEEDS_NUMBER("TP_VALUE", type);                                                           \
    const type TPI_FIRST(__VA_ARGS__) TPI_UNUSED = __extension__({                                \
        TPI_OPTIONS(TP_VALUE_options, tp_set_, __VA_ARGS__)                                       \
        TPI_SITE(TPI_SITE_VALUE, type, TPI_STRING(TPI_FIRST(__VA_ARGS__)));                       \
        type tp_value_;                                                                           \
        tp_declare_value_(&tp_site_here_, TPI_OPTIONS_POINTER(tp_set_, __VA_ARGS__), &tp_value_); \
        tp_value_;                                                                                \
    })

/* TP_CHOICE(type, w, 4, 8, 16) declares `const type w`, of any type, as one of a list. Every
 * combination of a body's choices runs. */
#define TP_CHOICE(type, name, ...)                                          \
    const __typeof__(type) name TPI_UNUSED = __extension__({                \
        const __typeof__(type) tp_list_[] = {__VA_ARGS__};                  \
        TPI_SITE(TPI_SITE_CHOICE, type, #name);                             \
        tp_list_[tp_declare_choice_(&tp_site_here_, tp_list_,               \
                                    sizeof tp_list_ / sizeof tp_list_[0])]; \
    })

/* TP_EACH(type, mode, 0, 9) is a choice among the integers from first to last, both included. */
#define TP_EACH(type, name, first, last)                       \
    const type name TPI_UNUSED = (type) __extension__({        \
        const int64_t tp_first_ = (int64_t)(first);            \
        const int64_t tp_last_ = (int64_t)(last);              \
        TPI_SITE(TPI_SITE_CHOICE, int64_t, #name);             \
        tp_declare_each_(&tp_site_here_, tp_first_, tp_last_); \
    })

/* TP_IN(type, a, count, options...) declares `const type *a`, filled and read-only.
 * Options: bounds, layout, and .exhaustive = true to try every value. */
#define TP_IN(type, name, ...) TPI_ARRAY(IN, const, type, name, __VA_ARGS__)

/* TP_STRING(char, s, n, options...) declares `const char *s`: n elements that are not 0, and then
 * one that is. It takes any integer type, and the options of TP_IN. */
#define TP_STRING(type, name, ...)                                                                 \
    TPI_STATIC_ASSERT(sizeof #__VA_ARGS__ > 1, "TP_STRING needs a type, a name and a length");     \
    TPI_NEEDS_NUMBER("TP_STRING", type);                                                           \
    TPI_STATIC_ASSERT(TP_TYPE_OF(type) >= TP_I8 && TP_TYPE_OF(type) <= TP_U64,                     \
                      "TP_STRING takes an integer type");                                          \
    const type *name TPI_UNUSED = (const type *)__extension__({                                    \
        const size_t tp_length_ = (size_t)(TPI_FIRST(__VA_ARGS__));                                \
        TPI_OPTIONS(TP_IN_options, tp_set_, __VA_ARGS__)                                           \
        TPI_SITE(TPI_SITE_IN, type, #name);                                                        \
        tp_declare_string_(&tp_site_here_, TPI_OPTIONS_POINTER(tp_set_, __VA_ARGS__), tp_length_); \
    })

/* TP_OUT(type, d, count, options...) declares `type *d`, poisoned and compared. An element that
 * both sides leave untouched is not compared. Options: tolerance, layout, .compare = false,
 * .may_alias = a, which makes `d` the input `a` in some cases, and .may_overlap = a, with which `d`
 * may also start anywhere in `a`, or `a` anywhere in `d`. */
#define TP_OUT(type, name, ...) TPI_ARRAY(OUT, , type, name, __VA_ARGS__)

/* TP_INOUT(type, d, count, options...) declares `type *d`, filled and compared. */
#define TP_INOUT(type, name, ...) TPI_ARRAY(INOUT, , type, name, __VA_ARGS__)

/* TP_IN_2D(type, p, width, height, options...) and its kin also declare `ptrdiff_t p_stride`, in
 * elements. With .negative_stride = true, the rows run backwards in some cases. With
 * .max_stride = bytes, no stride is greater, and strides up to that are tried, past 2^32 too. With
 * .stride_of = q, the plane has the stride of the earlier plane `q`, in bytes. If its rows need
 * more than that, the body is left by longjmp and run again with a greater stride for both. */
#define TP_IN_2D(type, name, width, ...) TPI_PLANE(IN, const, type, name, width, __VA_ARGS__)
#define TP_OUT_2D(type, name, width, ...) TPI_PLANE(OUT, , type, name, width, __VA_ARGS__)
#define TP_INOUT_2D(type, name, width, ...) TPI_PLANE(INOUT, , type, name, width, __VA_ARGS__)

/* TP_DERIVED(type, p, count, options...) declares `type *p`: guarded, zeroed memory of any type,
 * for the body to fill. Options: layout. */
#define TP_DERIVED(type, name, ...)                                              \
    __typeof__(type) *name TPI_UNUSED =                                          \
        TPI_BUFFER(TPI_SITE_DERIVED, TP_DERIVED_options, __typeof__(type), name, \
                   TPI_FIRST(__VA_ARGS__), 1, (ptrdiff_t *)0, (const char *)0, __VA_ARGS__)

/* Makes a derived input read-only. It assigns the variable a read-only address of the same bytes.
 */
#define tp_seal(pointer) ((void)((pointer) = (__typeof__(pointer))tp_seal_(pointer)))

/* An int64_t from low to high, both included, for the body's own generator. Draws are the same on
 * both sides, and are replayed and shrunk. */
#define tp_draw(low, high) tp_draw_((int64_t)(low), (int64_t)(high))

/* TP_RESULT(expression, tolerance...) compares a scalar. It may repeat in a loop. A pointer is
 * compared as null, or as a declared buffer and a place in it. */
#define TP_RESULT(...) TPI_RESULT(#__VA_ARGS__, __VA_ARGS__)

/* TP_RESULT_ARRAY(pointer, count, tolerance...) compares the count, and the elements as they are
 * now. Anything that is not a number, such as a struct, is
 * compared as bytes, and takes no tolerance. */
#define TP_RESULT_ARRAY(pointer, ...)                                                      \
    TPI_RESULT_ARRAY(#pointer, pointer, __typeof__(*(pointer)), __typeof__(*(pointer)), 0, \
                     TPI_FIRST(__VA_ARGS__), __VA_ARGS__)

/* TP_RESULT_FIELD(blocks, count, scale, tolerance...) does the same for one member of each struct
 * in an array. If the member is an array, its elements are numbered on from struct to struct. */
#define TP_RESULT_FIELD(structs, count, ...)                                                    \
    TPI_RESULT_ARRAY(#structs "[]." TPI_STRING(TPI_FIRST(__VA_ARGS__)), structs,                \
                     TPI_ELEMENT_OF((structs)->TPI_FIRST(__VA_ARGS__)),                         \
                     __typeof__((structs)->TPI_FIRST(__VA_ARGS__)),                             \
                     __builtin_offsetof(__typeof__(*(structs)), TPI_FIRST(__VA_ARGS__)), count, \
                     __VA_ARGS__)

/* TP_EXPECT(actual, exact, tolerance...) checks a value against the body's own wider oracle, in
 * fractional ULPs, on every tier. Without a tolerance it must be the correctly rounded value. */
#define TP_EXPECT(actual, ...)                                                                  \
    do {                                                                                        \
        const TPI_VALUE_TYPE(actual) tp_actual_ = (actual);                                     \
        const long double tp_exact_ = (long double)(TPI_FIRST(__VA_ARGS__));                    \
        TPI_STATIC_ASSERT(TP_TYPE_OF(__typeof__(tp_actual_)) < TP_TYPE_COUNT ||                 \
                              TP_TYPE_OF(__typeof__(tp_actual_)) == TP_BOOL,                    \
                          "TP_EXPECT takes a real number: give it each part of a complex one"); \
        TPI_OPTIONS(TP_tolerance_options, tp_expect_set_, __VA_ARGS__)                          \
        TPI_SITE(TPI_SITE_EXPECT, __typeof__(tp_actual_), #actual);                             \
        tp_declare_expect_(&tp_site_here_, TPI_OPTIONS_POINTER(tp_expect_set_, __VA_ARGS__),    \
                           &tp_actual_, tp_exact_);                                             \
    } while (0)

/* tp_name("put_%s_w%d", filter, w) names the function that this case tests. Failures are reported
 * by name, each name gets an equal share of the cases, and TIERPARITY_ONLY selects names. Call it
 * after the choices and before the rest. Without it, a case has the name of the function that it
 * calls. */
TP_API __attribute__((format(printf, 1, 2))) void tp_name(const char *format, ...);

/* Leaves the body and drops the case unless the condition holds. It leaves by longjmp, so call it
 * before allocating anything. */
#define tp_assume(...) ((__VA_ARGS__) ? (void)0 : tp_drop_case_())

/* Where the condition holds, other values on these tiers, or on one that runs their code, are
 * expected and counted. So is a failed TP_EXPECT or assertion. If that never happens, it is a
 * warning; if over 99% of a tier's cases are excused, the tier is skipped. */
#define tp_known(tiers, condition, why) \
    TPI_KNOWN("tp_known", TPI_KNOWN_VALUES, tiers, condition, why)

/* The same for one element of an output or of a TP_RESULT_ARRAY, in this case. The index counts
 * from `out`; in a plane it is row * width + column.
 *
 *     for (size_t i = 0; i < n; i++)
 *         if (isnan(a[i]))
 *             tp_known_at("avx2", d, i, "NaN becomes 0");
 */
#define tp_known_at(tiers, out, index, why)                                   \
    do {                                                                      \
        const void *const tp_out_ = (out);                                    \
        const size_t tp_index_ = (size_t)(index);                             \
        TPI_SITE(TPI_SITE_KNOWN, __typeof__(*(out)), "tp_known_at");          \
        tp_declare_known_at_(&tp_site_here_, tiers, tp_out_, tp_index_, why); \
    } while (0)

/* The same for a memory fault, a crash or a broken calling convention. Put it before the call. If
 * the body still reaches its end, its values are compared. */
#define tp_known_fault(tiers, condition, why) \
    TPI_KNOWN("tp_known_fault", TPI_KNOWN_FAULT, tiers, condition, why)

#endif
