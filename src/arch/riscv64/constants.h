/* The constants of riscv64 that arch/host.h describes. */
#ifndef TPI_ARCH_RISCV64_CONSTANTS_H
#define TPI_ARCH_RISCV64_CONSTANTS_H

#define TPI_ARCH_HOST TPI_ARCH_RISCV64
#define TPI_WIDER_VECTORS(X)

/* auipc t1, 0; ld t1, 12(t1); jr t1 */
#define TPI_JUMP_BYTES 0x17, 0x03, 0x00, 0x00, 0x03, 0x33, 0xc3, 0x00, 0x67, 0x00, 0x03, 0x00

/* The bit of tpi_call_features. */
#define TPI_HAS_V 1

/* c.ebreak */
#define TPI_BREAKPOINT 0x9002
#define TPI_BREAKPOINT_TYPE uint16_t

#endif
