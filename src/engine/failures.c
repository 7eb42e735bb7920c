/* Explains the failures that a search has found. */
#include "arch/vector_length.h"
#include "engine/phases.h"
#include "explain/explain.h"

#include <stdlib.h>

static void explain(tpi_search *search, tpi_tier_run *run)
{
    tpi_group *const group = search->groups[0];
    tpi_failure *const failure = run->verdict->failures;
    tpi_pair pair;
    tpi_pair alone;
    tpi_start_pair(&pair, group->reference, tpi_tested_side(group, run->verdict->tier),
                   &group->pool.arena);
    tpi_start_pair(&alone, group->reference, tpi_tested_side(group, search->job->reference),
                   &group->pool.arena);
    tpi_explain(run->experiment, &pair, &alone, !search->job->settings->replaying, failure);
    /* The report names the length, and a replay on another CPU sets it. */
    if ((search->plan.scalable_tiers & tpi_tier_bit(run->verdict->tier)) &&
        !failure->shrunk.vector_bytes)
        failure->shrunk.vector_bytes = (uint16_t)tpi_own_vector_bytes();
}

/* What is wrong with the reference is the same for every tier that met it in that case. Its own
 * tier must fail too, though that side may not have been given the case. */
static void share_blame(tpi_search *search, const tpi_tier_run *blaming)
{
    TPI_EACH_TIER(tier, search->leaders) {
        tpi_tier_run *const run = &search->runs[tier];
        const bool met_it = run->experiment && run->decided_at == blaming->decided_at &&
                            run->experiment->in_reference;
        if (!met_it && (tier != search->job->reference || run->verdict->outcome != TPI_UNDECIDED))
            continue;
        tpi_take_outcome(run->verdict, blaming->verdict);
        free(run->experiment);
        run->experiment = NULL;
    }
}

void tpi_explain_failures(tpi_search *search)
{
    TPI_EACH_TIER(tier, search->leaders) {
        tpi_tier_run *const run = &search->runs[tier];
        if (!run->experiment)
            continue;
        explain(search, run);
        free(run->experiment);
        run->experiment = NULL;
        if (run->verdict->failures->in_reference)
            share_blame(search, run);
    }
}
