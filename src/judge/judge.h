/* Compares the two observations of a case. */
#ifndef TPI_JUDGE_JUDGE_H
#define TPI_JUDGE_JUDGE_H

#include "judge/known.h"

/* It points into the observations, and lasts as long as they do. */
typedef struct tpi_finding {
    const tpi_observation *seen[TPI_ROLE_COUNT];
    const tpi_fault *fault; /* null if the case passed, was dropped or failed only as expected */
    const tpi_known *known; /* what expected a failure that happened */
    unsigned known_kinds;   /* a bit for the kind of each that did */
    bool in_reference;
    tpi_ending ending;

    size_t compared; /* elements */
    size_t not_compared;
    uint64_t max_ulp;
    bool max_is_integer;
    /* How far the comparison has come. */
    size_t next_result;
    size_t next_item;
    unsigned severities; /* if it is not 0, only mismatches with one of these count */

    /* A difference: in an item, or else in the results of one site, taken as an array. */
    const tpi_item *items[TPI_ROLE_COUNT];
    const tpi_result *results[TPI_ROLE_COUNT]; /* the first that differs */
    size_t elements;                           /* here each part of a complex number is one */
    size_t mismatches;                         /* here both together are */
    size_t first;
    tp_tolerance limits; /* of the item, as tpi_limits_of gives them */

    tpi_tier_set excused_tiers; /* of the tested side, as in tpi_excuses */

    tpi_fault own_fault;
} tpi_finding;

/* For tpi_judge. */
void tpi_judge_in_full(tpi_finding *finding, const tp_tier tiers[TPI_ROLE_COUNT]);

/* For tpi_judge: the tested side raised these floating-point exceptions, and the reference did not.
 */
void tpi_judge_exceptions(tpi_finding *finding, unsigned raised, tp_tier tier);

/* `tiers` are those of the two sides, for tp_known. Given one observation twice, it finds only that
 * one's own fault. */
static inline void tpi_judge(tpi_finding *finding, const tpi_observation *reference,
                             const tpi_observation *tested, const tp_tier tiers[TPI_ROLE_COUNT])
{
    memset(finding, 0, offsetof(tpi_finding, elements));
    finding->seen[TPI_REFERENCE] = reference;
    finding->seen[TPI_TESTED] = tested;
    if (!tested->same_as_reference && (tested != reference || reference->fault)) {
        tpi_judge_in_full(finding, tiers);
    } else if (reference->ending == TPI_FINISHED) {
        finding->compared = reference->comparable;
        finding->not_compared = reference->unbounded;
    } else {
        finding->ending = reference->ending;
    }
    const unsigned raised = tested->usage.exceptions & ~(unsigned)reference->usage.exceptions;
    if (raised && !finding->fault && finding->ending == TPI_FINISHED)
        tpi_judge_exceptions(finding, raised, tiers[TPI_TESTED]);
}

/* After this in the reference, a tier's run of the case would only cost as much time again. */
static inline bool tpi_is_hopeless(const tpi_observation *reference)
{
    return reference->ending == TPI_TIMED_OUT ||
           (reference->fault && reference->fault->kind == TPI_HANG);
}

/* The observation that says what the case declared. A reference that died has left none. */
static inline const tpi_observation *tpi_declarations_of(const tpi_finding *finding)
{
    const tpi_observation *const reference = finding->seen[TPI_REFERENCE];
    const tpi_observation *const tested = finding->seen[TPI_TESTED];
    return reference->item_count || !tested->item_count ? reference : tested;
}

/* The observation whose name is the case's. */
static inline const tpi_observation *tpi_naming_side(const tpi_finding *finding)
{
    const tpi_observation *const reference = finding->seen[TPI_REFERENCE];
    const tpi_observation *const tested = finding->seen[TPI_TESTED];
    return reference->is_named || (!tested->name && !reference->usage.pointers) ? reference
                                                                                : tested;
}

/* Moves on from the finding's fault to the next output or result that differs. False if there is
 * none, or the fault has left no values to compare. */
bool tpi_find_next_difference(tpi_finding *finding);

/* After that, counts the results of the differing one's site, and those of them that differ. */
void tpi_count_differing_results(tpi_finding *finding);

/* The rest are for a finding of TPI_DIFFERENCE. Of results, only `first` can be looked at. */

uint64_t tpi_found_bits(const tpi_finding *finding, tpi_role role, size_t index);

/* Whether the element still holds that side's poison. */
bool tpi_found_unwritten(const tpi_finding *finding, tpi_role role, size_t index);

/* The first mismatch at or after `index`; `elements` if there is none. Of a complex number that
 * starts there or later, it gives the part that is further off. */
size_t tpi_next_mismatch(const tpi_finding *finding, size_t index);

#endif
