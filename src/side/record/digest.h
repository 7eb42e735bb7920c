/* The digests that a record holds in place of large outputs, and of a body's declarations. */
#ifndef TPI_SIDE_RECORD_DIGEST_H
#define TPI_SIDE_RECORD_DIGEST_H

#include "case/limits.h"

/* Two digests with one rule have the same value if the outputs match with .ulp, .abs and .rel at 0:
 * the mask and the policies for NaN and zero are applied first. Those of two rules say nothing. */
typedef struct tpi_digest {
    uint32_t rule;
    uint64_t value;
} tpi_digest;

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

/* `runs` is one output in the two runs of a case. The tolerance is the reference's. */
tpi_digest tpi_digest_output(const tpi_item *const runs[TPI_ROLE_COUNT], tpi_role role);

/* Of the scalar results that are tolerant, or of the others. */
tpi_digest tpi_digest_results(const tpi_observation *const runs[TPI_ROLE_COUNT], tpi_role role,
                              bool tolerant);

/* Of all that decides a case's inputs and the form of its outputs. It leaves out names, lines,
 * tolerances and the counts of result arrays. */
uint32_t tpi_digest_declarations(const tpi_observation *seen);

/* Whether release 0.1 knew no number in this item's elements, and so recorded it as bytes. */
static inline bool tpi_was_bytes(const tpi_item *item)
{
    return item->site->kind == TPI_SITE_ARRAY &&
           (item->site->form & (TPI_FORM_COMPLEX | TPI_FORM_COMPILER_HALF));
}

/* The digest of the declarations, with such items taken as bytes. */
uint32_t tpi_digest_old_declarations(const tpi_observation *seen);

#endif
