/* The element types that can be generated and compared. */
#ifndef TIERPARITY_TYPE_H
#define TIERPARITY_TYPE_H

#include "base.h"

/* IEEE binary16 and bfloat16, as their encodings. */
typedef struct tp_f16 {
    uint16_t bits;
} tp_f16;

typedef struct tp_bf16 {
    uint16_t bits;
} tp_bf16;

/* X(enumerator, name, C type, is signed, fraction bits or 0 for an integer) */
#define TP_TYPES(X)                 \
    X(TP_F16, f16, tp_f16, 1, 10)   \
    X(TP_BF16, bf16, tp_bf16, 1, 7) \
    X(TP_F32, f32, float, 1, 23)    \
    X(TP_F64, f64, double, 1, 52)   \
    X(TP_I8, i8, int8_t, 1, 0)      \
    X(TP_U8, u8, uint8_t, 0, 0)     \
    X(TP_I16, i16, int16_t, 1, 0)   \
    X(TP_U16, u16, uint16_t, 0, 0)  \
    X(TP_I32, i32, int32_t, 1, 0)   \
    X(TP_U32, u32, uint32_t, 0, 0)  \
    X(TP_I64, i64, int64_t, 1, 0)   \
    X(TP_U64, u64, uint64_t, 0, 0)

#define TPI_TYPE_ENUMERATOR(id, name, type, is_signed, fraction) id,
typedef enum tp_type {
    TP_TYPES(TPI_TYPE_ENUMERATOR) TP_TYPE_COUNT,
    /* The elements of these have components of one of the types above. */
    TP_COMPLEX_F32, /* a real and an imaginary TP_F32 */
    TP_COMPLEX_F64,
    TP_BOOL, /* a TP_U8 that is 0 or 1 */
} tp_type;

#define TPI_COMPONENT(type)              \
    ((type) == TP_COMPLEX_F32   ? TP_F32 \
     : (type) == TP_COMPLEX_F64 ? TP_F64 \
     : (type) == TP_BOOL        ? TP_U8  \
                                : (type))

/* X(enumerator, C type) for each 16-bit float that this compiler has for this target. */
#if defined __FLT16_MANT_DIG__ && \
    (!defined __cplusplus || defined __clang__ || defined __x86_64__ || __GNUC__ >= 13)
__extension__ typedef _Float16 tp_float16_;
#define TPI_IF_FLOAT16(X) X(TP_F16, tp_float16_)
#else
#define TPI_IF_FLOAT16(X)
#endif
#if defined __ARM_FP16_FORMAT_IEEE || defined __clang__
#define TPI_IF_FP16(X) X(TP_F16, __fp16)
#else
#define TPI_IF_FP16(X)
#endif
#if defined __BFLT16_MANT_DIG__ || defined __ARM_FEATURE_BF16 ||     \
    (defined __aarch64__ && !defined __clang__ && __GNUC__ >= 10) || \
    (defined __clang__ && __clang_major__ >= 17 && (defined __x86_64__ || defined __aarch64__))
#define TPI_IF_BF16(X) X(TP_BF16, __bf16)
#else
#define TPI_IF_BF16(X)
#endif
#define TPI_COMPILER_HALVES(X) TPI_IF_FLOAT16(X) TPI_IF_FP16(X) TPI_IF_BF16(X)

__extension__ typedef float _Complex tp_complex_f32_;
__extension__ typedef double _Complex tp_complex_f64_;

/* X(enumerator, C type) for the types that TP_TYPES does not list, apart from bool. */
#define TPI_OTHER_TYPES(X)                \
    X((char)-1 < 0 ? TP_I8 : TP_U8, char) \
    X(TP_I64, long long)                  \
    X(TP_U64, unsigned long long)         \
    X(TP_COMPLEX_F32, tp_complex_f32_)    \
    X(TP_COMPLEX_F64, tp_complex_f64_)    \
    TPI_COMPILER_HALVES(X)

#define TPI_TYPE_MATCH(id, name, type, is_signed, fraction) TPI_MATCH_TYPE(id, type)

/* TP_TYPE_OF(type) is the tp_type of a C type, or TP_TYPE_COUNT if it has none. It knows bool,
 * float _Complex, double _Complex and std::complex; and _Float16, __fp16 and __bf16 where the
 * compiler has them. */
#ifdef __cplusplus
#include <type_traits>
#include <utility>
/* A class that is like std::complex, whose header is too slow to include in every file. */
template <class T, class = void> constexpr tp_type tp_complex_class_ = TP_TYPE_COUNT;
template <class T>
constexpr tp_type
    tp_complex_class_<T, std::enable_if_t<sizeof(T) == 2 * sizeof(std::declval<T>().imag())>> =
        std::is_same_v<std::decay_t<decltype(std::declval<T>().imag())>, float>    ? TP_COMPLEX_F32
        : std::is_same_v<std::decay_t<decltype(std::declval<T>().imag())>, double> ? TP_COMPLEX_F64
                                                                                   : TP_TYPE_COUNT;

template <class T> constexpr tp_type tp_type_of_()
{
    using Plain = std::remove_cv_t<std::remove_reference_t<T>>;
    if constexpr (std::is_enum_v<Plain>)
        return tp_type_of_<std::underlying_type_t<Plain>>();
    /* In C these three are other names for integer types. */
    if constexpr (std::is_same_v<Plain, wchar_t> || std::is_same_v<Plain, char16_t> ||
                  std::is_same_v<Plain, char32_t>)
        return std::is_signed_v<Plain> ? tp_type_of_<std::make_signed_t<Plain>>()
                                       : tp_type_of_<std::make_unsigned_t<Plain>>();
#define TPI_MATCH_TYPE(id, type) std::is_same_v<Plain, type> ? (id):
    return TP_TYPES(TPI_TYPE_MATCH) TPI_OTHER_TYPES(TPI_MATCH_TYPE) TPI_MATCH_TYPE(TP_BOOL, bool)
        tp_complex_class_<Plain>;
}
#define TP_TYPE_OF(type) (tp_type_of_<type>())
#else
/* clang-format off */
#define TPI_MATCH_TYPE(id, type) type: (id),
#define TP_TYPE_OF(type)                                                           \
    _Generic(*(type *)0, TP_TYPES(TPI_TYPE_MATCH) TPI_OTHER_TYPES(TPI_MATCH_TYPE) \
             _Bool: TP_BOOL, default: TP_TYPE_COUNT)
/* clang-format on */
#endif

#endif
