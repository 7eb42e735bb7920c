/* Chooses the folder of the architecture that is being compiled for. No other file here asks.
 *
 * Each folder has the same files, and each header beside this one says what they must define. A
 * folder's constants.h, which assembly may include too, defines:
 *
 *   TPI_ARCH_HOST         its tpi_architecture
 *   TPI_WIDER_VECTORS(X)  X(name, tier) for each tier above the baseline that the harness's own
 *                         vector code is compiled for, widest first
 *   TPI_JUMP_BYTES        machine code that jumps to the address stored right after it, and changes
 *                         no argument register
 *   TPI_BREAKPOINT        an instruction that raises SIGTRAP, as a value of the type
 *                         TPI_BREAKPOINT_TYPE; none is shorter */
#ifndef TPI_ARCH_HOST_H
#define TPI_ARCH_HOST_H

#if defined __x86_64__
#include "arch/x86_64/constants.h"
#define TPI_HOST_FP_HEADER "arch/x86_64/fp.h"
#elif defined __aarch64__
#include "arch/aarch64/constants.h"
#define TPI_HOST_FP_HEADER "arch/aarch64/fp.h"
#elif defined __riscv && defined __LP64__
#include "arch/riscv64/constants.h"
#define TPI_HOST_FP_HEADER "arch/riscv64/fp.h"
#else
/* Enough for the release libraries, which then run their scalar code. There is no harness. */
#include "arch/generic/constants.h"
#define TPI_HOST_FP_HEADER "arch/generic/fp.h"
#endif

#endif
