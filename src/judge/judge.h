/* Compares the two observations of a case. */
#ifndef TPI_JUDGE_JUDGE_H
#define TPI_JUDGE_JUDGE_H

#include "case/observation.h"

/* It points into the observations, and lasts as long as they do. */
typedef struct tpi_finding {
    const tpi_observation *seen[TPI_ROLE_COUNT];
    const tpi_fault *fault; /* null if the case passed, was dropped or was expected to fail */
    const tpi_known *known; /* what expected it to */
    bool in_reference;
    tpi_ending ending;

    size_t compared; /* elements */
    size_t not_compared;
    uint64_t max_ulp;
    bool max_is_integer;

    /* A difference: in an item, or else in the results of one site, taken as an array. */
    const tpi_item *items[TPI_ROLE_COUNT];
    const tpi_result *results[TPI_ROLE_COUNT]; /* the first that differs */
    size_t elements;
    size_t mismatches;
    size_t first;

    tpi_fault own_fault;
} tpi_finding;

/* `tiers` are those of the two sides, for tp_known. */
void tpi_judge(tpi_finding *finding, const tpi_observation *reference,
               const tpi_observation *tested, const tp_tier tiers[TPI_ROLE_COUNT]);

/* The rest are for a finding of TPI_DIFFERENCE. Of results, only `first` can be looked at. */

uint64_t tpi_found_bits(const tpi_finding *finding, tpi_role role, size_t index);

/* Whether the element still holds that side's poison. */
bool tpi_found_unwritten(const tpi_finding *finding, tpi_role role, size_t index);

/* The first mismatch at or after `index`; `elements` if there is none. */
size_t tpi_next_mismatch(const tpi_finding *finding, size_t index);

#endif
