/* The timed call on x86-64. It changes only registers that both conventions leave free. */
#include "arch/assembly.inc"
#include "arch/timed_call.h"

#include <cet.h>

#define TIMED(field) tpi_timed_calls + TPI_TIMED_##field(%rip)

/* Into rax, with rdx lost. */
.macro read_ticks
    lfence
    rdtsc
    lfence
    shl $32, %rdx
    or %rdx, %rax
.endm

begin_function tpi_timed_call
    _CET_ENDBR
    popq TIMED(RETURN)
    .cfi_undefined %rip
    decq TIMED(DEPTH)
    mov TIMED(DEPTH), %r10
    lea TIMED(PENDING), %r11
    mov (%r11, %r10, 8), %r11
    mov %rax, TIMED(SAVED)
    mov %rdx, %r10
    read_ticks
    sub %rax, TIMED(TICKS)
    mov TIMED(SAVED), %rax
    mov %r10, %rdx
    call *%r11
    mov %rax, %r10
    mov %rdx, %r11
    read_ticks
    add %rax, TIMED(TICKS)
    mov %r10, %rax
    mov %r11, %rdx
    pushq TIMED(RETURN)
    movq $0, TIMED(RETURN)
    ret
end_function tpi_timed_call

begin_function tpi_read_ticks
    _CET_ENDBR
    read_ticks
    ret
end_function tpi_read_ticks
