/* The digests that a record holds in place of large outputs, and of a body's declarations. */
#ifndef TPI_SIDE_RECORD_DIGEST_H
#define TPI_SIDE_RECORD_DIGEST_H

#include "case/observation.h"

/* Two digests with one rule have the same value if the outputs match with .ulp, .abs and .rel at 0:
 * the mask and the policies for NaN and zero are applied first. Those of two rules say nothing. */
typedef struct tpi_digest {
    uint32_t rule;
    uint64_t value;
} tpi_digest;

static inline bool tpi_is_tolerant(const tp_tolerance *tolerance)
{
    return tolerance->ulp > 0 || tolerance->abs > 0 || tolerance->rel > 0;
}

/* No mask changes an element's category. */
typedef enum tpi_category {
    TPI_FINITE,
    TPI_INFINITE,
    TPI_NOT_A_NUMBER,
    TPI_UNTOUCHED,
} tpi_category;

/* It is the same for all elements that match each other with .ulp, .abs and .rel at 0. */
typedef struct tpi_canonical {
    tpi_category category;
    uint64_t bits;
} tpi_canonical;

tpi_canonical tpi_canonical_of(tp_type type, const tp_tolerance *tolerance, uint64_t bits);

/* `runs` is one output in the two runs of a case. An element is untouched if it holds each run's
 * own poison. The tolerance is the reference's. */
bool tpi_is_untouched(const tpi_item *const runs[TPI_ROLE_COUNT], size_t row, size_t column);
tpi_digest tpi_digest_output(const tpi_item *const runs[TPI_ROLE_COUNT], tpi_role role);

/* Of the scalar results that are tolerant, or of the others. */
tpi_digest tpi_digest_results(const tpi_observation *const runs[TPI_ROLE_COUNT], tpi_role role,
                              bool tolerant);

/* Of all that decides a case's inputs and the form of its outputs. It leaves out names, lines,
 * tolerances and the counts of result arrays. */
uint32_t tpi_digest_declarations(const tpi_observation *seen);

#endif
