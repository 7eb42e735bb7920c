/* What TP_KERNEL and TP_AUTOVERSION expand to. Nothing here is interface. */
#ifndef TIERPARITY_INTERNAL_KERNEL_H
#define TIERPARITY_INTERNAL_KERNEL_H

#include "../tier.h"
#include "preprocess.h"
#include "target.h"

typedef void (*tp_function_)(void);

typedef struct tp_kernel_entry_ {
    tp_tier tier;
    tp_function_ function;
} tp_kernel_entry_;

typedef struct tp_kernel_ {
    uint32_t tiers; /* one bit for each entry */
    uint32_t count;
    const tp_kernel_entry_ *entries;
} tp_kernel_;

/* Stores the best entry for this CPU in `cache` and returns it. */
TP_API tp_function_ tp_resolve_(const tp_kernel_ *kernel, tp_function_ *cache);

static inline tp_function_ tp_resolved_(const tp_kernel_ *kernel, tp_function_ *cache)
{
    const tp_function_ function = __atomic_load_n(cache, __ATOMIC_RELAXED);
    return __builtin_expect(!!function, 1) ? function : tp_resolve_(kernel, cache);
}

/* TPI_X86(a, b) is a on x86-64 and b elsewhere. The next two are for AArch64 and riscv64. */
#define TPI_HERE(here, elsewhere) here
#define TPI_ELSEWHERE(here, elsewhere) elsewhere
#ifdef __x86_64__
#define TPI_X86 TPI_HERE
#else
#define TPI_X86 TPI_ELSEWHERE
#endif
#ifdef __aarch64__
#define TPI_ARM TPI_HERE
#else
#define TPI_ARM TPI_ELSEWHERE
#endif
#if defined __riscv && defined __LP64__
#define TPI_RISCV TPI_HERE
#else
#define TPI_RISCV TPI_ELSEWHERE
#endif

/* An entry is a tuple (architecture, tier, function). */
#define TPI_ENTRY(macro, name, entry) TPI_ENTRY_(macro, name, TPI_UNWRAP entry)
#define TPI_ENTRY_(...) TPI_ENTRY__(__VA_ARGS__)
#define TPI_ENTRY__(macro, name, architecture, tier, function) \
    architecture(macro, TPI_NOTHING)(name, tier, function)

#ifdef __cplusplus
#include <type_traits>
#define TPI_POINTER_TO(function) decltype(+(function))
#define TPI_HAS_TYPE(function, type) (std::is_convertible_v<TPI_POINTER_TO(function), type>)
#else
#define TPI_POINTER_TO(function) __typeof__(((void)0, (function)))
#define TPI_HAS_TYPE(function, type) __builtin_types_compatible_p(TPI_POINTER_TO(function), type)
#endif

#define TPI_ENTRY_CHECK(name, n, entry) TPI_ENTRY(TPI_ENTRY_CHECK_, name, entry)
#define TPI_ENTRY_CHECK_(name, tier, function)                       \
    TPI_STATIC_ASSERT(TPI_HAS_TYPE(function, tp_kernel_type_##name), \
                      "TP_KERNEL(" #name "): " #function             \
                      " has another type than the scalar function");
#define TPI_ENTRY_ROW(name, n, entry) TPI_ENTRY(TPI_ENTRY_ROW_, name, entry)
#define TPI_ENTRY_ROW_(name, tier, function) {tier, (tp_function_)(function)},
#define TPI_ENTRY_BIT(name, n, entry) TPI_ENTRY(TPI_ENTRY_BIT_, name, entry)
#define TPI_ENTRY_BIT_(name, tier, function) | 1 << tier
#define TPI_ENTRY_SUM(name, n, entry) TPI_ENTRY(TPI_ENTRY_SUM_, name, entry)
#define TPI_ENTRY_SUM_(name, tier, function) +(1 << tier)

#define TPI_KERNEL(name, scalar, ...)                                                    \
    typedef TPI_POINTER_TO(scalar) tp_kernel_type_##name;                                \
    TPI_EACH(TPI_ENTRY_CHECK, __VA_ARGS__)                                               \
    TPI_STATIC_ASSERT((1 TPI_EACH(TPI_ENTRY_BIT, __VA_ARGS__)) ==                        \
                          (1 TPI_EACH(TPI_ENTRY_SUM, __VA_ARGS__)),                      \
                      "TP_KERNEL(" #name "): a tier is given twice");                    \
    static const tp_kernel_entry_ tp_kernel_entries_##name[] = {                         \
        {TP_TIER_SCALAR, (tp_function_)(scalar)}, TPI_EACH(TPI_ENTRY_ROW, __VA_ARGS__)}; \
    static tp_function_ tp_kernel_cache_##name __attribute__((unused));                  \
    static uint32_t tp_kernel_noted_##name __attribute__((unused));                      \
    static const tp_kernel_ tp_kernel_##name __attribute__((unused)) = {                 \
        1 TPI_EACH(TPI_ENTRY_BIT, __VA_ARGS__),                                          \
        sizeof tp_kernel_entries_##name / sizeof(tp_kernel_entry_), tp_kernel_entries_##name}

/* Puts the name in front of the entries again, where TPI_EACH wants its context. */
#define TPI_KERNEL_OF(name, ...) \
    TPI_KERNEL(name, TPI_FIRST(__VA_ARGS__), name TPI_EACH(TPI_AFTER_COMMA, __VA_ARGS__))
#define TPI_AFTER_COMMA(context, n, item) , item

#define TPI_CALL_PTR(...) TPI_CALL_PTR_(__VA_ARGS__)
#define TPI_CALL_PTR_(function, arguments, ...) __extension__(function) arguments
#define TPI_CALL(...) TPI_CALL_(__VA_ARGS__)
#define TPI_CALL_(name, arguments, ...)                                                            \
    __extension__((tp_kernel_type_##name)tp_resolved_(&tp_kernel_##name, &tp_kernel_cache_##name)) \
        arguments

/* The entry macro for each name that TP_AUTOVERSION takes. */
#define TPI_TIER_sse2 TP_SSE2
#define TPI_TIER_ssse3 TP_SSSE3
#define TPI_TIER_sse4 TP_SSE4
#define TPI_TIER_avx TP_AVX
#define TPI_TIER_avx2 TP_AVX2
#define TPI_TIER_avx512 TP_AVX512
#define TPI_TIER_avx512icl TP_AVX512ICL
#define TPI_TIER_neon TP_NEON
#define TPI_TIER_dotprod TP_DOTPROD
#define TPI_TIER_i8mm TP_I8MM
#define TPI_TIER_sve TP_SVE
#define TPI_TIER_sve2 TP_SVE2
#if TPI_CAN_TARGET_RVV
#define TPI_TIER_rvv TP_RVV
#else
#define TPI_TIER_rvv(function) (TPI_ELSEWHERE, TP_TIER_RVV, function)
#endif

/* A signature is a tuple (result, name, parameters, arguments). */
#define TPI_VERSION(signature, n, tier)                                             \
    TPI_VERSION_(tier, TPI_APPLY(TPI_FIRST, TPI_VERSION_TUPLE(TPI_TIER_##tier(~))), \
                 TPI_UNWRAP signature)
#define TPI_VERSION_TUPLE(tuple) TPI_UNWRAP tuple
#define TPI_VERSION_(...) TPI_VERSION__(__VA_ARGS__)
#define TPI_VERSION__(tier, architecture, result, name, parameters, arguments)                     \
    architecture(TPI_DEFINE_VERSION, TPI_NOTHING)(TP_TARGET(tier), tier, result, name, parameters, \
                                                  arguments)
#define TPI_DEFINE_VERSION(target, tier, result, name, parameters, arguments) \
    __extension__ target static result tp_version_##name##_##tier parameters  \
    {                                                                         \
        return tp_body_##name arguments;                                      \
    }
#define TPI_VERSION_ENTRY(name, n, tier) , TPI_TIER_##tier(tp_version_##name##_##tier)

#endif
