/* Finds out whether a test's routes ran different code, since a library does not say. */
#include "engine/evidence.h"

#include "side/route.h"
#include "tier/detect.h"

/* The open verdicts that need evidence. A plain body that asks for its tier checks the route in its
 * own way. */
static tpi_tier_set tiers_in_doubt(const tpi_search *search)
{
    tpi_tier_set tiers = tpi_undecided_tiers(search) & ~tpi_tier_bit(search->job->reference);
    TPI_EACH_TIER(tier, tiers)
        if (!search->runs[tier].verdict->declared && search->runs[tier].tally.usage.asked)
            tiers &= ~tpi_tier_bit(tier);
    return search->job->settings->replaying ? 0 : tiers;
}

/* A tier whose side has ended, or never started, gets a new one. They all work at once. */
static void trace(tpi_search *search, tpi_evidence *evidence, tpi_tier_set tiers, bool deeply)
{
    tpi_group *const group = search->groups[0];
    tpi_case cases[TPI_MOST_TRACED];
    const tpi_request request = {.task = deeply ? TPI_TRACE_CASES_DEEPLY : TPI_TRACE_CASES,
                                 .cases = cases,
                                 .count = tpi_list_samples(&search->samples, deeply, cases),
                                 .is_quiet = true};
    tpi_side *sides[TP_TIER_COUNT];
    tpi_rewind_arena(&group->pool.arena, 0);
    TPI_EACH_TIER(tier, tiers) {
        sides[tier] = tier == search->job->reference && group->reference
                          ? group->reference
                          : tpi_tested_side(group, tier);
        sides[tier]->request(sides[tier], &request);
    }
    TPI_EACH_TIER(tier, tiers)
        evidence->codes[tier] = sides[tier]->reply(sides[tier]).code;
    evidence->traced |= tiers;
}

void tpi_trace_routes(tpi_search *search, tpi_evidence *evidence)
{
    const tpi_tier_set tiers = tiers_in_doubt(search);
    if (tiers)
        trace(search, evidence, tiers | tpi_tier_bit(search->job->reference), false);
}

static bool any_differs(const tpi_evidence *evidence, tp_tier reference)
{
    TPI_EACH_TIER(tier, evidence->traced)
        if (evidence->codes[tier] && evidence->codes[reference] &&
            evidence->codes[tier] != evidence->codes[reference])
            return true;
    return false;
}

/* Routes that ran the reference's code pass only if another did not, though it need not be in this
 * run. Returns the outcome of those that did. */
static tpi_outcome weigh_same_code(tpi_search *search, tpi_evidence *evidence, bool *warns)
{
    const tp_test_ *const test = &search->job->test->written;
    const tp_tier reference = search->job->reference;
    tpi_test_tiers tiers;
    tpi_tiers_of_test(test, &tiers, (char[TPI_TEXT_SIZE]){""});
    const tpi_tier_set named = tiers.named & tpi_architecture_tiers(TPI_ARCH_HOST);
    for (tpi_tier_set left; (left = named & tpi_detected_tiers() & ~evidence->traced) &&
                            !any_differs(evidence, reference);)
        trace(search, evidence, tpi_tier_bit(tpi_best_tier(left)), false);
    if (!any_differs(evidence, reference))
        trace(search, evidence, evidence->traced, true);
    if (any_differs(evidence, reference))
        return TPI_UNDECIDED;
    /* The mask is verified, so the code may just keep its variants for a newer CPU. */
    *warns = tpi_masks_cpuid(test) && (named & ~tpi_detected_tiers());
    return *warns ? TPI_UNDECIDED : TPI_SAME_CODE;
}

void tpi_weigh_evidence(tpi_search *search, tpi_evidence *evidence)
{
    const uint64_t *const codes = evidence->codes;
    const tp_tier reference = search->job->reference;
    tpi_tier_set same = 0;
    TPI_EACH_TIER(tier, tiers_in_doubt(search)) {
        tpi_verdict *const verdict = search->runs[tier].verdict;
        const bool results_differed = search->runs[tier].tally.results_differed;
        const bool probes_differ = *evidence->reference_probed && *verdict->probed &&
                                   strcmp(evidence->reference_probed, verdict->probed) != 0;
        if (!codes[tier] || !codes[reference])
            verdict->outcome = results_differed || probes_differ ? TPI_UNDECIDED : TPI_NO_EVIDENCE;
        else if (codes[tier] != codes[reference])
            verdict->code = codes[tier];
        else if (!results_differed)
            same |= tpi_tier_bit(tier);
    }
    bool warns = false;
    const tpi_outcome outcome = same ? weigh_same_code(search, evidence, &warns) : TPI_UNDECIDED;
    TPI_EACH_TIER(tier, same) {
        tpi_verdict *const verdict = search->runs[tier].verdict;
        verdict->outcome = outcome;
        if (outcome == TPI_UNDECIDED && !warns && codes[tier] != codes[reference])
            verdict->code = codes[tier];
        else
            verdict->same_as = reference;
        if (warns)
            tpi_warn(verdict, TPI_WARN_SAME_CODE, "");
    }
}
