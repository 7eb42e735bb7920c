/* What one finding does to a search. */
#include "engine/search.h"

#include "explain/describe.h"

#include <signal.h>

enum {
    /* Each takes a millisecond to start again, and runs the fixtures again. */
    MOST_SPOILT_PROCESSES = 16
};

tpi_tier_set tpi_undecided_tiers(const tpi_search *search)
{
    tpi_tier_set undecided = 0;
    TPI_EACH_TIER(tier, search->leaders)
        if (search->runs[tier].verdict->outcome == TPI_UNDECIDED)
            undecided |= tpi_tier_bit(tier);
    return undecided;
}

tpi_tier_set tpi_active_tiers(const tpi_search *search)
{
    tpi_tier_set active = tpi_undecided_tiers(search);
    TPI_EACH_TIER(tier, active)
        active &= ~(search->runs[tier].is_complete ? tpi_tier_bit(tier) : 0);
    return active;
}

tpi_tier_run *tpi_start_tier_run(tpi_search *search, tp_tier tier)
{
    search->leaders |= tpi_tier_bit(tier);
    search->runs[tier].verdict = &search->result->verdicts[tier];
    search->runs[tier].tiers = tpi_tier_bit(tier);
    return &search->runs[tier];
}

static tpi_tier_set tiers_like(tp_tier leader, tpi_tier_set tiers, tpi_tier_set sensitive)
{
    TPI_EACH_TIER(tier, tiers)
        if (!tpi_run_same_code(leader, tier, sensitive))
            tiers &= ~tpi_tier_bit(tier);
    return tiers;
}

tpi_tier_set tpi_split_run(tpi_search *search, tpi_tier_run *run, tpi_tier_set sensitive)
{
    const tpi_tier_set before = search->leaders;
    tpi_tier_set left = run->tiers;
    run->sensitive |= sensitive;
    run->tiers = tiers_like(run->verdict->tier, left, run->sensitive);
    for (left &= ~run->tiers; left;) {
        const tp_tier tier = tpi_lowest_tier(left);
        search->runs[tier] = *run;
        tpi_tier_run *const branch = tpi_start_tier_run(search, tier);
        branch->tiers = tiers_like(tier, left, run->sensitive);
        branch->first_seen = NULL;
        branch->sightings = NULL;
        tpi_copy_verdict(branch->verdict, run->verdict);
        branch->verdict->tier = tier;
        left &= ~branch->tiers;
    }
    return search->leaders & ~before;
}

/* Whether the tested side ended as the test's .signal or .exit_code says that it should. */
static bool ends_as_expected(const ParityTest_options *options, const tpi_finding *finding)
{
    const tpi_fault *const fault = finding->seen[TPI_TESTED]->fault;
    if (!fault)
        return false;
    if (fault->kind == TPI_EXIT)
        return options->exit_code && (fault->exit.status & UINT8_MAX) == options->exit_code;
    return fault->kind == TPI_CRASH ? fault->crash.signal == options->signal
                                    : options->signal == SIGSEGV && tpi_is_at_guard(fault);
}

/* For what cannot be shrunk: a plain body, or a mistake in the test. */
static void fail(tpi_tier_run *run, const tpi_judged *judged)
{
    tpi_verdict *const verdict = run->verdict;
    tpi_finding finding = judged->finding;
    verdict->outcome = TPI_FAILED_CASE;
    /* Only a plain body goes on after a fault, and so has several. */
    const size_t count = verdict->declared ? 1 : finding.seen[TPI_TESTED]->fault_count;
    for (size_t i = 0; i < count; i++, finding.fault++) {
        tpi_failure *const failure = tpi_add_failure(verdict);
        if (!failure)
            return;
        tpi_describe(failure, judged->tried, &finding, false);
        failure->has_case = verdict->declared;
    }
}

/* Keeps a failing case to be explained. Returns whether the search for more can go on. */
static bool keep_sighting(tpi_search *search, tpi_tier_run *run, const tpi_judged *judged,
                          tpi_met_name *name)
{
    const tpi_finding *const finding = &judged->finding;
    tpi_add_sighting(&run->sightings, name ? (size_t)(name - search->names.names) : SIZE_MAX,
                     judged->tried, finding);
    if (name)
        name->failed |= tpi_tier_bit(run->verdict->tier);
    run->spoilt_processes +=
        finding->seen[TPI_REFERENCE]->spoils_process || finding->seen[TPI_TESTED]->spoils_process;
    return search->outlasts_faults && run->sightings && !run->sightings->is_incomplete &&
           finding->fault->kind != TPI_HANG && run->spoilt_processes < MOST_SPOILT_PROCESSES;
}

/* Fails a tier before its search is over. */
static void stop(const tpi_search *search, tpi_tier_run *run, const tpi_judged *judged)
{
    run->decided_at = judged->number;
    run->verdict->outcome = TPI_FAILED_CASE;
    run->verdict->more_may_remain = !search->job->settings->replaying;
    if (!run->sightings)
        tpi_refuse_verdict(run->verdict, tp_status_text(TP_ERROR_MEMORY));
}

static void time_out(tpi_search *search, tpi_verdict *verdict, const tpi_judged *judged)
{
    const tpi_observation *const *const seen = judged->finding.seen;
    search->result->figures[verdict->tier].timed_out = true;
    verdict->outcome = TPI_NO_VERDICT;
    TPI_SET_TEXT(verdict->text, "the time ran out");
    tpi_failure *const failure = seen[TPI_TESTED]->declared ? tpi_add_failure(verdict) : NULL;
    if (failure) {
        failure->has_case = true;
        failure->in_reference = seen[TPI_REFERENCE]->ending == TPI_TIMED_OUT && verdict->declared;
        tpi_copy_case(&failure->shrunk, judged->tried);
    }
}

bool tpi_decide_by_case(tpi_search *search, tpi_tier_run *run, const tpi_judged *judged)
{
    const tpi_finding *const finding = &judged->finding;
    if (!finding->fault && finding->ending < TPI_SKIPPED)
        return false;
    tpi_verdict *const verdict = run->verdict;
    tpi_met_name *const name = tpi_meet_name(&search->names, finding);
    const bool is_of_code = finding->fault && finding->fault->kind != TPI_MISUSE;
    if (is_of_code && name && !name->is_selected)
        return false;
    /* With several groups, an earlier case can be judged after a later one. It takes its place. */
    tpi_free_verdict(verdict);
    if (verdict->outcome != TPI_UNDECIDED)
        tpi_free_sightings(&run->sightings);
    const bool is_sighting = is_of_code && verdict->declared && !search->is_visiting &&
                             !ends_as_expected(tpi_options_of(search), finding);
    if (is_sighting && keep_sighting(search, run, judged, name))
        return true;
    if (is_sighting || run->sightings) {
        stop(search, run, judged);
        return true;
    }
    run->decided_at = judged->number;
    if (search->is_visiting) {
        verdict->outcome = TPI_OTHER_SHARD;
    } else if (ends_as_expected(tpi_options_of(search), finding)) {
        verdict->outcome = TPI_PASSED;
    } else if (finding->fault) {
        fail(run, judged);
    } else if (finding->ending == TPI_TIMED_OUT) {
        time_out(search, verdict, judged);
    } else if (finding->seen[TPI_TESTED]->ending != TPI_SKIPPED && !tpi_options_of(search)->via) {
        /* A route may be missing from a library, but the reference tier's code is always there. */
        verdict->outcome = TPI_CANNOT_RUN;
        tpi_fail_with(
            verdict->text,
            "the test was skipped on the reference (%s) but not on this tier, which then has "
            "nothing to be compared with: %.500s\nLeave tiers out with .tiers instead.",
            tp_tier_name(verdict->reference), finding->seen[TPI_REFERENCE]->reason);
    } else {
        const tpi_role role =
            finding->seen[TPI_TESTED]->ending == TPI_SKIPPED ? TPI_TESTED : TPI_REFERENCE;
        verdict->outcome = TPI_SKIPPED_BY_TEST;
        TPI_SET_TEXT(verdict->text, finding->seen[role]->reason);
    }
    return true;
}

void tpi_count_case(tpi_search *search, tpi_tier_run *run, const tpi_judged *judged)
{
    const tpi_observation *const reference = judged->finding.seen[TPI_REFERENCE];
    tpi_met_name *const name = tpi_meet_name(&search->names, &judged->finding);
    if (name && !name->is_selected) {
        tpi_decide_by_case(search, run, judged);
        return;
    }
    if (name && (judged->finding.ending == TPI_FINISHED))
        tpi_count_name(&search->names, name, run->tiers, &judged->finding);
    tpi_tally_case(&run->tally, run->verdict, &judged->finding);
    if (judged->number > search->cases_watched && reference->ending == TPI_FINISHED &&
        !reference->fault) {
        search->cases_watched = judged->number;

        if (tpi_options_of(search)->via)
            tpi_sample_case(&search->samples, judged->tried, reference);
    }
    tpi_sample_new_code(&search->samples, judged->tried, judged->number, &judged->finding);
    tpi_decide_by_case(search, run, judged);
}

void tpi_end_search_for_faults(tpi_search *search)
{
    search->outlasts_faults = false;
    TPI_EACH_TIER(tier, tpi_undecided_tiers(search)) {
        tpi_verdict *const verdict = search->runs[tier].verdict;
        verdict->outcome = search->runs[tier].sightings ? TPI_FAILED_CASE : TPI_UNDECIDED;
        verdict->more_may_remain = search->runs[tier].sightings && verdict->cut_short;
    }
}

void tpi_refuse_search(tpi_search *search, const char *reason)
{
    TPI_EACH_TIER(tier, tpi_undecided_tiers(search))
        tpi_refuse_verdict(search->runs[tier].verdict, reason);
}
