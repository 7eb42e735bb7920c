/* The timed call on AArch64. */
#include "arch/aarch64/protection.inc"
#include "arch/timed_call.h"

.macro read_ticks register
    isb
    mrs \register, cntvct_el0
    isb
.endm

/* Adds or subtracts the counter, and leaves the address of tpi_timed_calls in x9. */
.macro count_ticks operation
    read_ticks x10
    adrp x9, tpi_timed_calls
    add x9, x9, :lo12:tpi_timed_calls
    ldr x11, [x9, TPI_TIMED_TICKS]
    \operation x11, x11, x10
    str x11, [x9, TPI_TIMED_TICKS]
.endm

begin_function tpi_timed_call
    sign_return_address
    count_ticks sub
    str x30, [x9, TPI_TIMED_RETURN]
    .cfi_undefined x30
    ldr x10, [x9, TPI_TIMED_DEPTH]
    sub x10, x10, 1
    str x10, [x9, TPI_TIMED_DEPTH]
    add x9, x9, TPI_TIMED_PENDING
    ldr x16, [x9, x10, lsl 3]
    blr x16
    count_ticks add
    ldr x30, [x9, TPI_TIMED_RETURN]
    str xzr, [x9, TPI_TIMED_RETURN]
    authenticate_return_address
    ret
end_function tpi_timed_call

begin_function tpi_read_ticks
    read_ticks x0
    ret
end_function tpi_read_ticks
