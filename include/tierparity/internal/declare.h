/* What the declarations of a body expand to. Nothing here is interface. */
#ifndef TIERPARITY_INTERNAL_DECLARE_H
#define TIERPARITY_INTERNAL_DECLARE_H

#include "options.h"

typedef enum tp_site_kind_ {
    TPI_SITE_LENGTH,
    TPI_SITE_CHOICE,
    TPI_SITE_VALUE,
    TPI_SITE_IN,
    TPI_SITE_INOUT,
    TPI_SITE_OUT,
    TPI_SITE_DERIVED,
    TPI_SITE_ARRAY,
    TPI_SITE_RESULT,
    TPI_SITE_EXPECT,
    TPI_SITE_KNOWN,
} tp_site_kind_;

/* What a known failure is. */
typedef enum tp_known_kind_ {
    TPI_KNOWN_VALUES,
    TPI_KNOWN_ELEMENT,
    TPI_KNOWN_FAULT,
} tp_known_kind_;

/* What a declaration's elements are, beyond the type of their components. */
enum {
    TPI_FORM_COMPLEX = 1 << 0,
    TPI_FORM_BOOL = 1 << 1,
    TPI_FORM_COMPILER_HALF = 1 << 2, /* such as _Float16, which release 0.1 recorded as bytes */
    TPI_FORM_POINTER = 1 << 3,
    TPI_FORM_SCALAR = 1 << 4,      /* a result array that stands for one complex result */
    TPI_FORM_LONG_DOUBLE = 1 << 5, /* compared as bytes, but for their padding */
};

/* A declaration's place in the source. */
typedef struct tp_site_ {
    tp_site_kind_ kind;
    tp_type type; /* of a component; TP_TYPE_COUNT if it is not a number */
    size_t size;
    size_t alignment;
    const char *name;
    const char *file;
    unsigned line;
    unsigned form;
    uint64_t identity; /* 0 here; in the copy that a side reports, a digest of the rest */
} tp_site_;

TP_API size_t tp_declare_length_(const tp_site_ *site, const tp_options_ *options);
TP_API void tp_declare_value_(const tp_site_ *site, const tp_options_ *options, void *value);
TP_API size_t tp_declare_choice_(const tp_site_ *site, const void *list, size_t count);
TP_API int64_t tp_declare_each_(const tp_site_ *site, int64_t first, int64_t last);
/* `stride` is null for an array. `scope` is null, or the variable of a TPI_SCOPE. */
TP_API void *tp_declare_buffer_(const tp_site_ *site, const tp_options_ *options, size_t width,
                                size_t height, ptrdiff_t *stride, const char *scope);
TP_API void tp_end_scope_(const char *scope);
TP_API const void *tp_declare_string_(const tp_site_ *site, const tp_options_ *options,
                                      size_t length);
TP_API void *tp_seal_(const void *derived);
TP_API int64_t tp_draw_(int64_t low, int64_t high);
TP_API void tp_declare_result_(const tp_site_ *site, const tp_options_ *options, const void *value);
/* It compares `site->size` bytes at `offset` in each of `count` elements of `step` bytes. */
TP_API void tp_declare_array_(const tp_site_ *site, const tp_options_ *options, const void *array,
                              size_t count, size_t step, size_t offset);
TP_API void tp_declare_expect_(const tp_site_ *site, const tp_options_ *options, const void *actual,
                               long double exact);
TP_API void tp_declare_known_(const tp_site_ *site, tp_known_kind_ kind, const char *tiers,
                              bool holds, const char *why);
/* The site has the size of one element of `out`. */
TP_API void tp_declare_known_at_(const tp_site_ *site, const char *tiers, const void *out,
                                 size_t index, const char *why);
TP_API __attribute__((noreturn)) void tp_drop_case_(void);

#define TPI_SITE(kind, type, name) TPI_SITE_AS(kind, __typeof__(type), type, name, 0)

/* `whole` is the type of what is declared, and has one or more numbers of type `element`. */
#define TPI_SITE_AS(kind, element, whole, name, form)                                          \
    enum {                                                                                     \
        tp_type_here_ = TP_TYPE_OF(element),                                                   \
        tp_form_here_ = (form) | TPI_FORM_OF((tp_type)tp_type_here_, element)                  \
    };                                                                                         \
    static const tp_site_ tp_site_here_ = {TPI_SITE_KIND(kind),                                \
                                           TPI_SITE_TYPE(kind),                                \
                                           sizeof(whole),                                      \
                                           __alignof__(whole),                                 \
                                           name,                                               \
                                           __FILE__,                                           \
                                           __LINE__,                                           \
                                           TPI_IS_OPAQUE(kind) ? 0U : (unsigned)tp_form_here_, \
                                           0}

#define TPI_FORM_OF(id, type)                                                   \
    (id == TP_COMPLEX_F32 || id == TP_COMPLEX_F64 ? (int)TPI_FORM_COMPLEX       \
     : id == TP_BOOL                              ? (int)TPI_FORM_BOOL          \
     : id <= TP_BF16 && !TPI_IS_STRUCT(type)      ? (int)TPI_FORM_COMPILER_HALF \
     : TPI_IS_LONG_DOUBLE(type)                   ? (int)TPI_FORM_LONG_DOUBLE   \
                                                  : 0)

/* A choice among such numbers is a place in a list, and derived memory of them is any bytes. */
#define TPI_IS_OPAQUE(kind)                                   \
    ((kind == TPI_SITE_CHOICE || kind == TPI_SITE_DERIVED) && \
     TPI_HAS_FORM(TPI_FORM_COMPLEX | TPI_FORM_COMPILER_HALF))
#define TPI_HAS_FORM(forms) (((int)tp_form_here_ & (forms)) != 0)
/* A complex result is an array of one. */
#define TPI_SITE_KIND(kind)                                                     \
    (kind == TPI_SITE_RESULT && TPI_HAS_FORM(TPI_FORM_COMPLEX) ? TPI_SITE_ARRAY \
                                                               : (tp_site_kind_)(int)kind)
#define TPI_SITE_TYPE(kind)                           \
    (TPI_IS_OPAQUE(kind)              ? TP_TYPE_COUNT \
     : TPI_HAS_FORM(TPI_FORM_POINTER) ? TP_U64        \
                                      : TPI_COMPONENT((tp_type)tp_type_here_))

/* TPI_ELEMENT_OF(member) is the type of a struct's member, or of its elements if it is an array. */
#ifdef __cplusplus
#define TPI_IS_STRUCT(type) std::is_class_v<type>
#define TPI_IS_LONG_DOUBLE(type) (std::is_same_v<std::remove_cv_t<type>, long double>)
#define TPI_IS_POINTER(value) (std::is_pointer_v<__typeof__(value)>)
#define TPI_ELEMENT_OF(member) std::remove_extent_t<__typeof__(member)>
#else
/* clang-format off */
#define TPI_IS_STRUCT(type) _Generic(*(type *)0, tp_f16: 1, tp_bf16: 1, default: 0)
/* clang-format on */
#define TPI_IS_LONG_DOUBLE(type) __builtin_types_compatible_p(type, long double)
#define TPI_IS_POINTER(value) (__builtin_classify_type(value) == __builtin_classify_type((void *)0))
#define TPI_ELEMENT_OF(member)                                                               \
    __typeof__(*__builtin_choose_expr(                                                       \
        __builtin_types_compatible_p(__typeof__(member), TPI_VALUE_TYPE(member)), &(member), \
        (member)))
#endif

#define TPI_KNOWN(macro, kind, tiers, condition, why)                   \
    do {                                                                \
        const bool tp_holds_ = !!(condition);                           \
        TPI_SITE(TPI_SITE_KNOWN, char, macro);                          \
        tp_declare_known_(&tp_site_here_, kind, tiers, tp_holds_, why); \
    } while (0)

#define TPI_NUMBERS "a real or complex float, an integer of 8 to 64 bits, or bool"
#define TPI_NEEDS_NUMBER(macro, type) \
    TPI_STATIC_ASSERT(TP_TYPE_OF(type) != TP_TYPE_COUNT, macro " takes " TPI_NUMBERS)

#define TPI_UNUSED __attribute__((unused))
#define TPI_STRING(...) TPI_STRING_(__VA_ARGS__)
#define TPI_STRING_(...) #__VA_ARGS__

/* An output with options declares a variable whose end says that its block is ending. An .abs_each
 * may be a local array, and has to be read then. */
#define TPI_SCOPE(chooser, name, ...) \
    TPI_PASTE(chooser, TPI_HAS_REST(__VA_ARGS__))(TPI_WITH_SCOPE, TPI_NOTHING)(name)
#define TPI_SCOPE_POINTER(chooser, name, ...) \
    TPI_PASTE(chooser, TPI_HAS_REST(__VA_ARGS__))(&name##_scope_, (const char *)0)
#define TPI_WITH_SCOPE(name) const char name##_scope_ __attribute__((cleanup(tp_end_scope_))) = 0;
#define TPI_SCOPE_IN0(with, without) without
#define TPI_SCOPE_IN1(with, without) without
#define TPI_SCOPE_OUT0(with, without) without
#define TPI_SCOPE_OUT1(with, without) with
#define TPI_SCOPE_INOUT0(with, without) without
#define TPI_SCOPE_INOUT1(with, without) with

/* What users wrote is evaluated before the site is declared, so that a declaration in a count or
 * an option shadows nothing. */
#define TPI_BUFFER(kind, options, type, name, width, height, stride, scope, ...)                 \
    (type *)__extension__({                                                                      \
        const size_t tp_width_ = (size_t)(width);                                                \
        const size_t tp_height_ = (size_t)(height);                                              \
        TPI_OPTIONS(options, tp_set_, __VA_ARGS__)                                               \
        TPI_SITE(kind, type, #name);                                                             \
        tp_declare_buffer_(&tp_site_here_, TPI_OPTIONS_POINTER(tp_set_, __VA_ARGS__), tp_width_, \
                           tp_height_, stride, scope);                                           \
    })

#define TPI_ARRAY(kind, qualifier, type, name, ...)                                              \
    TPI_STATIC_ASSERT(sizeof #__VA_ARGS__ > 1, "TP_" #kind " needs a type, a name and a count"); \
    TPI_NEEDS_NUMBER("TP_" #kind, type);                                                         \
    TPI_SCOPE(TPI_SCOPE_##kind, name, __VA_ARGS__)                                               \
    qualifier type *name TPI_UNUSED = TPI_BUFFER(                                                \
        TPI_SITE_##kind, TP_##kind##_options, type, name, TPI_FIRST(__VA_ARGS__), 1,             \
        (ptrdiff_t *)0, TPI_SCOPE_POINTER(TPI_SCOPE_##kind, name, __VA_ARGS__), __VA_ARGS__)

#define TPI_PLANE(kind, qualifier, type, name, width, ...)                                  \
    TPI_STATIC_ASSERT(sizeof #__VA_ARGS__ > 1,                                              \
                      "TP_" #kind "_2D needs a type, a name, a width and a height");        \
    TPI_NEEDS_NUMBER("TP_" #kind "_2D", type);                                              \
    ptrdiff_t name##_stride = 0;                                                            \
    TPI_SCOPE(TPI_SCOPE_##kind, name, __VA_ARGS__)                                          \
    qualifier type *name TPI_UNUSED = TPI_BUFFER(                                           \
        TPI_SITE_##kind, TP_##kind##_2D_options, type, name, width, TPI_FIRST(__VA_ARGS__), \
        &name##_stride, TPI_SCOPE_POINTER(TPI_SCOPE_##kind, name, __VA_ARGS__), __VA_ARGS__)

/* Of each of `count` elements, it compares the part of type `whole` at `offset`. */
#define TPI_RESULT_ARRAY(text, pointer, element, whole, offset, count, ...)                \
    do {                                                                                   \
        const void *const tp_array_ = (pointer);                                           \
        const size_t tp_count_ = (size_t)(count);                                          \
        TPI_OPTIONS(TP_tolerance_options, tp_array_set_, __VA_ARGS__)                      \
        TPI_SITE_AS(TPI_SITE_ARRAY, element, whole, text, 0);                              \
        tp_declare_array_(&tp_site_here_, TPI_OPTIONS_POINTER(tp_array_set_, __VA_ARGS__), \
                          tp_array_, tp_count_, sizeof *(pointer), offset);                \
    } while (0)

/* A scalar result, under the text that reports show for it. */
#define TPI_RESULT(text, ...)                                                                \
    do {                                                                                     \
        const TPI_VALUE_TYPE(TPI_FIRST(__VA_ARGS__)) tp_result_ = (TPI_FIRST(__VA_ARGS__));  \
        TPI_STATIC_ASSERT(TP_TYPE_OF(__typeof__(tp_result_)) != TP_TYPE_COUNT ||             \
                              TPI_IS_POINTER(tp_result_),                                    \
                          "TP_RESULT takes a pointer, " TPI_NUMBERS);                        \
        TPI_OPTIONS(TP_tolerance_options, tp_result_set_, __VA_ARGS__)                       \
        TPI_SITE_AS(TPI_SITE_RESULT, __typeof__(tp_result_), __typeof__(tp_result_), text,   \
                    TPI_IS_POINTER(tp_result_) ? TPI_FORM_POINTER : TPI_FORM_SCALAR);        \
        tp_declare_result_(&tp_site_here_, TPI_OPTIONS_POINTER(tp_result_set_, __VA_ARGS__), \
                           &tp_result_);                                                     \
    } while (0)

#endif
