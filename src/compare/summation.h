/* Bounds how far two orders of summation can differ. */
#ifndef TPI_COMPARE_SUMMATION_H
#define TPI_COMPARE_SUMMATION_H

#include "compare/path.h"

typedef struct tpi_summation {
    tp_type accumulator; /* it holds every operand exactly; TP_F64 only for terms of that type */
    tp_type result;
    uint32_t modes; /* the kernel's, as tpi_fp_read gives them */
} tpi_summation;

/* It needs the default modes. */
void tpi_bound_sum(const tpi_terms *terms, const tpi_summation *how, double *bound);

#endif
