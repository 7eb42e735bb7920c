/* What TP_CALL and its relatives expand to in a test build. Nothing here is interface. */
#ifndef TIERPARITY_INTERNAL_HOOKS_H
#define TIERPARITY_INTERNAL_HOOKS_H

#include "kernel.h"
#include "probe.h"
#include "unique.h"

#ifdef __cplusplus
#include <utility>
#endif

/* A call's place in the source, and what the harness has learnt of its signature. */
typedef struct tp_call_site_ {
    const char *name;
    unsigned arguments;
    bool by_pointer;
    bool is_ms_abi;
    const void *signature;
} tp_call_site_;

TP_API tp_tier tp_overridden_tier_(void);
TP_API uint32_t tp_override_enter_(tp_tier tier);
TP_API void tp_override_leave_(const uint32_t *saved);

/* `noted` starts as 0, and is the harness's own word for this kernel. */
TP_API tp_function_ tp_overridden_entry_(const tp_kernel_ *kernel, uint32_t *noted);

/* Null, or a function to call twice as probe.h describes, so that the signature is learnt. */
TP_API tp_function_ tp_probe_(tp_call_site_ *site);

/* Puts a mark in every argument register. One that still has it in the next call is unused. */
TP_API void tp_mark_registers_(void);

/* What to call in place of `function`: itself, or a trampoline that checks it. */
TP_API tp_function_ tp_checked_(tp_call_site_ *site, tp_function_ function);

#undef tp_current_tier
#define tp_current_tier() tp_overridden_tier_()

#define TP_MAX_TIER(tier)                                                            \
    const uint32_t TPI_UNIQUE __attribute__((cleanup(tp_override_leave_), unused)) = \
        tp_override_enter_(tier)

#ifdef __cplusplus

template <class Type> constexpr bool tp_is_checkable_()
{
    if constexpr (std::is_arithmetic_v<Type> || std::is_pointer_v<Type>)
        return sizeof(Type) <= sizeof(uint64_t);
    else
        return std::is_void_v<Type>;
}

template <class Type, int64_t magic> __attribute__((always_inline)) inline Type tp_magic_()
{
    if constexpr (std::is_pointer_v<Type>) {
        return reinterpret_cast<Type>(magic);
    } else {
        constexpr Type converted = static_cast<Type>(magic);
        return converted;
    }
}

template <class Pointer, class... Parameters, size_t... Indices>
void tp_call_probe_(Pointer probe, std::index_sequence<Indices...>)
{
    tp_mark_registers_();
    probe(tp_magic_<Parameters, TPI_MAGIC(Indices + 1)>()...);
    probe(tp_magic_<Parameters, -TPI_MAGIC(Indices + 1)>()...);
}

/* The result takes the function's own parameters, so arguments convert as in a plain call. */
template <bool is_ms_abi, class Result, class... Parameters, class Pointer>
auto tp_typed_caller_(const char *name, bool by_pointer, Pointer function)
{
    return [=](Parameters... arguments) -> Result {
        static thread_local tp_call_site_ site;
        site = {name, sizeof...(Parameters), by_pointer, is_ms_abi, site.signature};
        if constexpr ((tp_is_checkable_<Result>() && ... && tp_is_checkable_<Parameters>())) {
            if (const tp_function_ probe = tp_probe_(&site))
                tp_call_probe_<Pointer, Parameters...>(reinterpret_cast<Pointer>(probe),
                                                       std::index_sequence_for<Parameters...>());
        }
        const tp_function_ target = tp_checked_(&site, reinterpret_cast<tp_function_>(function));
        return reinterpret_cast<Pointer>(target)(std::forward<Parameters>(arguments)...);
    };
}

template <class Result, class... Parameters, bool never_throws>
auto tp_caller_(const char *name, bool by_pointer,
                Result (*function)(Parameters...) noexcept(never_throws))
{
    return tp_typed_caller_<false, Result, Parameters...>(name, by_pointer, function);
}

#ifdef __x86_64__
template <class Result, class... Parameters, bool never_throws>
auto tp_caller_(const char *name, bool by_pointer,
                Result(__attribute__((ms_abi)) * function)(Parameters...) noexcept(never_throws))
{
    return tp_typed_caller_<true, Result, Parameters...>(name, by_pointer, function);
}
#endif

template <class Function> Function tp_caller_(const char *name, bool by_pointer, Function variadic)
{
    tp_call_site_ site = {name, 0, by_pointer, false, nullptr};
    return reinterpret_cast<Function>(tp_checked_(&site, reinterpret_cast<tp_function_>(variadic)));
}

#define TPI_CHECKED_CALL(function, text, by_pointer, arguments, ...) \
    __extension__ tp_caller_(text, by_pointer, +(function)) arguments

#else

#define TPI_CHECKED_CALL(...) TPI_CHECKED_CALL_(TPI_UNIQUE, TPI_UNIQUE, TPI_UNIQUE, __VA_ARGS__)
#define TPI_CHECKED_CALL_(site, target, probe, function, text, by_pointer, arguments, ...)         \
    __extension__({                                                                                \
        static tp_call_site_ site = {text, TPI_COUNT_REST(__VA_ARGS__), by_pointer, false, 0};     \
        const __auto_type target = (function);                                                     \
        TPI_QUIET_BEGIN                                                                            \
        if (TPI_IS_CHECKABLE(TPI_UNLESS_VOID(target arguments))                                    \
                TPI_EACH_OF_REST(TPI_AND_CHECKABLE, ~, __VA_ARGS__)) {                             \
            const tp_function_ probe = tp_probe_(&site);                                           \
            if (probe) {                                                                           \
                TPI_EACH_OF_REST(TPI_DESCRIBE_ARGUMENT, probe, __VA_ARGS__)                        \
                site.is_ms_abi = TPI_IS_MS_ABI(target);                                            \
                tp_mark_registers_();                                                              \
                TPI_CALL_PROBE((TPI_VALUE_TYPE(target))probe, TPI_PLAIN_ARGUMENT, probe,           \
                               __VA_ARGS__);                                                       \
                TPI_CALL_PROBE((TPI_VALUE_TYPE(target))probe, TPI_NEGATED_ARGUMENT, probe,         \
                               __VA_ARGS__);                                                       \
            }                                                                                      \
        }                                                                                          \
        TPI_QUIET_END((TPI_VALUE_TYPE(target))tp_checked_(&site, (tp_function_)target)) arguments; \
    })

#endif

#undef TPI_CALL_
#define TPI_CALL_(name, arguments, ...)                                                          \
    TPI_CHECKED_CALL(                                                                            \
        (tp_kernel_type_##name)tp_overridden_entry_(&tp_kernel_##name, &tp_kernel_noted_##name), \
        #name, false, arguments, __VA_ARGS__)

#undef TPI_CALL_PTR_
#define TPI_CALL_PTR_(function, arguments, ...) \
    TPI_CHECKED_CALL(function, #function, true, arguments, __VA_ARGS__)

#include "../parity.h"

#endif
