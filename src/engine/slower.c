/* Finds the tiers that were timed as slower than a lower one. */
#include "engine/slower.h"

/* Besides its spread, a tier must lose by this much to count as slower. */
static const double slower_margin = 0.05;

/* Each tier was timed in a process of its own, so it must lose against the reference as well. */
static bool is_slower(const tpi_timing *own, const tpi_timing *lower)
{
    const double limit = 1 + slower_margin + 2 * (own->spread + lower->spread);
    const double ratio = own->nanoseconds / lower->nanoseconds;
    return own->elements == lower->elements && ratio > limit &&
           ratio * lower->reference_nanoseconds / own->reference_nanoseconds > limit;
}

void tpi_mark_slower(tpi_verdict *verdicts, size_t count)
{
    for (tpi_verdict *verdict = verdicts; verdict < verdicts + count; verdict++) {
        if (!tpi_is_timed(verdict))
            continue;
        const tpi_timed_size size =
            verdict->timings[TPI_TIMED_LARGE].elements ? TPI_TIMED_LARGE : TPI_TIMED_SMALL;
        const tpi_tier_set beneath = tpi_tier_closure(verdict->tier) ^ tpi_tier_bit(verdict->tier);
        /* The reference has been timed even where its own test is not in the run. */
        tp_tier below = verdict->reference;
        tpi_timing lower = verdict->timings[size];
        lower.nanoseconds = lower.reference_nanoseconds;
        for (const tpi_verdict *other = verdicts; other < verdict; other++)
            if (tpi_is_timed(other) && (beneath & tpi_tier_bit(other->tier))) {
                below = other->tier;
                lower = other->timings[size];
            }
        if ((beneath & tpi_tier_bit(below)) && lower.elements &&
            is_slower(&verdict->timings[size], &lower))
            verdict->slower_than = tpi_tier_bit(below);
    }
}
