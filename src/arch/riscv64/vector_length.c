/* A RISC-V CPU has one vector length, VLEN, which no program can change. */
#include "arch/vector_length.h"

#include <tierparity/tier.h>

/* The register is vlenb, which an assembler knows by name only under -march=rv64gcv. */
unsigned tpi_own_vector_bytes(void)
{
    unsigned long bytes;
    __asm__ volatile("csrr %0, 0xc22" : "=r"(bytes));
    return (unsigned)bytes;
}

bool tpi_set_vector_bytes(unsigned bytes)
{
    return bytes == 0 || (tp_cpu_has(TP_TIER_RVV) && bytes == tpi_own_vector_bytes());
}
