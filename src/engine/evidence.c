/* Finds out whether a test's routes ran different code, since a library does not say. */
#include "engine/evidence.h"

#include "side/route/route.h"
#include "side/route/routed.h"
#include "tier/detect.h"

#include <xxhash.h>

enum {
    /* Long enough for a vector loop, and quick to step through. */
    VARIED_SIZE = 128,
    QUICK_VARIED_SAMPLES = 4,
    MOST_TRACED = TPI_SIZE_SAMPLES + TPI_VARIED_SAMPLES,
};

/* The product of the lengths, or for a body with none the most that it declared of anything. */
static uint64_t size_of_case(const tpi_observation *seen, bool *has_choices)
{
    uint64_t product = 1;
    uint64_t most = seen->draw_count > seen->result_count ? seen->draw_count : seen->result_count;
    bool has_lengths = false;
    for (const tpi_item *item = seen->items; item < seen->items + seen->item_count; item++) {
        *has_choices |= item->site->kind == TPI_SITE_CHOICE;
        has_lengths |= item->site->kind == TPI_SITE_LENGTH;
        if (item->site->kind == TPI_SITE_LENGTH)
            product *= item->value;
        else if (tpi_elements(item) > most)
            most = tpi_elements(item);
    }
    return has_lengths ? product : most;
}

/* Keeps the largest case below the limit, or failing that the smallest. */
static void offer(tpi_sample *sample, const tpi_case *tried, uint64_t size, uint64_t limit)
{
    const bool is_better =
        sample->size < limit ? size < limit && size > sample->size : size < sample->size;
    if (sample->is_taken && !is_better)
        return;
    sample->is_taken = true;
    sample->size = size;
    tpi_copy_case(&sample->chosen, tried);
}

void tpi_sample_case(tpi_evidence *evidence, const tpi_case *tried, const tpi_finding *finding)
{
    /* A short call may be scalar on every route, and a long one may have a kernel of its own. */
    static const uint64_t limits[TPI_SIZE_SAMPLES] = {8, 128, 2048, 300000};
    const tpi_observation *const seen = finding->seen[TPI_REFERENCE];
    evidence->results_differed |=
        finding->max_ulp > 0 || (finding->known && !finding->in_reference);
    evidence->asked |= seen->usage.asked;
    if (seen->ending != TPI_FINISHED || seen->fault.kind != TPI_NO_FAULT)
        return;

    const uint64_t size = size_of_case(seen, &evidence->has_choices);
    size_t class = 0;
    while (class + 1 < TPI_SIZE_SAMPLES && size >= limits[class])
        class ++;
    offer(&evidence->by_size[class], tried, size, limits[class]);
    const uint64_t variety = XXH3_64bits(tried->choices, sizeof tried->choices) + tried->pattern;
    if (size < VARIED_SIZE || !evidence->varied[variety % TPI_VARIED_SAMPLES].is_taken)
        offer(&evidence->varied[variety % TPI_VARIED_SAMPLES], tried, size, VARIED_SIZE);
}

static void trace(const tpi_evidence *evidence, const tpi_job *job, tpi_tier_set tiers, bool deeply,
                  uint64_t codes[TP_TIER_COUNT])
{
    tpi_case cases[MOST_TRACED];
    size_t count = 0;
    for (size_t i = 0; i < TPI_SIZE_SAMPLES; i++)
        if (evidence->by_size[i].is_taken)
            tpi_copy_case(&cases[count++], &evidence->by_size[i].chosen);
    const size_t quick = evidence->has_choices ? QUICK_VARIED_SAMPLES : 0;
    const size_t wanted = deeply ? MOST_TRACED : count + quick;
    for (size_t i = 0; i < TPI_VARIED_SAMPLES && count < wanted; i++)
        if (evidence->varied[i].is_taken)
            tpi_copy_case(&cases[count++], &evidence->varied[i].chosen);
    /* Some kernels are taken only when every pointer is aligned. */
    for (size_t i = 1; i < count; i += 2)
        memset(cases[i].places, TPI_PLACE_ALIGNED, sizeof cases[i].places);
    tpi_trace_routes(&job->body, tiers, cases, count, deeply, codes);
}

static bool any_differs(const uint64_t codes[TP_TIER_COUNT], tp_tier reference)
{
    for (tp_tier tier = 0; tier < TP_TIER_COUNT; tier++)
        if (codes[tier] && codes[reference] && codes[tier] != codes[reference])
            return true;
    return false;
}

/* This route ran the reference's code. That passes only if another route did not. */
static void weigh_same_code(const tpi_evidence *evidence, const tpi_job *job, tpi_verdict *verdict,
                            uint64_t codes[TP_TIER_COUNT])
{
    const tp_tier reference = verdict->reference;
    const tpi_tier_set pair = tpi_tier_bit(verdict->tier) | tpi_tier_bit(reference);
    tpi_test_tiers tiers;
    tpi_tiers_of_test(job->body.test, &tiers, verdict->text);
    const tpi_tier_set named = tiers.named & tpi_architecture_tiers(TPI_ARCH_HOST);
    const tpi_tier_set others = named & tpi_detected_tiers() & ~pair;
    verdict->same_as = reference;
    for (tpi_tier_set left = others; left; left &= ~tpi_tier_bit(tpi_best_tier(left))) {
        trace(evidence, job, tpi_tier_bit(tpi_best_tier(left)), false, codes);
        if (any_differs(codes, reference))
            return;
    }

    trace(evidence, job, others | pair, true, codes);
    if (any_differs(codes, reference)) {
        if (codes[verdict->tier] != codes[reference]) {
            verdict->same_as = (tp_tier)TPI_NO_TIER;
            verdict->code = codes[verdict->tier];
        }
    } else if (tpi_masks_cpuid(job->body.test) && (named & ~tpi_detected_tiers())) {
        /* The mask is verified, so the code may just keep its variants for a newer CPU. */
        tpi_warn(verdict, TPI_WARN_SAME_CODE, "");
    } else {
        verdict->outcome = TPI_SAME_CODE;
    }
}

static void weigh_traces(const tpi_evidence *evidence, const tpi_job *job, tpi_verdict *verdict,
                         bool probes_differ)
{
    uint64_t codes[TP_TIER_COUNT] = {0};
    const tp_tier tier = verdict->tier;
    trace(evidence, job, tpi_tier_bit(tier) | tpi_tier_bit(verdict->reference), false, codes);
    if (!codes[tier] || !codes[verdict->reference]) {
        if (!evidence->results_differed && !probes_differ)
            verdict->outcome = TPI_NO_EVIDENCE;
    } else if (codes[tier] != codes[verdict->reference]) {
        verdict->code = codes[tier];
    } else if (!evidence->results_differed) {
        weigh_same_code(evidence, job, verdict, codes);
    }
}

void tpi_weigh_evidence(const tpi_evidence *evidence, const tpi_job *job, tpi_pair *pair,
                        tpi_verdict *verdict)
{
    char names[TPI_ROLE_COUNT][TPI_NAME_SIZE] = {{0}};
    for (tpi_role role = 0; role < TPI_ROLE_COUNT; role++) {
        char error[TPI_TEXT_SIZE];
        const bool is_misuse =
            verdict->outcome == TPI_FAILED_CASE && verdict->failure.fault.kind == TPI_MISUSE;
        if (!tpi_finish_routed_side(pair->sides[role], names[role], error) &&
            (verdict->outcome == TPI_PASSED || is_misuse)) {
            verdict->outcome = TPI_CANNOT_RUN;
            TPI_SET_TEXT(verdict->text, error);
        }
    }
    TPI_SET_TEXT(verdict->probed, names[TPI_TESTED]);
    tpi_close_pair(pair);

    /* A plain body that asks for its tier checks the route in its own way. */
    const bool checks_itself = !verdict->declared && evidence->asked;
    if (verdict->outcome != TPI_PASSED || verdict->tier == verdict->reference ||
        job->settings->replaying || checks_itself)
        return;
    weigh_traces(evidence, job, verdict,
                 *names[TPI_REFERENCE] && *names[TPI_TESTED] &&
                     strcmp(names[TPI_REFERENCE], names[TPI_TESTED]) != 0);
}
