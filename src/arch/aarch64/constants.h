/* The constants of AArch64 that arch/host.h describes. */
#ifndef TPI_ARCH_AARCH64_CONSTANTS_H
#define TPI_ARCH_AARCH64_CONSTANTS_H

#define TPI_ARCH_HOST TPI_ARCH_AARCH64
#define TPI_WIDER_VECTORS(X)

/* ldr x16, .+8; br x16 */
#define TPI_JUMP_BYTES 0x50, 0x00, 0x00, 0x58, 0x00, 0x02, 0x1f, 0xd6

/* The bit of tpi_call_features. */
#define TPI_HAS_SVE 1

#define TPI_BREAKPOINT 0xd4200000
#define TPI_BREAKPOINT_TYPE uint32_t

#endif
