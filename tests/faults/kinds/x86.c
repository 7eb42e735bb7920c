/* Faults of hand-written x86-64 assembly: registers, stack and processor state. */
#include "kinds.h"

#ifdef __x86_64__

typedef void block_function(uint32_t *dst, const uint32_t *a, int n, int, int, int, int step);

/* The kernel adds `step`, which is passed on the stack, to the first `n` of four elements. */
static void add_step(uint32_t *dst, const uint32_t *a, int n, UNUSED int fourth, UNUSED int fifth,
                     UNUSED int sixth, int step)
{
    for (int i = 0; i < 4; i++)
        dst[i] = a[i] + (i < n ? (uint32_t)step : 0);
}

/* `code` runs with the elements in xmm0, `n` in edx and `step` in ecx, before they are added. */
#define ASSEMBLE(symbol, code)                   \
    block_function symbol;                       \
    __asm__(".pushsection .text\n"               \
            ".globl " #symbol "\n" #symbol ":\n" \
            "movdqu (%rsi), %xmm0\n"             \
            "mov 8(%rsp), %ecx\n" code "\n"      \
            "movdqu %xmm0, (%rdi)\n"             \
            "1: sub $1, %edx\n"                  \
            "js 2f\n"                            \
            "add %ecx, (%rdi, %rdx, 4)\n"        \
            "jmp 1b\n"                           \
            "2: ret\n"                           \
            ".popsection")

#define BLOCK_ON(tier, entry, name, good, bad)            \
    ASSEMBLE(name##_good, good);                          \
    ASSEMBLE(name##_bad, bad);                            \
    TP_KERNEL(good_##name, add_step, entry(name##_good)); \
    TP_KERNEL(bad_##name, add_step, entry(name##_bad));   \
    BODY_WITH(name, .tiers = tier)                        \
    {                                                     \
        TP_EACH(int, n, 0, 4);                            \
        TP_VALUE(int, step, .min = 0);                    \
        TP_IN(uint32_t, a, 4);                            \
        TP_OUT(uint32_t, dst, 4);                         \
        CALL(name, dst, a, n, 4, 5, 6, step);             \
    }                                                     \
    struct name
#define BLOCK(name, good, bad) BLOCK_ON("sse2", TP_SSE2, name, good, bad)

/* The twin has `before` and `after` round the same code. */
#define FORGETS(name, before, code, after) BLOCK(name, before ";" code ";" after, code)
#define CLOBBERS(saved) \
    FORGETS(clobbers_##saved, "push %" #saved, "mov %rdi, %" #saved, "pop %" #saved)

CLOBBERS(rbx);
CLOBBERS(rbp);
CLOBBERS(r12);
CLOBBERS(r13);
CLOBBERS(r14);
CLOBBERS(r15);
BLOCK(saves_half, "mov %rbx, %rax; mov %rax, %rbx", "mov %ebx, %eax; mov %eax, %ebx");
BLOCK(pops_swapped, "push %r12; push %r13; pop %r13; pop %r12",
      "push %r12; push %r13; pop %r12; pop %r13");

/* A callee owns its stack arguments and the red zone, but nothing above them. */
BLOCK(spills_upwards, "movq %xmm0, 8(%rsp); movdqu %xmm0, -24(%rsp)", "movdqu %xmm0, 24(%rsp)");
BLOCK(stack_pointer, "pop %rax; push %rax", "pop %rax; push %rax; push %rax");
FORGETS(stack_junk, "movl $0, -64(%rsp)", "add -64(%rsp), %ecx", "");

/* Below the red zone, a signal handler may overwrite anything between two instructions. */
#define SPILL(at) "movdqu %xmm0, " #at "(%rsp); pxor %xmm0, %xmm0; movdqu " #at "(%rsp), %xmm0"
BLOCK(below_red_zone, SPILL(-128), SPILL(-144));
BLOCK(short_frame, "sub $4096, %rsp; mov %ecx, -128(%rsp); mov -128(%rsp), %ecx; add $4096, %rsp",
      "sub $4096, %rsp; mov %ecx, -132(%rsp); mov -132(%rsp), %ecx; add $4096, %rsp");

/* The stack is aligned to 16 bytes, and to no more. Each of these fails at one offset in four. */
#define AT_STACK_OFFSET(offset)      \
    BLOCK(stack_offset_##offset, "", \
          "lea 8 - " #offset "(%rsp), %eax; test $63, %al; jnz 3f; inc %ecx; 3:")
AT_STACK_OFFSET(0);
AT_STACK_OFFSET(16);
AT_STACK_OFFSET(32);
AT_STACK_OFFSET(48);

/* An SSE instruction leaves the upper half of its register as it was. */
#define ADD_UPPER "vextractf128 $1, %ymm1, %xmm1; vpaddd %xmm1, %xmm0, %xmm0; vzeroupper"
BLOCK_ON("avx2", TP_AVX2, junk_in_ymm, "vpxor %xmm1, %xmm1, %xmm1;" ADD_UPPER,
         "pxor %xmm1, %xmm1;" ADD_UPPER);
#define ADD_TOP "vextracti32x4 $3, %zmm20, %xmm1; vpaddd %xmm1, %xmm0, %xmm0; vzeroupper"
BLOCK_ON("avx512", TP_AVX512, junk_in_zmm, "vpxord %xmm20, %xmm20, %xmm20;" ADD_TOP, ADD_TOP);

FORGETS(junk_in_rax, "xor %eax, %eax", "add %eax, %ecx", "");
FORGETS(junk_in_r11, "xor %r11d, %r11d", "add %r11d, %ecx", "");
FORGETS(junk_in_xmm1, "pxor %xmm1, %xmm1", "paddd %xmm1, %xmm0", "");
FORGETS(junk_in_xmm15, "pxor %xmm15, %xmm15", "paddd %xmm15, %xmm0", "");
BLOCK_ON("avx512", TP_AVX512, junk_in_xmm31,
         "vpxord %xmm31, %xmm31, %xmm31; vpaddd %xmm31, %xmm0, %xmm0",
         "vpaddd %xmm31, %xmm0, %xmm0");
BLOCK_ON("avx512", TP_AVX512, junk_in_mask, "kxorw %k3, %k3, %k3; vpaddd %xmm0, %xmm0, %xmm0{%k3}",
         "vpaddd %xmm0, %xmm0, %xmm0{%k3}");
BLOCK(junk_above_register,
      "cmp $4, %edx; jbe 3f; xor %edx, %edx; 3:", "cmp $4, %rdx; jbe 3f; xor %edx, %edx; 3:");
BLOCK(junk_above_stack, "cmpl $0, 8(%rsp); jge 3f; xor %ecx, %ecx; 3:",
      "mov 8(%rsp), %rax; shr $31, %rax; jz 3f; xor %ecx, %ecx; 3:");

FORGETS(no_emms, "", "movd %ecx, %mm0; movd %mm0, %ecx", "emms");
FORGETS(x87_leak, "", "fld1", "fstp %st(0)");
FORGETS(x87_precision, "fnstcw -8(%rsp)", "movw $0x7f, -4(%rsp); fldcw -4(%rsp)", "fldcw -8(%rsp)");
FORGETS(direction_flag, "", "std", "cld");
#define SET_MXCSR(bits) "stmxcsr -4(%rsp); xorl $" #bits ", -4(%rsp); ldmxcsr -4(%rsp)"
FORGETS(mxcsr_rounding, "", SET_MXCSR(0x2000), SET_MXCSR(0x2000));
FORGETS(mxcsr_denormals, "", SET_MXCSR(0x40), SET_MXCSR(0x40));
BLOCK_ON("avx2", TP_AVX2, no_vzeroupper, "vpcmpeqd %ymm3, %ymm3, %ymm3; vzeroupper",
         "vpcmpeqd %ymm3, %ymm3, %ymm3");
BLOCK(aligned_load, "movdqu (%rsi), %xmm0", "movdqa (%rsi), %xmm0");
BLOCK(divides_by_zero, "",
      "mov %edx, %r8d; xor %eax, %eax; xor %edx, %edx; div %ecx; mov %r8d, %edx");

#endif
