/* Measures the differences of cases that passed, in the terms of their tolerances. */
#ifndef TPI_JUDGE_ERROR_H
#define TPI_JUDGE_ERROR_H

#include "judge/judge.h"

/* The limits that a tolerance can have. For integers, an .abs counts as TPI_TERM_ULP. */
typedef enum tpi_term {
    TPI_TERM_ULP,
    TPI_TERM_ABS,
    TPI_TERM_REL,
    TPI_TERM_NORM,
    TPI_TERM_ABS_EACH,
    TPI_TERM_COUNT
} tpi_term;

/* It starts as zeros. */
typedef struct tpi_error {
    uint32_t terms; /* a bit for each tpi_term of the tolerances that values needed */
    double share;   /* the most that any value took of what it was allowed, from 0 to 1 */
    double limit;   /* if all those tolerances were one and the same .abs, .rel or .norm; else 0 */
} tpi_error;

static inline void tpi_add_error(tpi_error *total, const tpi_error *part)
{
    if (!part->terms)
        return;
    const bool is_alike =
        !total->terms || (total->terms == part->terms && total->limit == part->limit);
    total->limit = is_alike ? part->limit : 0;
    total->terms |= part->terms;
    total->share = part->share > total->share ? part->share : total->share;
}

/* Adds the values of a case that has no fault. */
void tpi_measure_error(tpi_error *total, const tpi_finding *finding);

#endif
