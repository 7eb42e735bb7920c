/* Runs a job's phases in order, and concludes its verdicts. */
#include "arch/vector_length.h"
#include "engine/coverage.h"
#include "engine/ending.h"
#include "engine/evidence.h"
#include "engine/feedback.h"
#include "engine/first.h"
#include "engine/outputs.h"
#include "engine/phases.h"
#include "judge/distances.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    /* After this many cases, a tp_assume that has dropped nearly all is an error. */
    PATIENCE = 20000,
};

static void find_vector_lengths(tpi_plan *plan, tpi_tier_set tiers)
{
    plan->scalable_tiers = tiers & TPI_SCALABLE_TIERS;
    if (!plan->scalable_tiers)
        return;
    for (unsigned bytes = TPI_SVE_STEP; bytes <= TPI_SVE_GREATEST; bytes += TPI_SVE_STEP)
        plan->vector_lengths |= (uint32_t)tpi_set_vector_bytes(bytes) << (bytes / TPI_SVE_STEP - 1);
    tpi_set_vector_bytes(0);
}

static void take_planned(tpi_purpose *purpose __attribute__((unused)), tpi_search *search,
                         tpi_tier_run *run, const tpi_judged *judged)
{
    tpi_verdict *const verdict = run->verdict;
    tpi_count_finding(&verdict->histogram, &judged->finding);
    tpi_count_case(search, run, judged);
    if (verdict->dropped == PATIENCE && verdict->outcome == TPI_UNDECIDED && !run->sightings &&
        tpi_mostly_dropped(verdict))
        verdict->outcome = TPI_MOSTLY_DROPPED;
}

static void follow_plan(tpi_search *search, tpi_plan_phase last)
{
    tpi_plan *const plan = &search->plan;
    plan->last_phase = last;
    tpi_run_source(search, &plan->source, &(tpi_purpose){.take = take_planned});
    if (plan->error)
        tpi_refuse_search(search, plan->error);
    TPI_EACH_TIER(tier, tpi_active_tiers(search)) {
        search->runs[tier].verdict->cut_short |= plan->cut_short;
        search->runs[tier].verdict->short_of_max = plan->long_lengths.short_of_max;
    }
}

/* After the combinations. */
static bool may_have_selected_name(const tpi_search *search)
{
    return !*search->names.only || search->names.selected_tiers || search->names.names_may_vary;
}

/* Every shard runs the combinations. A sweep that only later cases reveal is not shared. */
static void follow_plan_and_sweep(tpi_search *search)
{
    follow_plan(search, TPI_COMBINING);
    const bool is_shared = search->plan.shape.has_exhaustive;
    if (!search->is_visiting && may_have_selected_name(search)) {
        follow_plan(search, TPI_PLAN_ENDED);
        tpi_follow_code(search, &(tpi_purpose){.take = take_planned});
    }
    tpi_end_search_for_faults(search);
    TPI_EACH_TIER(tier, *search->names.only && !search->is_visiting
                            ? tpi_undecided_tiers(search) & ~search->names.selected_tiers
                            : 0)
        search->runs[tier].verdict->outcome = TPI_NOT_SELECTED;
    search->is_visiting = false;
    if (search->plan.shape.has_exhaustive && tpi_active_tiers(search) && !search->job->only_visits)
        tpi_sweep_tiers(search, is_shared ? search->job->portion : (tpi_portion){0, 1});
}

static void run_cases(tpi_search *search)
{
    const tpi_settings *const settings = search->job->settings;
    tpi_case first = settings->replay;
    if (!settings->replaying)
        tpi_first_case(&search->plan, &first);
    search->outlasts_faults = !settings->replaying && !(search->job->soak.seconds > 0);
    tpi_run_first_case(search, &first);
    if (!tpi_active_tiers(search))
        return;
    tpi_single_source replay = tpi_single_case(&first, TPI_ALL_TIERS);
    if (settings->replaying)
        tpi_run_source(search, &replay.source, &(tpi_purpose){.take = take_planned});
    else if (search->job->soak.seconds > 0)
        tpi_soak_tiers(search);
    else
        follow_plan_and_sweep(search);
}

static void refuse_empty_pass(const tpi_search *search, tpi_tier_run *run)
{
    const ParityTest_options *const options = tpi_options_of(search);
    tpi_verdict *const verdict = run->verdict;
    if (!options->via)
        tpi_tally_code(&run->tally, verdict);
    /* What the test proves as a whole is for its own shard to say. */
    if (search->job->portion.index || search->job->settings->replaying)
        return;
    verdict->outcome = options->signal || options->exit_code
                           ? TPI_CANNOT_RUN
                           : tpi_find_empty_pass(&run->tally, verdict, options->via);
    if (options->signal)
        snprintf(verdict->text, sizeof verdict->text,
                 "it should have raised signal %d, and did not.", options->signal);
    else if (options->exit_code)
        snprintf(verdict->text, sizeof verdict->text,
                 "it should have exited with status %d, and did not.", options->exit_code);
}

static bool has_compared_values(const tpi_search *search)
{
    TPI_EACH_TIER(tier, tpi_undecided_tiers(search))
        if (search->runs[tier].verdict->compared)
            return true;
    return false;
}

/* The sides have ended, and left their notes. */
static void warn(const tpi_search *search, const tpi_tier_run *run)
{
    const bool whole_plan = search->result->has_whole_plan && !run->verdict->cut_short;
    tpi_tally_warnings(&run->tally, run->verdict, whole_plan);
    if (whole_plan)
        tpi_warn_of_outputs(&search->side_options.notes, run->verdict);
}

static void run_phases(tpi_search *search)
{
    const tpi_job *const job = search->job;
    const bool is_own_shard = !job->portion.index;
    run_cases(search);
    search->result->has_whole_plan = is_own_shard && !job->settings->replaying &&
                                     !job->settings->only[0] && tpi_active_tiers(search);

    if (job->settings->bench && is_own_shard)
        tpi_time_tiers(search);
    TPI_EACH_TIER(tier, tpi_undecided_tiers(search))
        refuse_empty_pass(search, &search->runs[tier]);
    if (job->recorded.bytes && is_own_shard && tpi_active_tiers(search))
        tpi_compare_with_record(search);
    tpi_explain_failures(search);
    search->is_upset_by_coverage = tpi_is_coverage_to_blame(search);
    if (job->settings->record[0] && !job->is_recorded && is_own_shard &&
        has_compared_values(search))
        tpi_record_track(search);

    tpi_evidence evidence = {0};
    const bool needs_evidence = tpi_options_of(search)->via && is_own_shard;
    if (needs_evidence)
        tpi_survey_routes(search, &evidence);
    tpi_end_sides(search, evidence.reference_probed);
    if (needs_evidence) {
        tpi_weigh_evidence(search, &evidence);
        TPI_EACH_TIER(tier, TPI_ALL_TIERS)
            tpi_end_side(&search->groups[0]->tested[tier]);
    }
    TPI_EACH_TIER(tier, is_own_shard ? tpi_undecided_tiers(search) : 0)
        warn(search, &search->runs[tier]);
    tpi_conclude_coverage(search);
    tpi_offer_to_debugger(search);
}

/* What the test proves as a whole has been judged after its plan. */
static void run_soak_phases(tpi_search *search)
{
    run_cases(search);
    tpi_explain_failures(search);
    tpi_end_sides(search, (char[TPI_NAME_SIZE]){""});
}

static void conclude(const tpi_search *search, const tpi_tier_run *run)
{
    tpi_verdict *const verdict = run->verdict;
    if (!verdict->max_ulp && !verdict->sweep.total)
        verdict->histogram.counts[0] = 0;
    if (verdict->outcome == TPI_UNDECIDED && search->job->portion.index)
        verdict->outcome = verdict->sweep.done ? TPI_PASSED : TPI_OTHER_SHARD;
    else if (verdict->outcome == TPI_UNDECIDED)
        verdict->outcome = search->job->settings->strict && verdict->warning_count
                               ? TPI_STRICT_WARNING
                               : TPI_PASSED;
    if (verdict->outcome != TPI_PASSED && verdict->outcome != TPI_STRICT_WARNING)
        verdict->warning_count = 0;
    tpi_tier_figures *const figures = search->result->figures;
    figures[verdict->tier].seconds += search->reference_seconds;
    TPI_EACH_TIER(tier, run->tiers & ~tpi_tier_bit(verdict->tier)) {
        tpi_share_verdict(&search->result->verdicts[tier], verdict);
        figures[tier].timed_out = figures[verdict->tier].timed_out;
    }
    TPI_EACH_TIER(tier, run->tiers & search->plan.scalable_tiers)
        search->result->verdicts[tier].vector_lengths = search->plan.vector_lengths;
}

static void search_tiers(tpi_search *search)
{
    const tpi_job *const job = search->job;
    tpi_start_plan(&search->plan, tpi_options_of(search), job->settings);
    find_vector_lengths(&search->plan, job->running);
    search->is_visiting = job->portion.index;
    search->group_count = 1;
    search->names =
        (tpi_name_table){.fallback = job->test->written.name, .only = job->settings->only};
    if (job->soak.seconds > 0)
        run_soak_phases(search);
    else
        run_phases(search);
    for (size_t i = search->group_count; i-- > 0;)
        tpi_close_group(search->groups[i]);
    TPI_EACH_TIER(tier, search->leaders)
        conclude(search, &search->runs[tier]);
    /* A visit to a plain body ends after one tier. */
    TPI_EACH_TIER(tier, job->running)
        if (search->result->verdicts[tier].outcome == TPI_UNDECIDED)
            search->result->verdicts[tier].outcome = TPI_OTHER_SHARD;
    search->result->logged = search->side_options.logged;
    search->result->notes = search->side_options.notes;
    TPI_EACH_TIER(tier, job->running)
        if (search->result->verdicts[tier].outcome == TPI_PASSED)
            tpi_list_names(&search->names, &search->result->verdicts[tier]);
    tpi_find_tiers_of_failures(search->result->verdicts, job->running);
    tpi_free_names(&search->names);
    tpi_free_plan(&search->plan);
}

/* What a try may turn out to have been wrong to do. */
typedef struct approach {
    bool may_share;
    const char *obstacle; /* to coverage, or null */
} approach;

/* False if it must be done again, as `how` then says. */
static bool try_job(const tpi_job *job, tpi_job_result *result, approach *how)
{
    TPI_EACH_TIER(tier, job->running)
        tpi_start_verdict(&result->verdicts[tier], job->test, tier, job->reference, job->settings);
    tpi_search *const search = calloc(1, sizeof *search);
    if (search) {
        search->job = job;
        search->result = result;
        search->may_share = how->may_share;
        search->side_options = (tpi_side_options){
            .test = job->test,
            .reference_tier = job->reference,
            .strict = job->settings->strict,
            .only = job->settings->only,
            /* Its own tier's side runs only some of the cases. */
            .checks_reference_calls =
                job->reference != TP_TIER_SCALAR || (job->running & tpi_tier_bit(job->reference)),
            .shows_route_output = job->settings->replaying,
        };
        tpi_plan_coverage(search, how->obstacle);
        search->groups[0] = tpi_open_group(&search->side_options);
    }
    if (search && search->groups[0])
        search_tiers(search);
    else
        tpi_fail_with(result->error, "the system refused the memory for its sides: %s",
                      strerror(errno));
    const bool is_sound = !search || (!search->has_shared_wrongly && !search->is_upset_by_coverage);
    if (!is_sound && search->is_upset_by_coverage)
        how->obstacle = "its breakpoints changed a result, so the test ran without them";
    else if (!is_sound)
        how->may_share = false;
    free(search);
    return is_sound;
}

void tpi_run_job(const tpi_job *job, tpi_job_result *result)
{
    /* A route hides which code runs, and each tier must raise a signal of its own. */
    const ParityTest_options *const options = &job->test->written.options;
    approach how = {.may_share = !options->via && !options->signal && !options->exit_code};
    while (!try_job(job, result, &how)) {
        TPI_EACH_TIER(tier, job->running)
            tpi_free_verdict(&result->verdicts[tier]);
        free(result->track.bytes);
        tpi_free_notes(&result->notes);
        *result = (tpi_job_result){0};
    }
}
