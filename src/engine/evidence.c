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
static void survey(tpi_search *search, tpi_evidence *evidence, tpi_tier_set tiers, bool deeply)
{
    tpi_group *const group = search->groups[0];
    tpi_case cases[TPI_MOST_SAMPLES];
    const tpi_request request = {.task = deeply ? TPI_SURVEY_CASES_DEEPLY : TPI_SURVEY_CASES,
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
    evidence->surveyed |= tiers;
}

void tpi_survey_routes(tpi_search *search, tpi_evidence *evidence)
{
    const tpi_tier_set tiers = tiers_in_doubt(search);
    if (tiers)
        survey(search, evidence, tiers | tpi_tier_bit(search->job->reference), false);
}

/* Those of the surveyed routes that ran other code than the reference. */
static tpi_tier_set with_own_code(const tpi_evidence *evidence, tp_tier reference)
{
    tpi_tier_set tiers = 0;
    TPI_EACH_TIER(tier, evidence->codes[reference] ? evidence->surveyed : 0)
        if (evidence->codes[tier] && evidence->codes[tier] != evidence->codes[reference])
            tiers |= tpi_tier_bit(tier);
    return tiers;
}

static tpi_tier_set between(tp_tier reference, tp_tier tier)
{
    return tpi_tier_closure(tier) & ~tpi_tier_closure(reference) & ~tpi_tier_bit(tier);
}

/* A route that ran the reference's code passes if the library just has nothing for so low a tier:
 * another route has code of its own, and no lower one has. */
static tpi_outcome outcome_of_same_code(tpi_tier_set own, tp_tier reference, tp_tier tier)
{
    return !own ? TPI_SAME_CODE : own & between(reference, tier) ? TPI_FELL_BACK : TPI_UNDECIDED;
}

/* The other routes need not be in this run. Before any route fails, all get a deeper look. */
static void survey_further(tpi_search *search, tpi_evidence *evidence, tpi_tier_set same,
                           tpi_tier_set others)
{
    const tp_tier reference = search->job->reference;
    bool fails = false;
    TPI_EACH_TIER(tier, same) {
        survey(search, evidence, others & between(reference, tier) & ~evidence->surveyed, false);
        while (!with_own_code(evidence, reference) && (others & ~evidence->surveyed))
            survey(search, evidence, tpi_tier_bit(tpi_best_tier(others & ~evidence->surveyed)),
                   false);
        fails |= outcome_of_same_code(with_own_code(evidence, reference), reference, tier) !=
                 TPI_UNDECIDED;
    }
    if (fails)
        survey(search, evidence, evidence->surveyed, true);
}

void tpi_weigh_evidence(tpi_search *search, tpi_evidence *evidence)
{
    const tp_test_ *const test = &search->job->test->written;
    const tp_tier reference = search->job->reference;
    tpi_test_tiers tiers;
    tpi_tiers_of_test(test, &tiers, (char[TPI_TEXT_SIZE]){""});
    const tpi_tier_set named = tiers.named & tpi_architecture_tiers(TPI_ARCH_HOST);

    tpi_tier_set same = 0;
    TPI_EACH_TIER(tier, tiers_in_doubt(search)) {
        tpi_verdict *const verdict = search->runs[tier].verdict;
        const bool results_differed = search->runs[tier].tally.results_differed;
        const bool probes_differ = *evidence->reference_probed && *verdict->probed &&
                                   strcmp(evidence->reference_probed, verdict->probed) != 0;
        if (!evidence->codes[tier] || !evidence->codes[reference])
            verdict->outcome = results_differed || probes_differ ? TPI_UNDECIDED : TPI_NO_EVIDENCE;
        else if (evidence->codes[tier] == evidence->codes[reference] && !results_differed)
            same |= tpi_tier_bit(tier);
    }
    survey_further(search, evidence, same, named & tpi_detected_tiers());

    const tpi_tier_set own = with_own_code(evidence, reference);
    TPI_EACH_TIER(tier, own & tiers_in_doubt(search))
        search->runs[tier].verdict->code = evidence->codes[tier];
    TPI_EACH_TIER(tier, same & ~own) {
        tpi_verdict *const verdict = search->runs[tier].verdict;
        verdict->same_as = reference;
        /* The mask is verified, so the code may just keep its variants for a newer CPU. */
        if (!own && tpi_masks_cpuid(test) && (named & ~tpi_detected_tiers()))
            tpi_warn(verdict, TPI_WARN_SAME_CODE, "");
        else
            verdict->outcome = outcome_of_same_code(own, reference, tier);
        if (verdict->outcome == TPI_FELL_BACK)
            TPI_SET_TEXT(verdict->text,
                         tp_tier_name(tpi_best_tier(own & between(reference, tier))));
    }
}
