/* Notes in a suite what its tests are compiled for, so that `tierparity matrix` does not start it
 * on an older CPU. Nothing here is interface. */
#ifndef TIERPARITY_INTERNAL_BASELINE_H
#define TIERPARITY_INTERNAL_BASELINE_H

/* The lowest tier whose oldest CPU has all that the compiler may use in this file. */
#if defined __AVX512F__
#define TPI_BASELINE "avx512"
#elif defined __AVX2__ || defined __FMA__ || defined __F16C__ || defined __BMI__ || \
    defined __BMI2__ || defined __LZCNT__ || defined __MOVBE__
#define TPI_BASELINE "avx2"
#elif defined __AVX__
#define TPI_BASELINE "avx"
#elif defined __SSE4_1__ || defined __POPCNT__
#define TPI_BASELINE "sse4"
#elif defined __SSE3__
#define TPI_BASELINE "ssse3"
#elif defined __ARM_FEATURE_SVE2 || (defined __ARM_FEATURE_SVE && defined __ARM_FEATURE_DOTPROD)
#define TPI_BASELINE "sve2"
#elif defined __ARM_FEATURE_SVE
#define TPI_BASELINE "sve"
#elif defined __ARM_FEATURE_MATMUL_INT8 || defined __ARM_FEATURE_JCVT
#define TPI_BASELINE "i8mm"
#elif defined __ARM_FEATURE_DOTPROD || defined __ARM_FEATURE_ATOMICS
#define TPI_BASELINE "dotprod"
#elif defined __riscv_vector
#define TPI_BASELINE "rvv"
#else
#define TPI_BASELINE "scalar"
#endif

#define TPI_BASELINE_NOTE "tierparity: compiled for "

#define TPI_NOTE_BASELINE() __asm__(".ident \"" TPI_BASELINE_NOTE TPI_BASELINE "\"")

#endif
