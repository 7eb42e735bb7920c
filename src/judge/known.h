/* Which of a case's tp_known declarations speak for a tier. */
#ifndef TPI_JUDGE_KNOWN_H
#define TPI_JUDGE_KNOWN_H

#include "case/observation.h"

/* What a case excuses on one side. */
typedef struct tpi_excuses {
    const tpi_observation *const *seen; /* one for each role */
    tpi_tier_set tiers;                 /* the side's own, and the one whose code it ran */
} tpi_excuses;

tpi_excuses tpi_excuses_for(const tpi_observation *const seen[TPI_ROLE_COUNT], tpi_role role,
                            tp_tier tier);

/* The first declaration of this kind that holds, or null. */
const tpi_known *tpi_find_known(const tpi_excuses *excuses, tp_known_kind_ kind);

/* The first element from `index` on, of the item with this number, that is excused; or SIZE_MAX. */
size_t tpi_next_excused(const tpi_excuses *excuses, size_t item, size_t index);

/* Whether the tier could have given any values at all, and the case would have passed. */
bool tpi_excuses_all_values(const tpi_excuses *excuses);

#endif
