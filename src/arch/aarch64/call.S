/* The checked call and the signature probe, for AAPCS64. */
#include "arch/aarch64/protection.inc"
#include "arch/call.h"
#include "arch/host.h"

/* From the stack pointer up, the frame holds the copied arguments and the canaries, then the
 * caller's registers: x19 to x30, and d8 to d15. */
#define LOCALS (8 * (TPI_STACK_ARGUMENTS + TPI_STACK_CANARIES))
#define SAVED (8 * 20)
#define CALLERS_ARGUMENTS (LOCALS + SAVED)

    .arch_extension sve

.macro address_of_calls register
    adrp \register, tpi_calls
    add \register, \register, :lo12:tpi_calls
.endm

/* Applies `action` to each pair of registers that the trampoline must itself preserve. */
.macro each_saved_pair action
    \action x29, x30, 0
    \action x19, x20, 16
    \action x21, x22, 32
    \action x23, x24, 48
    \action x25, x26, 64
    \action x27, x28, 80
    \action d8, d9, 96
    \action d10, d11, 112
    \action d12, d13, 128
    \action d14, d15, 144
.endm

.macro save first, second, offset
    stp \first, \second, [sp, \offset]
    .cfi_rel_offset \first, \offset
    .cfi_rel_offset \second, \offset + 8
.endm

.macro restore first, second, offset
    ldp \first, \second, [sp, \offset]
    .cfi_restore \first
    .cfi_restore \second
.endm

begin_function tpi_aapcs64_trampoline
    sign_return_address
    sub sp, sp, SAVED
    .cfi_adjust_cfa_offset SAVED
    each_saved_pair save
    sub sp, sp, LOCALS
    .cfi_adjust_cfa_offset LOCALS

    /* Take the latest pending call: x17 is its function, and x20 its junk. */
    address_of_calls x19
    ldr x9, [x19, TPI_CALLS_DEPTH]
    sub x9, x9, 1
    str x9, [x19, TPI_CALLS_DEPTH]
    add x10, x19, TPI_CALLS_PENDING
    add x10, x10, x9, lsl TPI_PENDING_SHIFT
    str x10, [x19, TPI_CALLS_ACTIVE]
    ldr x17, [x10, TPI_PENDING_FUNCTION]
    ldr x20, [x10, TPI_PENDING_JUNK]
    mov x9, sp
    str x9, [x19, TPI_CALLS_STACK_BEFORE]
    mrs x9, fpcr
    str w9, [x19, TPI_CALLS_MODES_BEFORE]

    /* Copy the stack arguments, and put the canaries above them. */
    ldr x9, [x20, TPI_JUNK_STACK_WORDS]
    ldr x21, =TPI_SENTINEL
    add x10, sp, x9, lsl 3
    .rept TPI_STACK_CANARIES / 2
    stp x21, x21, [x10], 16
    .endr
    add x10, sp, CALLERS_ARGUMENTS
    add x11, x20, TPI_JUNK_STACK
    b 2f
1:  ldr x12, [x10, x9, lsl 3]
    add x13, x11, x9, lsl 4
    ldp x13, x14, [x13]
    and x12, x12, x13
    orr x12, x12, x14
    str x12, [sp, x9, lsl 3]
2:  subs x9, x9, 1
    b.pl 1b

    .irp k, 0, 1, 2, 3, 4, 5, 6, 7
    ldr q16, [x20, TPI_JUNK_VECTOR_KEEP + 16 * \k]
    ldr q17, [x20, TPI_JUNK_VECTOR_FILL + 16 * \k]
    and v\k\().16b, v\k\().16b, v16.16b
    orr v\k\().16b, v\k\().16b, v17.16b
    ldp x9, x10, [x20, TPI_JUNK_INTEGER + 16 * \k]
    and x\k, x\k, x9
    orr x\k, x\k, x10
    .endr

    /* x18 is left alone: a platform may reserve it. Only the low halves of v8 to v15 are kept. */
    ldr x16, [x20, TPI_JUNK_SCRATCH]
    .irp k, 8, 9, 10, 11, 12, 13, 14, 15
    mov x\k, x16
    dup v\k\().2d, x16
    .endr
    .irp k, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
    dup v\k\().2d, x16
    .endr
    .rept TPI_STACK_JUNK / 32
    stp q16, q16, [sp, -32]!
    .cfi_adjust_cfa_offset 32
    .endr
    add sp, sp, TPI_STACK_JUNK
    .cfi_adjust_cfa_offset -TPI_STACK_JUNK
    ldr x22, [x19, TPI_CALLS_FEATURES]
    tst x22, TPI_HAS_SVE
    b.eq 3f
    .irp k, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
    dup z\k\().d, x16
    .endr
    /* Every predicate is true beside junk, and false beside zeros. */
    ptrue p0.b
    cmpne p0.b, p0/z, z16.b, 0
    .irp k, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    mov p\k\().b, p0.b
    .endr
3:
    mov x30, x21
    .irp k, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29
    mov x\k, x30
    add x30, x30, 1
    .endr
    .irp k, 8, 9, 10, 11, 12, 13, 14, 15
    mov v\k\().d[0], x30
    add x30, x30, 1
    .endr

    /* With SVE, each write above has cleared its register past the low 128 bits. */
    address_of_calls x30
    ldrb w30, [x30, TPI_CALLS_UPPER_JUNK]
    cbz w30, 4f
    address_of_calls x30
    ldr x30, [x30, TPI_CALLS_FEATURES]
    tst x30, TPI_HAS_SVE
    b.eq 4f
    ptrue p1.b, vl16
    .irp k, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    sel z\k\().b, p1, z\k\().b, z16.b
    .endr
    mov p1.b, p0.b
4:  blr x17

    /* The result is in x0 or d0. Any difference jumps to 8. */
    address_of_calls x9
    mov x10, sp
    ldr x11, [x9, TPI_CALLS_STACK_BEFORE]
    mov sp, x11
    mrs x12, fpcr
    ldr w13, [x9, TPI_CALLS_MODES_BEFORE]
    cmp x10, x11
    ccmp w12, w13, 0, eq
    ldrb w13, [x9, TPI_CALLS_ALWAYS_INSPECTS]
    ccmp w13, 0, 0, eq
    ldr x13, [x9, TPI_CALLS_ACTIVE]
    ldr x13, [x13, TPI_PENDING_JUNK]
    ldr x13, [x13, TPI_JUNK_STACK_WORDS]
    add x13, x11, x13, lsl 3
    ldr x11, =TPI_SENTINEL
    .rept TPI_STACK_CANARIES / 2
    ldp x14, x15, [x13], 16
    ccmp x14, x11, 0, eq
    ccmp x15, x11, 0, eq
    .endr
    b.ne 8f
    .irp k, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29
    cmp x\k, x11
    b.ne 8f
    add x11, x11, 1
    .endr
    .irp k, 8, 9, 10, 11, 12, 13, 14, 15
    fmov x13, d\k
    cmp x13, x11
    b.ne 8f
    add x11, x11, 1
    .endr

7:  str xzr, [x9, TPI_CALLS_ACTIVE]
    .cfi_remember_state
    add sp, sp, LOCALS
    .cfi_adjust_cfa_offset -LOCALS
    each_saved_pair restore
    add sp, sp, SAVED
    .cfi_adjust_cfa_offset -SAVED
    authenticate_return_address
    ret
    .cfi_restore_state

    /* Something may be wrong. C works out what. */
8:  str x10, [x9, TPI_CALLS_STACK_AFTER]
    str w12, [x9, TPI_CALLS_MODES_AFTER]
    add x10, x9, TPI_CALLS_SAVED
    .irp register, x19, x20, x21, x22, x23, x24, x25, x26, x27, x28, x29
    str \register, [x10], 8
    .endr
    .irp register, d8, d9, d10, d11, d12, d13, d14, d15
    str \register, [x10], 8
    .endr
    mov x19, x0
    fmov d8, d0
    add x29, sp, LOCALS
    ldr x9, [x9, TPI_CALLS_ON_DAMAGE]
    blr x9
    mov x0, x19
    fmov d0, d8
    address_of_calls x9
    b 7b
    .ltorg
end_function tpi_aapcs64_trampoline

begin_function tp_mark_registers_, default
    ldr x9, =TPI_UNUSED_MARK
    .irp k, 0, 1, 2, 3, 4, 5, 6, 7
    mov x\k, x9
    fmov d\k, x9
    .endr
    ret
    .ltorg
end_function tp_mark_registers_

/* A frame record, then a tpi_arguments. */
#define ARGUMENTS 16
#define GATHERED (ARGUMENTS + TPI_ARGUMENTS_STACK + 8 * TPI_STACK_ARGUMENTS)

begin_function tpi_probe_entry
    sign_return_address
    sub sp, sp, GATHERED
    .cfi_adjust_cfa_offset GATHERED
    save x29, x30, 0
    mov x29, sp
    .irp k, 0, 1, 2, 3, 4, 5, 6, 7
    str d\k, [sp, ARGUMENTS + TPI_ARGUMENTS_VECTOR + 8 * \k]
    str x\k, [sp, ARGUMENTS + TPI_ARGUMENTS_INTEGER + 8 * \k]
    .endr
    add x9, sp, GATHERED
    add x10, sp, ARGUMENTS + TPI_ARGUMENTS_STACK
    mov x11, TPI_STACK_ARGUMENTS
1:  ldr x12, [x9], 8
    str x12, [x10], 8
    subs x11, x11, 1
    b.ne 1b
    add x0, sp, ARGUMENTS
    address_of_calls x9
    ldr x9, [x9, TPI_CALLS_ON_PROBE]
    blr x9
    restore x29, x30, 0
    add sp, sp, GATHERED
    .cfi_adjust_cfa_offset -GATHERED
    authenticate_return_address
    ret
end_function tpi_probe_entry
