/* Functions in RISC-V assembly, for which any compiler will do. */
#ifndef TESTS_EMULATION_RISCV64_H
#define TESTS_EMULATION_RISCV64_H

#include <tierparity/parity.h>

#define ASSEMBLY(result, name, parameters, text)                                                  \
    __asm__(".pushsection .text; .option push; .option arch, +v; .p2align 2; .globl " #name       \
            "; .type " #name ", @function; " #name ": " text "; ret; .size " #name ", . - " #name \
            "; .option pop; .popsection");                                                        \
    result name parameters

#endif
