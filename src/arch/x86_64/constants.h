/* The constants of x86-64 that arch/host.h describes. */
#ifndef TPI_ARCH_X86_64_CONSTANTS_H
#define TPI_ARCH_X86_64_CONSTANTS_H

#define TPI_ARCH_HOST TPI_ARCH_X86_64
#define TPI_WIDER_VECTORS(X) X(avx512, TP_TIER_AVX512) X(avx2, TP_TIER_AVX2)

/* jmp *0(%rip) */
#define TPI_JUMP_BYTES 0xff, 0x25, 0, 0, 0, 0

/* The bits of tpi_call_features. */
#define TPI_HAS_AVX 1
#define TPI_HAS_AVX512 2

#define TPI_BREAKPOINT 0xcc
#define TPI_BREAKPOINT_TYPE uint8_t

/* The CPUID mask puts this in the place of an instruction's first byte. It is PUSH ES, which 64-bit
 * mode does not have and no compiler emits, so a patched instruction is known by its bytes alone.
 */
#define TPI_TRAP_BYTE 0x06

#endif
