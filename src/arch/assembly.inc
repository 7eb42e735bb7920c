/* Macros for the .S files of every architecture. */

.macro start_function name, visibility
    .globl \name
    .ifc \visibility, hidden
    .hidden \name
    .endif
    .type \name, %function
    .p2align 4
\name:
    .cfi_startproc
.endm

/* An architecture with landing pads has a begin_function of its own. */
#ifndef HAS_LANDING_PADS
.macro begin_function name, visibility=hidden
    start_function \name, \visibility
.endm
#endif

.macro end_function name
    .cfi_endproc
    .size \name, . - \name
.endm

    .section .note.GNU-stack, "", %progbits
    .text
