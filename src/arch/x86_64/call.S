/* The checked call and the signature probe on x86-64, for the System V ABI and for Windows'. */
#include "arch/assembly.inc"
#include "arch/call.h"
#include "arch/host.h"
#include "arch/x86_64/trap_flag.h"

#include <cet.h>

#define CALLS(field) tpi_calls + TPI_CALLS_##field(%rip)

#define MXCSR_CONTROL_BITS 0xffc0
/* C3, C2 and C0 of the x87 status word, and what FXAM sets them to for an empty register. */
#define X87_CLASS_BITS 0x4500
#define X87_CLASS_EMPTY 0x4100

/* The registers that a function must preserve. Windows adds the second and third lists. */
#define SAVED rbx, rbp, r12, r13, r14, r15
#define WINDOWS_SAVED rdi, rsi
#define WINDOWS_SAVED_XMM 6, 7, 8, 9, 10, 11, 12, 13, 14, 15

    .section .rodata
    .p2align 4
sentinels:
    .set word, 0
    .rept TPI_SAVED_WORDS
    .quad TPI_SENTINEL + word
    .set word, word + 1
    .endr
two_canaries:
    .quad TPI_SENTINEL, TPI_SENTINEL
    .text

/* Applies one macro to each callee-saved integer register and another to each vector one, with
 * `offset` at the register's place in `sentinels`. */
.macro each_saved windows, on_integer, on_vector
    .set offset, 0
    .irp register, SAVED
    \on_integer %\register
    .set offset, offset + 8
    .endr
    .if \windows
    .irp register, WINDOWS_SAVED
    \on_integer %\register
    .set offset, offset + 8
    .endr
    .irp k, WINDOWS_SAVED_XMM
    \on_vector %xmm\k
    .set offset, offset + 16
    .endr
    .endif
.endm

/* The caller's own values wait in the frame, from CALLERS_REGISTERS up. */
.macro save_integer register
    mov \register, CALLERS_REGISTERS + offset(%rsp)
    .cfi_rel_offset \register, CALLERS_REGISTERS + offset
.endm
.macro save_vector register
    movups \register, CALLERS_REGISTERS + offset(%rsp)
.endm
.macro restore_integer register
    mov CALLERS_REGISTERS + offset(%rsp), \register
    .cfi_restore \register
.endm
.macro restore_vector register
    movups CALLERS_REGISTERS + offset(%rsp), \register
.endm

.macro set_integer register
    mov sentinels + offset(%rip), \register
.endm
.macro set_vector register
    movaps sentinels + offset(%rip), \register
.endm

/* A difference jumps to 8, or clears bits of xmm1. */
.macro check_integer register
    cmp sentinels + offset(%rip), \register
    jne 8f
.endm
.macro check_vector register
    movdqa \register, %xmm2
    pcmpeqd sentinels + offset(%rip), %xmm2
    pand %xmm2, %xmm1
.endm

.macro note_integer register
    mov \register, offset + CALLS(SAVED)
.endm
.macro note_vector register
    movups \register, offset + CALLS(SAVED)
.endm

/* Makes the latest pending call the active one, and leaves its junk in rbx. */
.macro take_pending_call
    mov CALLS(DEPTH), %r10
    dec %r10
    mov %r10, CALLS(DEPTH)
    shl $TPI_PENDING_SHIFT, %r10
    lea CALLS(PENDING), %rbx
    add %rbx, %r10
    mov %r10, CALLS(ACTIVE)
    mov TPI_PENDING_FUNCTION(%r10), %r11
    mov %r11, CALLS(TARGET)
    mov TPI_PENDING_JUNK(%r10), %rbx
    mov %rsp, CALLS(STACK_BEFORE)
    stmxcsr CALLS(MODES_BEFORE)
    fnstcw 4 + CALLS(MODES_BEFORE)
.endm

/* Copies the stack arguments, and puts the canaries above them. */
.macro copy_stack_arguments
    mov TPI_JUNK_STACK_WORDS(%rbx), %r12
    movaps two_canaries(%rip), %xmm8
    .set offset, 0
    .rept TPI_STACK_CANARIES / 2
    movups %xmm8, offset(%rsp, %r12, 8)
    .set offset, offset + 16
    .endr
    shl $3, %r12
    jz 2f
1:  mov CALLERS_ARGUMENTS - 8(%rsp, %r12), %r10
    and TPI_JUNK_STACK - 16(%rbx, %r12, 2), %r10
    or TPI_JUNK_STACK - 8(%rbx, %r12, 2), %r10
    mov %r10, -8(%rsp, %r12)
    sub $8, %r12
    jnz 1b
2:
.endm

/* Copies xmm8 to the rest of each vector register. */
.macro write_upper_junk
    testb $TPI_HAS_AVX, CALLS(FEATURES)
    jz 5f
    .irp k, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    vinsertf128 $1, %xmm8, %ymm\k, %ymm\k
    .endr
    testb $TPI_HAS_AVX512, CALLS(FEATURES)
    jz 5f
    .irp k, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    vinsertf64x4 $1, %ymm8, %zmm\k, %zmm\k
    .endr
    .irp k, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
    vmovdqa64 %zmm8, %zmm\k
    .endr
5:
.endm

/* Fills every place that a function may not rely on. */
.macro write_junk
    movaps TPI_JUNK_SCRATCH(%rbx), %xmm8
    mov TPI_JUNK_SCRATCH(%rbx), %r10
    testb $TPI_HAS_AVX, CALLS(FEATURES)
    jz 3f
    vzeroupper
    testb $TPI_HAS_AVX512, CALLS(FEATURES)
    jz 3f
    /* A 128-bit write leaves the CPU in its clean state. */
    .irp k, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
    vmovdqa64 %xmm8, %xmm\k
    .endr
    kmovq %r10, %k0
    .irp k, 1, 2, 3, 4, 5, 6, 7
    kmovq %k0, %k\k
    .endr
3:
    .irp k, 0, 1, 2, 3, 4, 5, 6, 7
    andps TPI_JUNK_VECTOR_KEEP + 16 * \k(%rbx), %xmm\k
    orps TPI_JUNK_VECTOR_FILL + 16 * \k(%rbx), %xmm\k
    .endr
    .irp k, 9, 10, 11, 12, 13, 14, 15
    movaps %xmm8, %xmm\k
    .endr
    sub $TPI_STACK_JUNK, %rsp
    .cfi_adjust_cfa_offset TPI_STACK_JUNK
    .set offset, 0
    .rept TPI_STACK_JUNK / 16
    movaps %xmm8, offset(%rsp)
    .set offset, offset + 16
    .endr
    add $TPI_STACK_JUNK, %rsp
    .cfi_adjust_cfa_offset -TPI_STACK_JUNK
    cmpb $0, CALLS(UPPER_JUNK)
    je 6f
    write_upper_junk
6:
    .set offset, TPI_JUNK_INTEGER
    .irp register, rdi, rsi, rdx, rcx, r8, r9
    and offset(%rbx), %\register
    or offset + 8(%rbx), %\register
    .set offset, offset + 16
    .endr
    mov %r10, %r11
    mov %r10, %rax
.endm

/* Notes all but the callee-saved registers and the canaries, and restores the stack pointer. Leaves
 * the result in r11 and xmm0, and in r8 something other than 0 if anything is wrong. */
.macro note_machine_state
    mov %rax, %r11
    mov %rsp, %r8
    mov %rsp, CALLS(STACK_AFTER)
    mov CALLS(STACK_BEFORE), %rsp
    xor %rsp, %r8

    stmxcsr CALLS(MODES_AFTER)
    fnstcw 4 + CALLS(MODES_AFTER)
    mov CALLS(MODES_AFTER), %ecx
    xor CALLS(MODES_BEFORE), %ecx
    and $MXCSR_CONTROL_BITS, %ecx
    or %rcx, %r8
    movzwl 4 + CALLS(MODES_AFTER), %ecx
    xor 4 + CALLS(MODES_BEFORE), %cx
    or %rcx, %r8

    fxam
    fnstsw %ax
    and $X87_CLASS_BITS, %eax
    xor $X87_CLASS_EMPTY, %eax
    setnz CALLS(X87_IN_USE)
    or %rax, %r8

    /* A string instruction shows the direction flag by the way it steps, sooner than PUSHF does. */
    mov %rsi, %rdx
    lea sentinels(%rip), %rsi
    lea 1(%rsi), %rcx
    lodsb
    sub %rsi, %rcx
    setnz CALLS(DIRECTION_SET)
    or %rcx, %r8
    mov %rdx, %rsi

    testb $TPI_HAS_AVX, CALLS(FEATURES)
    jz 4f
    .irp k, 0, 3, 4, 5, 6, 7, 8
    vorps %ymm\k, %ymm1, %ymm1
    .endr
    .irp k, 9, 10, 11, 12, 13, 14, 15
    vorps %ymm\k, %ymm2, %ymm2
    .endr
    vorps %ymm2, %ymm1, %ymm1
    vextractf128 $1, %ymm1, %xmm1
    vptest %xmm1, %xmm1
    setnz %cl
    /* Upper halves that were given junk say nothing of the function. */
    cmp CALLS(UPPER_JUNK), %cl
    seta %cl
    mov %cl, CALLS(DIRTY_UPPER)
    or %rcx, %r8
    vzeroupper
4:
.endm

/* From the stack pointer up, the frame holds the copied arguments and the canaries, the caller's
 * registers, and `pad` unused bytes. With the return address, its size keeps the stack aligned to
 * 16 bytes. */
#define LEAST_FRAME (8 * (TPI_STACK_ARGUMENTS + TPI_STACK_CANARIES + TPI_SAVED_WORDS) + 8)

.macro padded_trampoline name, windows, pad
    .set CALLERS_REGISTERS, 8 * (TPI_STACK_ARGUMENTS + TPI_STACK_CANARIES)
    .set FRAME, LEAST_FRAME + \pad
    .set CALLERS_ARGUMENTS, FRAME + 8

begin_function \name
    sub $FRAME, %rsp
    .cfi_adjust_cfa_offset FRAME
    each_saved \windows, save_integer, save_vector
    take_pending_call
    copy_stack_arguments
    write_junk
    .if !\windows
    /* For a variadic function, al is at least the number of vector arguments, and at most 8. */
    mov $TPI_VECTOR_ARGUMENTS, %al
    .endif
    each_saved \windows, set_integer, set_vector
    call *CALLS(TARGET)

    note_machine_state
    or CALLS(ALWAYS_INSPECTS), %r8b
    test %r8, %r8
    jnz 8f
    mov CALLS(ACTIVE), %rcx
    mov TPI_PENDING_JUNK(%rcx), %rcx
    mov TPI_JUNK_STACK_WORDS(%rcx), %rcx
    pcmpeqd %xmm1, %xmm1
    .set offset, 0
    .rept TPI_STACK_CANARIES / 2
    movdqu offset(%rsp, %rcx, 8), %xmm2
    pcmpeqd two_canaries(%rip), %xmm2
    pand %xmm2, %xmm1
    .set offset, offset + 16
    .endr
    each_saved \windows, check_integer, check_vector
    pmovmskb %xmm1, %ecx
    cmp $0xffff, %ecx
    jne 8f

7:  movq $0, CALLS(ACTIVE)
    mov %r11, %rax
    .cfi_remember_state
    each_saved \windows, restore_integer, restore_vector
    add $FRAME, %rsp
    .cfi_adjust_cfa_offset -FRAME
    ret
    .cfi_restore_state

    /* Something may be wrong. C works out what. */
8:  each_saved \windows, note_integer, note_vector
    cld
    mov %r11, %rbx
    movq %xmm0, %rbp
    sub $TPI_STACK_KEPT, %rsp
    .cfi_adjust_cfa_offset TPI_STACK_KEPT
    call *CALLS(ON_DAMAGE)
    add $TPI_STACK_KEPT, %rsp
    .cfi_adjust_cfa_offset -TPI_STACK_KEPT
    mov %rbx, %r11
    movq %rbp, %xmm0
    jmp 7b
end_function \name
.endm

/* Picks the frame that gives the stack its offset. Each has a fixed size, so that an exception can
 * unwind through it though every register that might have held the size holds a sentinel. */
.macro trampoline name, windows
begin_function \name
    _CET_ENDBR
    lea -LEAST_FRAME(%rsp), %r10
    sub CALLS(STACK_OFFSET), %r10b
    and $48, %r10d
    .irp pad, 16, 32, 48
    cmp $\pad, %r10d
    je \name\()_\pad
    .endr
    jmp \name\()_0
end_function \name
    .irp pad, 0, 16, 32, 48
    padded_trampoline \name\()_\pad, \windows, \pad
    .endr
.endm

trampoline tpi_system_v_trampoline, 0
trampoline tpi_windows_trampoline, 1

/* Sets the trap flag, and goes on to tpi_stepped_function with its own arguments. */
begin_function tpi_stepping_entry
    _CET_ENDBR
    pushfq
    .cfi_adjust_cfa_offset 8
    orl $TPI_EFLAGS_TRAP, (%rsp)
    popfq
    .cfi_adjust_cfa_offset -8
    jmp *tpi_stepped_function(%rip)
end_function tpi_stepping_entry

begin_function tp_mark_registers_, default
    _CET_ENDBR
    movabs $TPI_UNUSED_MARK, %rax
    .irp register, rdi, rsi, rdx, rcx, r8, r9
    mov %rax, %\register
    .endr
    .irp k, 0, 1, 2, 3, 4, 5, 6, 7
    movq %rax, %xmm\k
    .endr
    ret
end_function tp_mark_registers_

/* The frame holds a tpi_arguments, then the caller's registers. The caller may follow either
 * convention, so the probe preserves Windows' registers, which include the others. */
    .set CALLERS_REGISTERS, TPI_ARGUMENTS_STACK + 8 * TPI_STACK_ARGUMENTS
    .set FRAME, CALLERS_REGISTERS + 8 * TPI_SAVED_WORDS + 8

begin_function tpi_probe_entry
    _CET_ENDBR
    sub $FRAME, %rsp
    .cfi_adjust_cfa_offset FRAME
    each_saved 1, save_integer, save_vector
    .irp k, 0, 1, 2, 3, 4, 5, 6, 7
    movq %xmm\k, TPI_ARGUMENTS_VECTOR + 8 * \k(%rsp)
    .endr
    .set offset, TPI_ARGUMENTS_INTEGER
    .irp register, rdi, rsi, rdx, rcx, r8, r9
    mov %\register, offset(%rsp)
    .set offset, offset + 8
    .endr
    lea FRAME + 8(%rsp), %rsi
    lea TPI_ARGUMENTS_STACK(%rsp), %rdi
    mov $TPI_STACK_ARGUMENTS, %ecx
    rep movsq
    mov %rsp, %rdi
    call *CALLS(ON_PROBE)
    each_saved 1, restore_integer, restore_vector
    add $FRAME, %rsp
    .cfi_adjust_cfa_offset -FRAME
    ret
end_function tpi_probe_entry
