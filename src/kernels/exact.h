/* Keeps a kernel's bits independent of the compiler and its options.
 *
 * The build puts EXACT_CFLAGS after the user's CFLAGS, which undoes -ffast-math and contraction.
 * This header stops a build that gets round that, and has what no option can say. Every kernel
 * source that does arithmetic includes it. */
#ifndef TPI_KERNELS_EXACT_H
#define TPI_KERNELS_EXACT_H

#include "arch/fp.h"

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || \
    defined(__NO_SIGNED_ZEROS__) || __FINITE_MATH_ONLY__
#error "the reference kernels need IEEE arithmetic: build them with -fno-fast-math"
#endif
#if __FLT_EVAL_METHOD__ != 0 && __FLT_EVAL_METHOD__ != 16
#error "the reference kernels round each operation to its type: build them with -msse2 -mfpmath=sse"
#endif

/* TPI_PIN(variable); hides where a float, double or vector came from, at no cost in instructions.
 * A pinned product is rounded before it is added, even in the patterns that gcc fuses in spite of
 * -ffp-contract=off. A choice whose mask, or whose copies of the values compared, are pinned is not
 * rewritten into a minimum or maximum instruction, which would flush the value chosen. */
#define TPI_PIN(variable) __asm__("" : "+" TPI_FP_OPERAND(variable))

/* Goes before a loop of a small constant length, so that the arrays it indexes are registers. */
#ifdef __clang__
#define TPI_UNROLL _Pragma("clang loop unroll(full)")
#else
#define TPI_UNROLL _Pragma("GCC unroll 32")
#endif

#endif
