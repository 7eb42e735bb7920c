/* Macros for the .S files of every architecture. */

.macro begin_function name, visibility=hidden
    .globl \name
    .ifc \visibility, hidden
    .hidden \name
    .endif
    .type \name, %function
    .p2align 4
\name:
    .cfi_startproc
.endm

.macro end_function name
    .cfi_endproc
    .size \name, . - \name
.endm

    .section .note.GNU-stack, "", %progbits
    .text
