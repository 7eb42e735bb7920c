/* Explains the failures that a search has found, and says which names and tiers have each. */
#include "arch/vector_length.h"
#include "engine/phases.h"
#include "explain/distinct.h"

static void add_to_name(tpi_verdict *verdict, const char *text, size_t failure)
{
    tpi_named_result *name = verdict->names;
    while (name && name < verdict->names + verdict->name_count && strcmp(name->name, text) != 0)
        name++;
    if (!name || name == verdict->names + verdict->name_count ||
        failure >= verdict->failure_count || name->failure_count == sizeof name->failures ||
        memchr(name->failures, (int)failure, name->failure_count))
        return;
    name->failures[name->failure_count++] = (uint8_t)failure;
}

static const char *text_of_name(const tpi_name_table *table, size_t number)
{
    return number < table->count ? table->names[number].text : table->fallback;
}

static void name_failures(const tpi_name_table *table, const tpi_sightings *sightings,
                          tpi_verdict *verdict)
{
    tpi_list_names(table, verdict);
    for (uint32_t i = 0; i < verdict->failure_count; i++) {
        tpi_failure *const failure = &verdict->failures[i];
        failure->number = i;
        TPI_SET_TEXT(failure->name, text_of_name(table, sightings->names_of_failures[i]));
        add_to_name(verdict, failure->name, i);
    }
    for (size_t i = 0; i < sightings->count; i++)
        add_to_name(verdict, text_of_name(table, sightings->list[i].name),
                    sightings->list[i].failure);
}

static void explain(tpi_search *search, tpi_tier_run *run)
{
    tpi_group *const group = search->groups[0];
    tpi_verdict *const verdict = run->verdict;
    tpi_pair pair;
    tpi_pair alone;
    tpi_start_pair(&pair, group->reference, tpi_tested_side(group, verdict->tier),
                   &group->pool.arena);
    tpi_start_pair(&alone, group->reference, tpi_tested_side(group, search->job->reference),
                   &group->pool.arena);
    tpi_find_distinct_failures(run->sightings, &pair, &alone, !search->job->settings->replaying,
                               verdict);
    name_failures(&search->names, run->sightings, verdict);
    /* The report names the length, and a replay on another CPU sets it. */
    for (size_t i = 0; i < verdict->failure_count; i++)
        if ((search->plan.scalable_tiers & tpi_tier_bit(verdict->tier)) &&
            !verdict->failures[i].shrunk.vector_bytes)
            verdict->failures[i].shrunk.vector_bytes = (uint16_t)tpi_own_vector_bytes();
}

static bool is_all_in_reference(const tpi_sightings *sightings)
{
    for (size_t i = 0; i < sightings->count; i++)
        if (!sightings->list[i].symptom.in_reference)
            return false;
    return true;
}

/* What is wrong with the reference alone is the same for every tier that met nothing else. Its own
 * tier must fail too, though that side may not have been given the case. */
static void share_blame(tpi_search *search, const tpi_tier_run *blaming)
{
    for (size_t i = 0; i < blaming->verdict->failure_count; i++)
        if (!blaming->verdict->failures[i].in_reference)
            return;
    TPI_EACH_TIER(tier, search->leaders) {
        tpi_tier_run *const run = &search->runs[tier];
        const bool met_it = run->sightings && run->verdict->outcome == TPI_FAILED_CASE &&
                            is_all_in_reference(run->sightings);
        if (!met_it && (tier != search->job->reference || run->verdict->outcome != TPI_UNDECIDED))
            continue;
        tpi_take_outcome(run->verdict, blaming->verdict);
        tpi_free_sightings(&run->sightings);
    }
}

static bool is_same_failure(const tpi_failure *a, const tpi_failure *b)
{
    return a->fault.kind == b->fault.kind && a->severity == b->severity && a->causes == b->causes &&
           a->in_reference == b->in_reference && strcmp(a->name, b->name) == 0 &&
           strcmp(a->fault.name, b->fault.name) == 0 && strcmp(a->fault.text, b->fault.text) == 0 &&
           strcmp(a->advice, b->advice) == 0 && a->row_count == b->row_count &&
           (!a->row_count || memcmp(a->rows->bits, b->rows->bits, sizeof a->rows->bits) == 0);
}

void tpi_find_tiers_of_failures(tpi_verdict verdicts[TP_TIER_COUNT], tpi_tier_set tiers)
{
    TPI_EACH_TIER(tier, tiers)
        for (size_t i = 0;
             verdicts[tier].outcome == TPI_FAILED_CASE && i < verdicts[tier].failure_count; i++)
            TPI_EACH_TIER(other, tiers)
                for (size_t k = 0; k < verdicts[other].failure_count; k++)
                    if (verdicts[tier].failures[i].has_case &&
                        is_same_failure(&verdicts[tier].failures[i], &verdicts[other].failures[k]))
                        verdicts[tier].failures[i].tiers |= tpi_tier_bit(other);
}

void tpi_explain_failures(tpi_search *search)
{
    TPI_EACH_TIER(tier, search->leaders) {
        tpi_tier_run *const run = &search->runs[tier];
        const bool has_failures = run->sightings && run->verdict->outcome == TPI_FAILED_CASE;
        if (has_failures)
            explain(search, run);
        tpi_free_sightings(&run->sightings);
        if (has_failures)
            share_blame(search, run);
    }
}
