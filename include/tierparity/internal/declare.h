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

/* A declaration's place in the source. */
typedef struct tp_site_ {
    tp_site_kind_ kind;
    tp_type
        type; /* TP_TYPE_COUNT if it has none; in a result array, a complex number's component */
    size_t size;
    size_t alignment;
    const char *name;
    const char *file;
    unsigned line;
    uint64_t identity; /* 0 here; in the copy that a side reports, a digest of the rest */
} tp_site_;

TP_API size_t tp_declare_length_(const tp_site_ *site, const tp_options_ *options);
TP_API void tp_declare_value_(const tp_site_ *site, const tp_options_ *options, void *value);
TP_API size_t tp_declare_choice_(const tp_site_ *site, const void *list, size_t count);
TP_API int64_t tp_declare_each_(const tp_site_ *site, int64_t first, int64_t last);
/* `stride` is null for an array. */
TP_API void *tp_declare_buffer_(const tp_site_ *site, const tp_options_ *options, size_t width,
                                size_t height, ptrdiff_t *stride);
TP_API const void *tp_declare_string_(const tp_site_ *site, const tp_options_ *options,
                                      size_t length);
TP_API void *tp_seal_(const void *derived);
TP_API int64_t tp_draw_(int64_t low, int64_t high);
TP_API void tp_declare_result_(const tp_site_ *site, const tp_options_ *options, const void *value);
TP_API void tp_declare_array_(const tp_site_ *site, const tp_options_ *options, const void *array,
                              size_t count);
TP_API void tp_declare_expect_(const tp_site_ *site, const tp_options_ *options, const void *actual,
                               long double exact);
TP_API void tp_declare_known_(const tp_site_ *site, tp_known_kind_ kind, const char *tiers,
                              bool holds, const char *why);
/* The site has the size of one element of `out`. */
TP_API void tp_declare_known_at_(const tp_site_ *site, const char *tiers, const void *out,
                                 size_t index, const char *why);
TP_API __attribute__((noreturn)) void tp_drop_case_(void);

#define TPI_SITE(kind, type, name) TPI_SITE_AS(kind, TP_TYPE_OF(__typeof__(type)), type, name)
#define TPI_SITE_AS(kind, element_type, type, name)                                             \
    static const tp_site_ tp_site_here_ = {kind, element_type, sizeof(type), __alignof__(type), \
                                           name, __FILE__,     __LINE__,     0}

/* TPI_COMPONENT_OF(type) is TP_TYPE_OF(type), but for a complex number that of its two parts. */
#ifdef __cplusplus
template <class T, class = void> struct tp_component_ {
    using type = T;
};
template <class T>
struct tp_component_<T, std::enable_if_t<sizeof(T) == 2 * sizeof(std::declval<T>().imag())>> {
    using type = decltype(std::declval<T>().imag());
};
__extension__ typedef float _Complex tp_complex_f32_;
__extension__ typedef double _Complex tp_complex_f64_;
template <> struct tp_component_<tp_complex_f32_> {
    using type = float;
};
template <> struct tp_component_<tp_complex_f64_> {
    using type = double;
};
#define TPI_COMPONENT_OF(type_) \
    (tp_type_of_<typename tp_component_<std::remove_cv_t<type_>>::type>())
#else
/* clang-format off */
#define TPI_COMPONENT_OF(type) \
    _Generic(*(type *)0, float _Complex: TP_F32, double _Complex: TP_F64, default: TP_TYPE_OF(type))
/* clang-format on */
#endif

#define TPI_KNOWN(macro, kind, tiers, condition, why)                   \
    do {                                                                \
        const bool tp_holds_ = !!(condition);                           \
        TPI_SITE(TPI_SITE_KNOWN, char, macro);                          \
        tp_declare_known_(&tp_site_here_, kind, tiers, tp_holds_, why); \
    } while (0)

#define TPI_NEEDS_NUMBER(macro, type)                    \
    TPI_STATIC_ASSERT(TP_TYPE_OF(type) != TP_TYPE_COUNT, \
                      macro " takes float, double, tp_f16, tp_bf16 or an integer of 8 to 64 bits")

#ifdef __cplusplus
#define TPI_IS_BOOL(type) (std::is_same_v<type, bool>)
#else
#define TPI_IS_BOOL(type) __builtin_types_compatible_p(type, _Bool)
#endif

#define TPI_NEEDS_ELEMENT(macro, type) \
    TPI_NEEDS_NUMBER(macro, type);     \
    TPI_STATIC_ASSERT(!TPI_IS_BOOL(type), macro " cannot fill a bool: use uint8_t with .max = 1")

#define TPI_UNUSED __attribute__((unused))
#define TPI_STRING(...) TPI_STRING_(__VA_ARGS__)
#define TPI_STRING_(...) #__VA_ARGS__

/* What users wrote is evaluated before the site is declared, so that a declaration in a count or
 * an option shadows nothing. */
#define TPI_BUFFER(kind, options, type, name, width, height, stride, ...)                        \
    (type *)__extension__({                                                                      \
        const size_t tp_width_ = (size_t)(width);                                                \
        const size_t tp_height_ = (size_t)(height);                                              \
        TPI_OPTIONS(options, tp_set_, __VA_ARGS__)                                               \
        TPI_SITE(kind, type, #name);                                                             \
        tp_declare_buffer_(&tp_site_here_, TPI_OPTIONS_POINTER(tp_set_, __VA_ARGS__), tp_width_, \
                           tp_height_, stride);                                                  \
    })

#define TPI_ARRAY(kind, qualifier, type, name, ...)                                              \
    TPI_STATIC_ASSERT(sizeof #__VA_ARGS__ > 1, "TP_" #kind " needs a type, a name and a count"); \
    TPI_NEEDS_ELEMENT("TP_" #kind, type);                                                        \
    qualifier type *name TPI_UNUSED =                                                            \
        TPI_BUFFER(TPI_SITE_##kind, TP_##kind##_options, type, name, TPI_FIRST(__VA_ARGS__), 1,  \
                   (ptrdiff_t *)0, __VA_ARGS__)

#define TPI_PLANE(kind, qualifier, type, name, width, ...)                           \
    TPI_STATIC_ASSERT(sizeof #__VA_ARGS__ > 1,                                       \
                      "TP_" #kind "_2D needs a type, a name, a width and a height"); \
    TPI_NEEDS_ELEMENT("TP_" #kind "_2D", type);                                      \
    ptrdiff_t name##_stride = 0;                                                     \
    qualifier type *name TPI_UNUSED =                                                \
        TPI_BUFFER(TPI_SITE_##kind, TP_##kind##_2D_options, type, name, width,       \
                   TPI_FIRST(__VA_ARGS__), &name##_stride, __VA_ARGS__)

/* A scalar result, under the text that reports show for it. */
#define TPI_RESULT(text, ...)                                                                \
    do {                                                                                     \
        const TPI_VALUE_TYPE(TPI_FIRST(__VA_ARGS__)) tp_result_ = (TPI_FIRST(__VA_ARGS__));  \
        TPI_NEEDS_NUMBER("TP_RESULT", __typeof__(tp_result_));                               \
        TPI_OPTIONS(TP_tolerance_options, tp_result_set_, __VA_ARGS__)                       \
        TPI_SITE(TPI_SITE_RESULT, __typeof__(tp_result_), text);                             \
        tp_declare_result_(&tp_site_here_, TPI_OPTIONS_POINTER(tp_result_set_, __VA_ARGS__), \
                           &tp_result_);                                                     \
    } while (0)

#endif
