/* Adds up the cases that passed, and decides what they prove. */
#include "engine/tally.h"

#include "base/element.h"
#include "base/random.h"

enum {
    /* Once every result has varied, one case in so many is looked at. */
    SAMPLING_PERIOD = 16,
    /* With fewer cases than this, a result may well be constant or NaN. */
    ENOUGH_CASES = 32,
    MOSTLY_NAN_PERCENT = 95,
    LEAST_KEPT_PERCENT = 1,
};

static void add_usage(tpi_usage *total, const tpi_usage *usage)
{
    total->offered |= usage->offered;
    total->chosen |= usage->chosen;
    total->asked |= usage->asked;
    total->asked_in_call |= usage->asked_in_call;
    total->pointers += usage->pointers;
}

static tpi_tier_set sensitivity(const tpi_usage *usage)
{
    return usage->asked ? TPI_ALL_TIERS : usage->offered;
}

void tpi_tally_setup(tpi_tally *tally, tpi_usage usage)
{
    add_usage(&tally->setup, &usage);
    tally->sensitive |= sensitivity(&usage);
}

static tpi_watched *watch(tpi_tally *tally, const tp_site_ *site, uint64_t bits)
{
    for (size_t i = 0; i < tally->watched_count; i++)
        if (tally->watched[i].site == site)
            return &tally->watched[i];
    if (tally->watched_count == TPI_WATCHED_RESULTS)
        return NULL;
    tally->unvaried_count++;
    tally->watched[tally->watched_count] = (tpi_watched){.site = site, .first_bits = bits};
    return &tally->watched[tally->watched_count++];
}

static void see_value(tpi_tally *tally, tpi_watched *watched, uint64_t bits)
{
    if (!watched->varied && bits != watched->first_bits) {
        watched->varied = true;
        tally->unvaried_count--;
    }
}

static void sample(tpi_watched *watched, tp_type type, uint64_t bits)
{
    watched->samples++;
    watched->nans += tpi_is_nan(type, bits);
}

static void watch_item(tpi_tally *tally, const tpi_item *item, uint64_t word)
{
    const uint64_t poison = tpi_poison_bits(item);
    tpi_watched *watched = NULL;
    for (size_t row = 0; row < item->height && !(watched && watched->varied); row++)
        for (size_t i = 0; i < item->width && !(watched && watched->varied); i++) {
            const uint64_t bits = tpi_load(item->type, tpi_row_of(item, row), i);
            if (item->poisoned && bits == poison)
                continue;
            watched = watched ? watched : watch(tally, item->site, bits);
            if (!watched)
                return;
            see_value(tally, watched, bits);
        }
    if (!watched)
        return;
    const uint64_t bits =
        tpi_load(item->type, tpi_row_of(item, tpi_below(word << 32, item->height)),
                 tpi_below(word, item->width));
    watched->cases++;
    if (!item->poisoned || bits != poison)
        sample(watched, item->type, bits);
}

static void watch_results(tpi_tally *tally, const tpi_observation *seen)
{
    const uint64_t word = tpi_random(0, tally->verdict->cases);
    for (const tpi_item *item = seen->items; item < seen->items + seen->item_count; item++) {
        tally->has_inputs = tally->has_inputs || item->site->kind != TPI_SITE_OUT;
        if (tpi_is_compared(item))
            watch_item(tally, item, word);
    }
    tally->has_inputs = tally->has_inputs || seen->draw_count;
    const size_t most_results = 4096;
    for (size_t i = 0; i < seen->result_count && i < most_results; i++) {
        const tpi_result *const result = &seen->results[i];
        tpi_watched *const watched = watch(tally, result->site, result->bits);
        if (watched) {
            watched->cases++;
            see_value(tally, watched, result->bits);
            sample(watched, result->site->type, result->bits);
        }
    }
}

static void note_known(tpi_tally *tally, const tpi_known *known, const tpi_known *happened)
{
    tally->sensitive |= known->tiers;
    if (!(known->tiers & tpi_tier_bit(tally->verdict->tier)))
        return;
    size_t i = 0;
    while (i < tally->expected_count &&
           (tally->expected[i].site != known->site || tally->expected[i].why_address != known->why))
        i++;
    if (i == TPI_MOST_KNOWN)
        return;
    tpi_expected *const expected = &tally->expected[i];
    if (i == tally->expected_count) {
        tally->expected_count++;
        *expected = (tpi_expected){.site = known->site, .why_address = known->why};
        TPI_SET_TEXT(expected->why, known->why ? known->why : "");
    }
    expected->happened = expected->happened || (happened && known->holds);
}

static void note_lengths(tpi_verdict *verdict, const tpi_observation *seen)
{
    for (const tpi_item *item = seen->items; item < seen->items + seen->item_count; item++)
        if (item->site->kind == TPI_SITE_LENGTH && item->value > verdict->longest)
            verdict->longest = item->value;
}

void tpi_tally_case(tpi_tally *tally, const tpi_finding *finding)
{
    tpi_verdict *const verdict = tally->verdict;
    const tpi_observation *const reference = finding->seen[TPI_REFERENCE];
    const tpi_observation *const tested = finding->seen[TPI_TESTED];
    add_usage(&tally->usage, &tested->usage);
    tally->sensitive |= sensitivity(&tested->usage) | sensitivity(&reference->usage);
    tally->entries_differed |= tested->usage.chosen != reference->usage.chosen;
    tally->pointers_differed |= tested->usage.pointers != reference->usage.pointers;
    for (size_t i = 0; i < reference->known_count; i++)
        note_known(tally, &reference->known[i], finding->known);
    if (finding->ending == TPI_TOO_LARGE)
        return;
    verdict->cases++;
    verdict->dropped += finding->ending == TPI_DROPPED;
    verdict->known += finding->known != NULL;
    if (finding->ending != TPI_FINISHED || finding->fault || finding->known)
        return;

    verdict->compared += finding->compared;
    verdict->not_compared += finding->not_compared;
    tally->checks += tested->checks;
    if (finding->max_ulp > verdict->max_ulp) {
        verdict->max_ulp = finding->max_ulp;
        verdict->max_is_integer = finding->max_is_integer;
    }
    verdict->has_oracle |= tested->has_oracle;
    if (tested->oracle_error > verdict->oracle_error)
        verdict->oracle_error = tested->oracle_error;
    if (tested->dirty_upper && !tally->dirty_upper[0])
        TPI_SET_TEXT(tally->dirty_upper, tested->dirty_upper);
    note_lengths(verdict, tested);
    if (tally->unvaried_count || verdict->cases < ENOUGH_CASES ||
        verdict->cases % SAMPLING_PERIOD == 0)
        watch_results(tally, reference);
}

void tpi_branch_tally(tpi_tally *branch, tpi_verdict *verdict, const tpi_tally *tally)
{
    *branch = *tally;
    branch->verdict = verdict;
    branch->usage = (tpi_usage){0};
    branch->checks = 0;
    verdict->tier = tally->verdict->tier;
}

void tpi_join_tally(tpi_tally *tally, const tpi_tally *branch)
{
    tpi_add_counts(tally->verdict, branch->verdict);
    add_usage(&tally->usage, &branch->usage);
    tally->sensitive |= branch->sensitive;
    tally->entries_differed |= branch->entries_differed;
    tally->pointers_differed |= branch->pointers_differed;
    tally->checks += branch->checks;
    if (!tally->dirty_upper[0])
        TPI_SET_TEXT(tally->dirty_upper, branch->dirty_upper);
    for (size_t i = 0; i < tally->expected_count; i++)
        tally->expected[i].happened |= branch->expected[i].happened;
    for (size_t i = 0; i < tally->watched_count; i++)
        if (branch->watched[i].varied)
            see_value(tally, &tally->watched[i], ~tally->watched[i].first_bits);
}

void tpi_add_counts(tpi_verdict *verdict, const tpi_verdict *part)
{
    verdict->cases += part->cases - part->dropped;
    verdict->known += part->known;
    verdict->compared += part->compared;
    verdict->not_compared += part->not_compared;
    if (part->max_ulp > verdict->max_ulp) {
        verdict->max_ulp = part->max_ulp;
        verdict->max_is_integer = part->max_is_integer;
    }
    verdict->has_oracle |= part->has_oracle;
    if (part->oracle_error > verdict->oracle_error)
        verdict->oracle_error = part->oracle_error;
    if (part->longest > verdict->longest)
        verdict->longest = part->longest;
}

bool tpi_mostly_dropped(const tpi_verdict *verdict)
{
    return verdict->dropped &&
           (verdict->cases - verdict->dropped) * 100 < verdict->cases * LEAST_KEPT_PERCENT;
}

void tpi_tally_code(const tpi_tally *tally)
{
    tpi_verdict *const verdict = tally->verdict;
    const tpi_usage *const usage = &tally->usage;
    /* Code that reads the tier can do anything with it, unless it only fills a function table. */
    if (usage->asked_in_call || (usage->asked && !usage->pointers))
        return;
    const tp_tier chosen = tpi_best_tier(usage->chosen | tpi_tier_bit(TP_TIER_SCALAR));
    if (!usage->pointers && chosen != verdict->tier)
        verdict->same_as = chosen;
    else if (verdict->declared && !tally->pointers_differed && !tally->entries_differed &&
             verdict->tier != verdict->reference)
        verdict->same_as = verdict->reference;
    else if (usage->pointers)
        verdict->code = tpi_random(usage->pointers, usage->chosen) | 1;
}

tpi_outcome tpi_find_empty_pass(const tpi_tally *tally, bool routed)
{
    const tpi_verdict *const verdict = tally->verdict;
    const tpi_usage *const usage = &tally->usage;
    if (tpi_mostly_dropped(verdict))
        return TPI_MOSTLY_DROPPED;
    if (!routed && !usage->asked && !usage->chosen) {
        /* A table that was filled once gives both sides the same functions. */
        if (verdict->declared && (tally->setup.asked || tally->setup.chosen) &&
            !tally->pointers_differed && (tally->setup.asked || !usage->pointers))
            return TPI_TIER_CACHED;
        if (!usage->pointers)
            return TPI_NOT_CONSULTED;
    }
    if (verdict->declared && !verdict->compared && !tally->checks && !verdict->known)
        return TPI_NOTHING_COMPARED;
    return TPI_PASSED;
}

void tpi_tally_warnings(const tpi_tally *tally, bool whole_plan)
{
    tpi_verdict *const verdict = tally->verdict;
    if (tally->dirty_upper[0])
        tpi_warn(verdict, TPI_WARN_DIRTY_UPPER, tally->dirty_upper);
    if (!whole_plan)
        return;
    for (size_t i = 0; i < tally->expected_count; i++)
        if (!tally->expected[i].happened)
            tpi_warn(verdict, TPI_WARN_STALE_KNOWN, tally->expected[i].why);
    for (const tpi_watched *watched = tally->watched;
         watched < tally->watched + tally->watched_count; watched++) {
        char name[TPI_NAME_SIZE];
        tpi_name_site(name, watched->site);
        if (watched->samples >= ENOUGH_CASES &&
            watched->nans * 100 >= watched->samples * MOSTLY_NAN_PERCENT)
            tpi_warn(verdict, TPI_WARN_MOSTLY_NAN, name);
        else if (tally->has_inputs && watched->cases >= ENOUGH_CASES && !watched->varied)
            tpi_warn(verdict, TPI_WARN_CONSTANT, name);
    }
}
