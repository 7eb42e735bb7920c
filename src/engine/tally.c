/* Adds up one tier's cases, and decides what they prove. */
#include "engine/tally.h"

#include "base/random.h"

enum {
    LEAST_KEPT_PERCENT = 1
};

void tpi_tally_usage(tpi_tally *tally, const tpi_finding *finding)
{
    const tpi_observation *const reference = finding->seen[TPI_REFERENCE];
    const tpi_observation *const tested = finding->seen[TPI_TESTED];
    tpi_add_usage(&tally->usage, &tested->usage);
    tally->entries_differed |= tested->usage.owners != reference->usage.owners;
    tally->reference_changes_statics |= reference->usage.changes_statics;
    tally->pointers_differed |= tested->usage.pointers != reference->usage.pointers;
    if (tested->dirty_upper && !tally->dirty_upper[0])
        TPI_SET_TEXT(tally->dirty_upper, tested->dirty_upper);
}

static void note_known(tpi_tally *tally, const tpi_known *known, bool happened)
{
    const char *const why = known->why ? known->why : "";
    tpi_expected *expected = tally->expected;
    const tpi_expected *const end = expected + tally->expected_count;
    while (expected < end && (expected->site != known->site->identity ||
                              strncmp(expected->why, why, sizeof expected->why - 1) != 0))
        expected++;
    if (expected == tally->expected + TPI_MOST_KNOWN)
        return;
    if (expected == end) {
        tally->expected_count++;
        *expected = (tpi_expected){.site = known->site->identity};
        TPI_SET_TEXT(expected->why, why);
    }
    expected->happened |= happened && known->holds;
}

/* Returns whether the case excuses every value. */
static bool tally_known(tpi_tally *tally, tp_tier tier, const tpi_finding *finding)
{
    const tpi_observation *const reference = finding->seen[TPI_REFERENCE];
    if (!reference->known_count && !finding->known)
        return false;
    for (size_t i = 0; i < reference->known_count; i++) {
        const tpi_known *const known = &reference->known[i];
        if (known->tiers & tpi_tier_bit(tier))
            note_known(tally, known, finding->known_kinds >> known->kind & 1);
    }
    if (finding->known)
        TPI_SET_TEXT(tally->last_excuse, finding->known->why ? finding->known->why : "");
    const tpi_excuses excuses = tpi_excuses_for(finding->seen, TPI_TESTED, tier);
    return tpi_excuses_all_values(&excuses) ||
           (finding->known && !finding->compared &&
            (reference->comparable || !finding->seen[TPI_TESTED]->has_returned));
}

void tpi_tally_case(tpi_tally *tally, tpi_verdict *verdict, const tpi_finding *finding)
{
    const tpi_observation *const reference = finding->seen[TPI_REFERENCE];
    const tpi_observation *const tested = finding->seen[TPI_TESTED];
    tpi_tally_usage(tally, finding);
    const bool is_excused = tally_known(tally, verdict->tier, finding);
    if (finding->ending == TPI_TOO_LARGE)
        return;
    verdict->cases++;
    verdict->dropped += finding->ending == TPI_DROPPED;
    verdict->known += finding->known != NULL;
    tally->results_differed |= finding->max_ulp > 0 || (finding->known && !reference->fault);
    tally->checks += tested->checks;
    if (finding->ending != TPI_FINISHED || finding->fault)
        return;

    const bool compares = finding->compared || tested->checks || (finding->known && is_excused);
    tally->comparing_cases += compares;
    tally->excused_cases += compares && is_excused;
    verdict->compared += finding->compared;
    verdict->not_compared += finding->not_compared;
    if (finding->max_ulp > verdict->max_ulp) {
        verdict->max_ulp = finding->max_ulp;
        verdict->max_is_integer = finding->max_is_integer;
    }
    tpi_measure_error(&verdict->error, finding);
    verdict->has_oracle |= tested->has_oracle;
    if (tested->oracle_error > verdict->oracle_error)
        verdict->oracle_error = tested->oracle_error;
    if (reference->longest > verdict->longest)
        verdict->longest = reference->longest;
}

bool tpi_mostly_dropped(const tpi_verdict *verdict)
{
    return verdict->dropped &&
           (verdict->cases - verdict->dropped) * 100 < verdict->cases * LEAST_KEPT_PERCENT;
}

static bool is_mostly_excused(const tpi_tally *tally, const tpi_verdict *verdict)
{
    const uint64_t left = tally->comparing_cases - tally->excused_cases;
    return verdict->known && left * 100 < tally->comparing_cases * LEAST_KEPT_PERCENT;
}

void tpi_tally_code(const tpi_tally *tally, tpi_verdict *verdict)
{
    tpi_usage usage = tally->usage;
    usage.asked |= tally->fixtures_usage.asked;
    usage.owners |= verdict->declared ? 0 : tally->fixtures_usage.owners;
    /* Code that reads the tier can do anything with it, unless it only fills a function table. */
    if (usage.asked_in_call || (usage.asked && !usage.pointers))
        return;
    const tp_tier chosen = tpi_best_tier(usage.owners | tpi_tier_bit(TP_TIER_SCALAR));
    if (!usage.pointers && chosen != verdict->tier)
        verdict->same_as = chosen;
    else if (verdict->declared && !tally->pointers_differed && !tally->entries_differed &&
             verdict->tier != verdict->reference)
        verdict->same_as = verdict->reference;
    else if (usage.pointers)
        verdict->code = tpi_random(usage.pointers, usage.owners) | 1;
}

tpi_outcome tpi_find_empty_pass(const tpi_tally *tally, tpi_verdict *verdict, bool routed)
{
    const tpi_usage *const usage = &tally->usage;
    const tpi_usage *const fixtures = &tally->fixtures_usage;
    if (tpi_mostly_dropped(verdict))
        return TPI_MOSTLY_DROPPED;
    /* A pointer that nothing chose, and that the reference called too, is compared with itself. */
    const bool has_tested_pointer =
        usage->pointers && (tally->pointers_differed || tally->checks || !verdict->declared ||
                            verdict->tier == verdict->reference);
    if (!routed && !usage->asked && !usage->chosen && !has_tested_pointer && !fixtures->asked) {
        if (!fixtures->chosen)
            return TPI_NOT_CONSULTED;
        if (verdict->declared)
            return TPI_TIER_CACHED;
    }
    if (is_mostly_excused(tally, verdict)) {
        TPI_SET_TEXT(verdict->text, tally->last_excuse);
        return TPI_KNOWN_TO_DIFFER;
    }
    if (verdict->declared && !verdict->compared && !tally->checks)
        return TPI_NOTHING_COMPARED;
    return TPI_UNDECIDED;
}

void tpi_tally_warnings(const tpi_tally *tally, tpi_verdict *verdict, bool whole_plan)
{
    if (tally->dirty_upper[0])
        tpi_warn(verdict, TPI_WARN_DIRTY_UPPER, tally->dirty_upper);
    if (tally->usage.changes_statics && !tally->reference_changes_statics &&
        verdict->tier != verdict->reference)
        tpi_warn(verdict, TPI_WARN_NOT_REENTRANT, "");
    for (size_t i = 0; whole_plan && i < tally->expected_count; i++)
        if (!tally->expected[i].happened)
            tpi_warn(verdict, TPI_WARN_STALE_KNOWN, tally->expected[i].why);
}
