/* The thread's floating-point control and status registers. Each folder's fp.h defines the
 * functions declared here, and these constants of the control register (MXCSR, FPCR or fcsr):
 *
 *   TPI_FP_REGISTER       its name
 *   TPI_FP_CONTROL_BITS   the bits that are modes, and not status flags
 *   TPI_FP_DEFAULT        the modes that a program starts with
 *   TPI_FP_FLUSH_BITS     the bits that flush subnormals to zero
 *   TPI_FP_ROUNDING_BITS  the bits that choose the rounding direction
 *
 * TPI_FP_OPERAND is the constraint of an asm operand that holds a float or a vector. The generic
 * folder has only that and the two functions of the public scope. */
#ifndef TPI_ARCH_FP_H
#define TPI_ARCH_FP_H

#include "arch/host.h"

#include <tierparity/fpenv.h>

#include <stdint.h>

typedef struct tpi_modes {
    uint32_t vector; /* the TPI_FP_CONTROL_BITS of the control register */
    uint16_t x87;    /* the x87 control word; 0 where there is none */
} tpi_modes;

/* Modes and status flags, as the public scope saves and restores them. The first fills in only
 * `registers`, `control`, `flags` and the raw `mxcsr_mask`. */
static inline tp_fp_state tpi_fp_read_state(void);
static inline void tpi_fp_write_state(uint32_t control, uint32_t flags);

#ifndef TPI_ARCH_IS_GENERIC

/* The whole control register. */
static inline uint32_t tpi_fp_read(void);
static inline void tpi_fp_write(uint32_t word);

/* Every mode that a function must preserve for its caller. */
static inline tpi_modes tpi_read_modes(void);
static inline void tpi_write_modes(tpi_modes modes);

/* Those that a program starts with, unless a link with -ffast-math or -mpc32 has changed them. */
static inline tpi_modes tpi_default_modes(void);

/* Repairs what compiled code takes for granted, after a kernel broke it or was left by a jump. On
 * x86-64 it empties the x87 stack and clears the direction flag. The modes stay as they are. */
static inline void tpi_reset_machine(void);

#endif

#include TPI_HOST_FP_HEADER

#endif
