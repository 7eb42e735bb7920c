/* The arguments with which a call's signature is probed. Nothing here is interface. */
#ifndef TIERPARITY_INTERNAL_PROBE_H
#define TIERPARITY_INTERNAL_PROBE_H

/* The probe's constants are meant to be cut short, which compilers otherwise warn of. */
#pragma GCC system_header
#ifdef __clang__
#define TPI_QUIET_BEGIN \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wconversion\"")
#else
#define TPI_QUIET_BEGIN                                                             \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Woverflow\"") \
        _Pragma("GCC diagnostic ignored \"-Wconversion\"")                          \
            _Pragma("GCC diagnostic ignored \"-Wsign-conversion\"")                 \
                _Pragma("GCC diagnostic ignored \"-Wfloat-conversion\"")            \
                    _Pragma("GCC diagnostic ignored \"-Wdouble-promotion\"")
#endif
#define TPI_QUIET_END _Pragma("GCC diagnostic pop")

/* C cannot see a parameter's type, and an argument's type is no guide to it. So a call site calls a
 * probe twice through the function's own type, and the harness sees what conversion has made of
 * each constant, and where it arrives:
 *
 * - The plain probe passes TPI_MAGIC(n) for argument n, counted from the last. It uses the same
 *   places as the real call.
 * - The negated probe passes -TPI_MAGIC(n) + TPI_IMAGINARY_MAGIC(n) * i. Its sign shows the upper
 *   word of an __int128, and its imaginary part reaches only a complex parameter.
 *
 * No two constants are alike, whether cut to 8 bits or rounded to a float. */
#define TPI_MAGIC(n) (0x40a5b0005a3c2101 + (int64_t)(n)*0x100000000000002)
#define TPI_IMAGINARY_MAGIC(n) TPI_MAGIC((n) + 32)

/* The constant for an argument that is a real. It is exact in a float, so that the compiler can
 * fold conversions. It may go to an integer parameter, whose range it must not leave: so it is
 * below 1, and only the plain probe scales it up, to between 64 and 128. */
#define TPI_REAL(magic) ((double)((magic) >> 44) / 0x100000)
#define TPI_PLAIN_SCALE 256

#define TPI_IF __builtin_choose_expr

/* The classes of __builtin_classify_type. Those from 1 to 4 are all kinds of integer. */
#define TPI_POINTER_CLASS 5
#define TPI_REAL_CLASS 8
#define TPI_IS_INTEGER_CLASS(class) ((class) - 1U < 4)

/* Bits 1 to 5 and 8 of the mask are the classes of integers, pointers and reals. */
#define TPI_IS_CHECKABLE(x) \
    (0x13e >> (__builtin_classify_type(x) & 31) & (sizeof(TPI_VALUE_TYPE(x)) <= sizeof(uint64_t)))
#define TPI_AND_CHECKABLE(context, n, x) &&TPI_IS_CHECKABLE(x)
#define TPI_UNLESS_VOID(x) TPI_IF(__builtin_types_compatible_p(__typeof__(x), void), 0, x)

/* Only an integer constant 0, cast to void *, gives ?: the type of its other operand. */
#define TPI_IS_ZERO(x, class)                                                                     \
    __builtin_types_compatible_p(                                                                 \
        __typeof__(1 ? (void *)(uintptr_t)TPI_IF(TPI_IS_INTEGER_CLASS(class), x, 1) : (char *)1), \
        char *)

/* Names an argument's type and class once, so that both probes can do without its text. */
#define TPI_DESCRIBE_ARGUMENT(id, n, x)                             \
    typedef TPI_VALUE_TYPE(x) id##_type##n;                         \
    enum {                                                          \
        id##_class##n = __builtin_classify_type((id##_type##n){0}), \
        id##_zero##n = TPI_IS_ZERO(x, id##_class##n)                \
    };

/* A constant 0 may be a null pointer, so it stays. The last choice only has to compile: a call with
 * such an argument is not probed. */
#define TPI_PROBE_ARGUMENT(id, n, integer, real, address)                                      \
    , TPI_IF(id##_zero##n, 0,                                                                  \
             TPI_IF(TPI_IS_INTEGER_CLASS(id##_class##n), integer,                              \
                    TPI_IF(id##_class##n == TPI_REAL_CLASS, real,                              \
                           TPI_IF(id##_class##n == TPI_POINTER_CLASS,                          \
                                  (__typeof__(TPI_IF(id##_class##n == TPI_POINTER_CLASS,       \
                                                     (id##_type##n){0}, (void *)0)))(address), \
                                  (id##_type##n){0}))))
#define TPI_PLAIN_ARGUMENT(id, n, x) \
    TPI_PROBE_ARGUMENT(id, n, TPI_MAGIC(n), TPI_PLAIN_SCALE *TPI_REAL(TPI_MAGIC(n)), TPI_MAGIC(n))
#define TPI_NEGATED_ARGUMENT(id, n, x)                                                   \
    TPI_PROBE_ARGUMENT(id, n, TPI_IMAGINARY_MAGIC(n) * 1i - TPI_MAGIC(n),                \
                       TPI_REAL(TPI_IMAGINARY_MAGIC(n)) * 1.0i - TPI_REAL(TPI_MAGIC(n)), \
                       -TPI_MAGIC(n))

#define TPI_CALL_PROBE(probe, argument, id, ...) \
    (void)(probe)(TPI_APPLY(TPI_REST, ~TPI_EACH_OF_REST(argument, id, __VA_ARGS__)))

/* Whether a function pointer has Windows' calling convention. For clang, which cannot be asked, it
 * does if adding the attribute leaves the type as it is. */
#if !defined __x86_64__
#define TPI_IS_MS_ABI(pointer) false
#elif defined __clang__
#define TPI_IS_MS_ABI(pointer)                            \
    __builtin_types_compatible_p(__typeof__(&*(pointer)), \
                                 __typeof__(&*(pointer)) __attribute__((ms_abi)))
#else
#define TPI_IS_MS_ABI(pointer) __builtin_has_attribute(__typeof__(*(pointer)), ms_abi)
#endif

#endif
