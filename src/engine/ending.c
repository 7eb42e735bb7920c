/* Ends the sides of a search. */
#include "engine/ending.h"

#include "engine/coverage.h"

static void hear_end(tpi_search *search, tpi_side *side, tpi_tier_set resting, char *probed)
{
    const tpi_reply reply = side->reply(side);
    tpi_gather_coverage(search, side);
    if (probed && reply.probed)
        tpi_set_text(probed, TPI_NAME_SIZE, reply.probed);
    TPI_EACH_TIER(tier, resting & search->leaders) {
        tpi_tier_run *const run = &search->runs[tier];
        tpi_verdict *const verdict = run->verdict;
        TPI_EACH_TIER(other, run->tiers)
            search->has_shared_wrongly |=
                !tpi_run_same_code(tier, other, tpi_sensitivity_of(&side->fixtures_usage));

        /* A side that cannot start says so in each case, and that is no failure of the case. */
        const bool is_misuse = verdict->outcome == TPI_FAILED_CASE &&
                               tpi_worst_failure(verdict)->fault.kind == TPI_MISUSE;
        if (reply.error && (verdict->outcome <= TPI_PASSED || is_misuse)) {
            tpi_free_verdict(verdict);
            tpi_refuse_verdict(verdict, reply.error);
        } else if (reply.has_leaked && verdict->outcome == TPI_UNDECIDED) {
            verdict->outcome = TPI_LEAKED;
        }
    }
}

static void ask_to_end(const tpi_search *search, tpi_side *side)
{
    if (side)
        side->request(side,
                      &(tpi_request){.task = TPI_END_SIDE, .time_limit = search->job->timeout});
}

static void hear_tier(tpi_search *search, tpi_group *group, tp_tier tier)
{
    if (group->tested[tier])
        hear_end(search, group->tested[tier], tpi_tier_bit(tier),
                 search->result->verdicts[tier].probed);
}

void tpi_end_tier(tpi_search *search, tp_tier tier)
{
    tpi_group *const group = search->groups[0];
    ask_to_end(search, group->tested[tier]);
    hear_tier(search, group, tier);
    tpi_close_side(&group->tested[tier]);
}

void tpi_end_sides(tpi_search *search, char reference_probed[TPI_NAME_SIZE])
{
    const tp_tier reference = search->job->reference;
    for (tpi_group **group = search->groups; group < search->groups + search->group_count;
         group++) {
        ask_to_end(search, (*group)->reference);
        TPI_EACH_TIER(tier, TPI_ALL_TIERS)
            ask_to_end(search, (*group)->tested[tier]);
        TPI_EACH_TIER(tier, TPI_ALL_TIERS)
            hear_tier(search, *group, tier);
        if ((*group)->reference)
            hear_end(search, (*group)->reference, TPI_ALL_TIERS, reference_probed);
        tpi_close_sides(*group);
    }
    if (!*reference_probed)
        tpi_set_text(reference_probed, TPI_NAME_SIZE, search->result->verdicts[reference].probed);
}
