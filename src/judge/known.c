/* Which of a case's tp_known declarations speak for a tier. */
#include "judge/known.h"

#include "base/arithmetic.h"

tpi_excuses tpi_excuses_for(const tpi_observation *const seen[TPI_ROLE_COUNT], tpi_role role,
                            tp_tier tier)
{
    const tpi_usage *const usage = &seen[role]->usage;
    tpi_excuses excuses = {seen, tpi_tier_bit(tier)};
    if (usage->chosen && !usage->asked)
        excuses.tiers |= tpi_tier_bit(tpi_best_tier(usage->chosen));
    return excuses;
}

const tpi_known *tpi_find_known(const tpi_excuses *excuses, tp_known_kind_ kind)
{
    /* A side that crashed may not have reached its declaration. */
    for (tpi_role role = 0; role < TPI_ROLE_COUNT; role++)
        for (size_t i = 0; i < excuses->seen[role]->known_count; i++) {
            const tpi_known *const known = &excuses->seen[role]->known[i];
            if (known->holds && known->kind == kind && (known->tiers & excuses->tiers))
                return known;
        }
    return NULL;
}

static size_t next_excused_by(const tpi_observation *seen, tpi_tier_set tiers, size_t item,
                              size_t index)
{
    const tpi_known_element *const elements = seen->known_elements;
    size_t low = 0;
    for (size_t high = seen->known_element_count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (elements[middle].item < item ||
            (elements[middle].item == item && elements[middle].index < index))
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < seen->known_element_count && elements[low].item == item; low++)
        if (seen->known[elements[low].known].tiers & tiers)
            return elements[low].index;
    return SIZE_MAX;
}

size_t tpi_next_excused(const tpi_excuses *excuses, size_t item, size_t index)
{
    return tpi_min(next_excused_by(excuses->seen[TPI_REFERENCE], excuses->tiers, item, index),
                   next_excused_by(excuses->seen[TPI_TESTED], excuses->tiers, item, index));
}

bool tpi_excuses_all_values(const tpi_excuses *excuses)
{
    const tpi_observation *const reference = excuses->seen[TPI_REFERENCE];
    if (tpi_find_known(excuses, TPI_KNOWN_VALUES))
        return true;
    if (!reference->comparable || reference->checks ||
        reference->known_element_count + excuses->seen[TPI_TESTED]->known_element_count <
            reference->comparable)
        return false;
    size_t count = 0;
    for (size_t item = 0; item < reference->item_count; item++)
        for (size_t i = 0; (i = tpi_next_excused(excuses, item, i)) != SIZE_MAX; i++)
            count++;
    return count >= reference->comparable;
}
