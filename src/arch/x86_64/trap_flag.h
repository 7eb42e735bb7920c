/* The bit of RFLAGS that makes the CPU trap after each instruction. Assembly includes this too. */
#ifndef TPI_ARCH_X86_64_TRAP_FLAG_H
#define TPI_ARCH_X86_64_TRAP_FLAG_H

#define TPI_EFLAGS_TRAP 0x100

#endif
