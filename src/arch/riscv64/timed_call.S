/* The timed call on riscv64. Linux lets a program read the timer, but not the cycle counter. */
#include "arch/assembly.inc"
#include "arch/timed_call.h"

.macro read_ticks register
    fence
    rdtime \register
    fence
.endm

/* Adds or subtracts the counter, and leaves the address of tpi_timed_calls in t0. */
.macro count_ticks operation
    read_ticks t1
    lla t0, tpi_timed_calls
    ld t2, TPI_TIMED_TICKS(t0)
    \operation t2, t2, t1
    sd t2, TPI_TIMED_TICKS(t0)
.endm

begin_function tpi_timed_call
    count_ticks sub
    sd ra, TPI_TIMED_RETURN(t0)
    .cfi_undefined ra
    ld t1, TPI_TIMED_DEPTH(t0)
    addi t1, t1, -1
    sd t1, TPI_TIMED_DEPTH(t0)
    slli t1, t1, 3
    add t1, t1, t0
    ld t1, TPI_TIMED_PENDING(t1)
    jalr t1
    count_ticks add
    ld ra, TPI_TIMED_RETURN(t0)
    sd zero, TPI_TIMED_RETURN(t0)
    ret
end_function tpi_timed_call

begin_function tpi_read_ticks
    read_ticks a0
    ret
end_function tpi_read_ticks
