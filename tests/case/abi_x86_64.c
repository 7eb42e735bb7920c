/* Kernels that break a calling convention of x86-64, one for each check, and some that keep to it.
 * calls.sh says which must fail and how. This file is both C and C++. */
#include <tierparity/criterion.h>

#define WINDOWS __attribute__((ms_abi))

#ifdef __cplusplus
#define EXTERN extern "C"
#else
#define EXTERN extern
#endif

#define ASSEMBLE(name, text) \
    __asm__(".pushsection .text; .globl " #name "; " #name ": " text "; ret; .popsection")

/* By Windows' rules, a is in ecx, b in xmm1, c in r8b, d in r9, and e and f are on the stack. */
typedef uint64_t WINDOWS mixed(uint32_t a, float b, uint8_t c, uint64_t d, uint32_t e, float f);

WINDOWS static uint64_t mixed_c(uint32_t a, float b, uint8_t c, uint64_t d, uint32_t e, float f)
{
    (void)b;
    (void)f;
    return d + a + c + e;
}

/* `text` runs with the right result in rax. */
#define MIXED(suite, name, text)                                                             \
    ASSEMBLE(name##_sse2, "mov %ecx, %eax; add %r9, %rax; movzbl %r8b, %r9d; add %r9, %rax;" \
                          "mov 40(%rsp), %r9d; add %r9, %rax;" text);                        \
    EXTERN mixed name##_sse2;                                                                \
    TP_KERNEL(name, mixed_c, TP_SSE2(name##_sse2));                                          \
    ParityTest(suite, name, .tiers = "sse2")                                                 \
    {                                                                                        \
        TP_VALUE(uint32_t, x);                                                               \
        TP_RESULT(TP_CALL(name, x, 2.0F, 3, x, x, 6.0F));                                    \
    }                                                                                        \
    struct swallow_semicolon

MIXED(correct, uses_scratch,
      "xor %ecx, %ecx; xor %edx, %edx; xor %r8d, %r8d; xor %r10d, %r10d; xor %r11d, %r11d;"
      "pxor %xmm0, %xmm0; pxor %xmm4, %xmm4; pxor %xmm5, %xmm5");
MIXED(correct, saves_in_shadow_space,
      "movups %xmm6, 8(%rsp); mov %rsi, 24(%rsp); mov %rdi, 32(%rsp);"
      "pxor %xmm6, %xmm6; xor %esi, %esi; xor %edi, %edi;"
      "movups 8(%rsp), %xmm6; mov 24(%rsp), %rsi; mov 32(%rsp), %rdi");
MIXED(correct, writes_own_arguments, "mov %rax, 40(%rsp); mov %rax, 48(%rsp)");

#define CLOBBERS(saved) MIXED(broken, clobbers_##saved, "xor %" #saved ", %" #saved)
#define CLOBBERS_XMM(k) MIXED(broken, clobbers_xmm##k, "pxor %xmm" #k ", %xmm" #k)
CLOBBERS(rbx);
CLOBBERS(rbp);
CLOBBERS(rdi);
CLOBBERS(rsi);
CLOBBERS(r12);
CLOBBERS(r13);
CLOBBERS(r14);
CLOBBERS(r15);
CLOBBERS_XMM(6);
CLOBBERS_XMM(7);
CLOBBERS_XMM(8);
CLOBBERS_XMM(9);
CLOBBERS_XMM(10);
CLOBBERS_XMM(11);
CLOBBERS_XMM(12);
CLOBBERS_XMM(13);
CLOBBERS_XMM(14);
CLOBBERS_XMM(15);
MIXED(broken, saves_half, "movq %xmm9, %xmm9");
MIXED(broken, writes_callers_stack, "mov %rax, 56(%rsp)");
MIXED(broken, moves_stack_pointer, "pop %rcx; push %rcx; push %rcx");
MIXED(broken, sets_direction, "std");
MIXED(broken, sets_rounding, "stmxcsr 8(%rsp); xorl $0x2000, 8(%rsp); ldmxcsr 8(%rsp)");

#define READS(name, load) MIXED(junk, name, load "; add %r9, %rax")
READS(above_register, "mov %rcx, %r9; shr $32, %r9");
READS(above_byte, "mov %r8, %r9; shr $32, %r9");
READS(above_float, "movq %xmm1, %r9; shr $32, %r9");
READS(above_stack_integer, "mov 44(%rsp), %r9d");
READS(above_stack_float, "mov 52(%rsp), %r9d");
READS(in_shadow_space, "mov 32(%rsp), %r9");
READS(in_integer_beside_float, "mov %rdx, %r9");
READS(in_vector_beside_integer, "movq %xmm0, %r9");
READS(in_xmm5, "movq %xmm5, %r9");
READS(in_r10, "mov %r10, %r9");

/* With no argument to show the convention, the function still owns the shadow space. */
WINDOWS static int nothing_c(void)
{
    return 7;
}

#define NOTHING(suite, name, text)                    \
    ASSEMBLE(name##_sse2, "mov $7, %eax;" text);      \
    EXTERN WINDOWS int name##_sse2(void);             \
    TP_KERNEL(name, nothing_c, TP_SSE2(name##_sse2)); \
    ParityTest(suite, name, .tiers = "sse2")          \
    {                                                 \
        TP_VALUE(uint8_t, x);                         \
        TP_RESULT(TP_CALL(name) + x);                 \
    }                                                 \
    struct swallow_semicolon

NOTHING(correct, no_arguments, "mov %rax, 8(%rsp); mov %rax, 32(%rsp)");
NOTHING(broken, no_arguments_clobbers, "xor %esi, %esi");
NOTHING(broken, writes_above_shadow_space, "mov %rax, 40(%rsp)");

WINDOWS static double variadic(int count, ...)
{
    __builtin_ms_va_list arguments;
    __builtin_ms_va_start(arguments, count);
    double total = 0;
    /* NOLINTBEGIN(clang-analyzer-valist.Uninitialized): it does not know this va_start. */
    while (count-- > 0) {
        total += __builtin_va_arg(arguments, double);
        total += __builtin_va_arg(arguments, int);
    }
    /* NOLINTEND(clang-analyzer-valist.Uninitialized) */
    __builtin_ms_va_end(arguments);
    return total;
}

__attribute__((sysv_abi)) static double system_v(double x)
{
    return x + 1;
}

ParityTest(correct, other_signatures, .tiers = "scalar")
{
    TP_VALUE(int, x, .min = -1000, .max = 1000);
    const double total = TP_CALL_PTR(variadic, 3, 0.5, x, 0.25, 0, TP_CALL_PTR(system_v, x), x);
    cr_assert_eq(total, 3 * x + 1.75);
}

/* In C, a call stays checked when an argument converts to a pair of words. Here, by the System V
 * ABI, x is in rdi and rsi, y in edx, z in xmm0 and xmm1, and w in xmm2. */
#ifndef __cplusplus
__extension__ typedef uint64_t pairs(__int128 x, uint32_t y, double _Complex z, float _Complex w);

__extension__ static uint64_t pairs_c(__int128 x, uint32_t y, double _Complex z, float _Complex w)
{
    (void)z;
    (void)w;
    return (uint64_t)(x >> 64) + y;
}

#define PAIRS(suite, name, text)                                   \
    ASSEMBLE(name##_sse2, "mov %edx, %eax; add %rsi, %rax;" text); \
    pairs name##_sse2;                                             \
    TP_KERNEL(name, pairs_c, TP_SSE2(name##_sse2));                \
    ParityTest(suite, name, .tiers = "sse2")                       \
    {                                                              \
        TP_VALUE(int32_t, x);                                      \
        TP_RESULT(TP_CALL(name, x, x, 1.5, 2.5F));                 \
    }                                                              \
    struct swallow_semicolon

PAIRS(correct, reads_imaginary_parts,
      "movq %xmm1, %r9; add %r9, %rax; movq %xmm2, %r9; shr $32, %r9; add %r9, %rax");
PAIRS(pairs, clobbers, "xor %ebx, %ebx");
PAIRS(pairs, reads_above_integer, "shr $32, %rdx; add %rdx, %rax");
PAIRS(pairs, reads_next_integer, "add %r8, %rax");
PAIRS(pairs, reads_next_vector, "movq %xmm3, %r9; add %r9, %rax");
#endif
