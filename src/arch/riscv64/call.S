/* The checked call and the signature probe, for the LP64D convention of RISC-V. */
#include "arch/assembly.inc"
#include "arch/call.h"
#include "arch/host.h"

/* From the stack pointer up, the frame holds the copied arguments and the canaries, then the
 * caller's registers: s0 to s11, fs0 to fs11, gp, tp and ra. */
#define LOCALS (8 * (TPI_STACK_ARGUMENTS + TPI_STACK_CANARIES))
#define TWELVE 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11
#define FIRST_FS 12
#define GP 24
#define TP 25
#define RA 26
#define KEPT(word) (LOCALS + 8 * (word))
#define FRAME KEPT(28)

    .option arch, +v
    /* Or the linker reaches tpi_calls through gp, which the function may have changed. */
    .option norelax

.macro save instruction, register, word
    \instruction \register, KEPT(\word)(sp)
    .cfi_rel_offset \register, KEPT(\word)
.endm

.macro restore instruction, register, word
    \instruction \register, KEPT(\word)(sp)
    .cfi_restore \register
.endm

/* Notes t1 as a word of the callee-saved registers, and adds to t5 its difference from t6, which
 * counts up through the sentinels. */
.macro note_word word
    sd t1, (TPI_CALLS_SAVED + 8 * (\word))(t0)
    xor t1, t1, t6
    or t5, t5, t1
    addi t6, t6, 1
.endm

/* gp and tp keep their values for the call. They are noted as if they had held sentinels. */
.macro note_fixed register, word
    ld t2, KEPT(\word)(sp)
    xor t1, \register, t2
    xor t1, t1, t6
    mv \register, t2
    note_word \word
.endm

begin_function tpi_lp64d_trampoline
    addi sp, sp, -FRAME
    .cfi_adjust_cfa_offset FRAME
    .irp k, TWELVE
    save sd, s\k, \k
    save fsd, fs\k, (FIRST_FS + \k)
    .endr
    sd gp, KEPT(GP)(sp)
    sd tp, KEPT(TP)(sp)
    save sd, ra, RA

    /* Take the latest pending call: ra is its function, and s1 its junk. */
    lla s0, tpi_calls
    ld t0, TPI_CALLS_DEPTH(s0)
    addi t0, t0, -1
    sd t0, TPI_CALLS_DEPTH(s0)
    slli t0, t0, TPI_PENDING_SHIFT
    add t0, t0, s0
    addi t0, t0, TPI_CALLS_PENDING
    sd t0, TPI_CALLS_ACTIVE(s0)
    ld ra, TPI_PENDING_FUNCTION(t0)
    ld s1, TPI_PENDING_JUNK(t0)
    sd sp, TPI_CALLS_STACK_BEFORE(s0)
    frcsr t0
    sw t0, TPI_CALLS_MODES_BEFORE(s0)

    /* Copy the stack arguments, and put the canaries above them. */
    ld t0, TPI_JUNK_STACK_WORDS(s1)
    mv t1, sp
    addi t2, s1, TPI_JUNK_STACK
    beqz t0, 2f
1:  ld t3, FRAME(t1)
    ld t4, 0(t2)
    ld t5, 8(t2)
    and t3, t3, t4
    or t3, t3, t5
    sd t3, 0(t1)
    addi t1, t1, 8
    addi t2, t2, 16
    addi t0, t0, -1
    bnez t0, 1b
2:  li s2, TPI_SENTINEL
    .rept TPI_STACK_CANARIES
    sd s2, 0(t1)
    addi t1, t1, 8
    .endr

    .irp k, 0, 1, 2, 3, 4, 5, 6, 7
    fmv.x.d t0, fa\k
    ld t1, (TPI_JUNK_VECTOR_KEEP + 16 * \k)(s1)
    ld t2, (TPI_JUNK_VECTOR_FILL + 16 * \k)(s1)
    and t0, t0, t1
    or t0, t0, t2
    fmv.d.x fa\k, t0
    ld t1, (TPI_JUNK_INTEGER + 16 * \k)(s1)
    ld t2, (TPI_JUNK_INTEGER + 16 * \k + 8)(s1)
    and a\k, a\k, t1
    or a\k, a\k, t2
    .endr

    ld t0, TPI_JUNK_SCRATCH(s1)
    .irp k, TWELVE
    fmv.d.x ft\k, t0
    .endr
    .rept TPI_STACK_JUNK / 16
    addi sp, sp, -16
    .cfi_adjust_cfa_offset 16
    sd t0, 0(sp)
    sd t0, 8(sp)
    .endr
    addi sp, sp, TPI_STACK_JUNK
    .cfi_adjust_cfa_offset -TPI_STACK_JUNK

    /* No vector state survives a call. Beside junk, vxsat is set, vxrm is the case's choice, and
     * vtype is illegal with vl 0, as after a system call: an instruction that uses them traps. */
    ld t1, TPI_CALLS_FEATURES(s0)
    andi t1, t1, TPI_HAS_V
    beqz t1, 3f
    vsetvli t1, zero, e64, m8, ta, ma
    .irp k, 0, 8, 16, 24
    vmv.v.x v\k, t0
    .endr
    csrwi vcsr, 0
    beqz t0, 3f
    csrwi vxsat, 1
    lbu t1, TPI_CALLS_FIXED_ROUNDING(s0)
    csrw vxrm, t1
    li t1, -1
    vsetvl zero, t1, t1
3:
    mv t1, s2
    .irp k, TWELVE
    mv s\k, t1
    addi t1, t1, 1
    .endr
    .irp k, TWELVE
    fmv.d.x fs\k, t1
    addi t1, t1, 1
    .endr
    .irp k, 1, 2, 3, 4, 5, 6
    mv t\k, t0
    .endr
    jalr ra

    /* The result is in a0 or fa0. Any difference leaves t5 other than 0. */
    lla t0, tpi_calls
    sd sp, TPI_CALLS_STACK_AFTER(t0)
    mv t5, sp
    ld sp, TPI_CALLS_STACK_BEFORE(t0)
    xor t5, t5, sp
    lbu t1, TPI_CALLS_ALWAYS_INSPECTS(t0)
    or t5, t5, t1
    frcsr t1
    sw t1, TPI_CALLS_MODES_AFTER(t0)
    lw t2, TPI_CALLS_MODES_BEFORE(t0)
    xor t1, t1, t2
    srli t1, t1, 5 /* below frm are the flags */
    or t5, t5, t1
    ld t2, TPI_CALLS_ACTIVE(t0)
    ld t2, TPI_PENDING_JUNK(t2)
    ld t2, TPI_JUNK_STACK_WORDS(t2)
    slli t2, t2, 3
    add t2, t2, sp
    li t6, TPI_SENTINEL
    .rept TPI_STACK_CANARIES
    ld t1, 0(t2)
    xor t1, t1, t6
    or t5, t5, t1
    addi t2, t2, 8
    .endr
    .irp k, TWELVE
    mv t1, s\k
    note_word \k
    .endr
    .irp k, TWELVE
    fmv.x.d t1, fs\k
    note_word (FIRST_FS + \k)
    .endr
    note_fixed gp, GP
    note_fixed tp, TP
    beqz t5, 4f

    /* Something may be wrong. C works out what. */
    mv s1, a0
    fmv.d fs0, fa0
    ld t1, TPI_CALLS_ON_DAMAGE(t0)
    jalr t1
    mv a0, s1
    fmv.d fa0, fs0
    lla t0, tpi_calls

4:  sd zero, TPI_CALLS_ACTIVE(t0)
    .irp k, TWELVE
    restore ld, s\k, \k
    restore fld, fs\k, (FIRST_FS + \k)
    .endr
    restore ld, ra, RA
    addi sp, sp, FRAME
    .cfi_adjust_cfa_offset -FRAME
    ret
end_function tpi_lp64d_trampoline

begin_function tp_mark_registers_, default
    li t0, TPI_UNUSED_MARK
    .irp k, 0, 1, 2, 3, 4, 5, 6, 7
    mv a\k, t0
    fmv.d.x fa\k, t0
    .endr
    ret
end_function tp_mark_registers_

/* A tpi_arguments, then the return address. */
#define ARGUMENTS (TPI_ARGUMENTS_STACK + 8 * TPI_STACK_ARGUMENTS)
#define GATHERED (ARGUMENTS + 16)

begin_function tpi_probe_entry
    addi sp, sp, -GATHERED
    .cfi_adjust_cfa_offset GATHERED
    sd ra, ARGUMENTS(sp)
    .cfi_rel_offset ra, ARGUMENTS
    .irp k, 0, 1, 2, 3, 4, 5, 6, 7
    fsd fa\k, (TPI_ARGUMENTS_VECTOR + 8 * \k)(sp)
    sd a\k, (TPI_ARGUMENTS_INTEGER + 8 * \k)(sp)
    .endr
    mv t0, sp
    addi t1, sp, 8 * TPI_STACK_ARGUMENTS
1:  ld t2, GATHERED(t0)
    sd t2, TPI_ARGUMENTS_STACK(t0)
    addi t0, t0, 8
    bne t0, t1, 1b
    mv a0, sp
    lla t0, tpi_calls
    ld t1, TPI_CALLS_ON_PROBE(t0)
    jalr t1
    ld ra, ARGUMENTS(sp)
    .cfi_restore ra
    addi sp, sp, GATHERED
    .cfi_adjust_cfa_offset -GATHERED
    ret
end_function tpi_probe_entry
