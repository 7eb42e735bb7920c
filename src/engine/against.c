/* Compares the tiers with the reference of another build.
 *
 * A record cannot run a new case. So in place of shrinking, a tier goes on after a difference, and
 * the plainest of the cases that differ is reported. */
#include "engine/phases.h"
#include "explain/describe.h"
#include "side/record/repeat.h"
#include "source/recorded.h"

#include <stdio.h>

/* How well a failing case explains itself. */
typedef enum clarity {
    OTHER_DECLARATIONS,
    DIGEST_ONLY,
    WITH_VALUES,
} clarity;

/* Higher is plainer, and none is 0. */
static uint64_t plainness_of(clarity found, size_t bytes)
{
    return (found + 1) * (TPI_MEMORY_LIMIT + 1) - tpi_min(bytes, TPI_MEMORY_LIMIT);
}

static void keep_if_plainer(tpi_tier_run *run, const tpi_judged *judged)
{
    const tpi_observation *const recorded = judged->finding.seen[TPI_REFERENCE];
    const clarity found = !recorded->fault                          ? WITH_VALUES
                          : recorded->fault->kind == TPI_DIFFERENCE ? DIGEST_ONLY
                                                                    : OTHER_DECLARATIONS;
    const uint64_t plainness = plainness_of(found, recorded->bytes);
    if (plainness <= run->plainness)
        return;
    run->plainness = plainness;
    tpi_free_verdict(run->verdict);
    tpi_failure *const failure = tpi_add_failure(run->verdict);
    if (!failure)
        return;
    tpi_describe(failure, judged->tried, &judged->finding, false);
    failure->against_record = true;
    if (found == DIGEST_ONLY)
        failure->elements = recorded->fault->counts.reference;
}

static void take(tpi_purpose *purpose __attribute__((unused)), tpi_search *search,
                 tpi_tier_run *run, const tpi_judged *judged)
{
    const tpi_finding *const finding = &judged->finding;
    tpi_verdict *const verdict = run->verdict;
    if (finding->fault && tpi_is_comparison(finding->fault->kind)) {
        keep_if_plainer(run, judged);
    } else if (finding->known) {
        verdict->known++;
        run->known_in_record = true;
    } else if (!tpi_decide_by_case(search, run, judged)) {
        verdict->record_compared += finding->compared;
        verdict->record_not_compared += finding->not_compared;
    }
}

static const char *find_empty_pass(const tpi_recorded_source *cases, const tpi_tier_run *run)
{
    if (cases->track.failed)
        return "its cases for this test are corrupt";
    if (cases->only)
        return cases->given ? NULL : "it does not hold the case of TIERPARITY_REPLAY";
    if (run->verdict->record_compared || run->known_in_record)
        return NULL;
    if (run->verdict->record_not_compared)
        return "nothing could be compared. It has only digests of this test's outputs, which "
               "differ "
               "under a tolerance, or were made with another .mask, .nan or .zero";
    return "nothing could be compared. It has no values for this test";
}

static void conclude(const tpi_recorded_source *cases, const tpi_tier_run *run, const char *path)
{
    tpi_verdict *const verdict = run->verdict;
    const char *const problem = find_empty_pass(cases, run);
    if (verdict->failure_count && !cases->track.failed) {
        verdict->outcome = TPI_FAILED_CASE;
        TPI_SET_TEXT(verdict->text, path);
    } else if (problem) {
        tpi_free_verdict(verdict);
        verdict->outcome = TPI_CANNOT_RUN;
        snprintf(verdict->text, sizeof verdict->text, "the record %.500s: %s.", path, problem);
    }
}

void tpi_compare_with_record(tpi_search *search)
{
    const tpi_job *const job = search->job;
    tpi_group *const group = search->groups[0];
    tpi_side *second = tpi_open_tested_side(group, job->reference);
    tpi_purpose purpose = {
        .take = take,
        .reference = tpi_open_record_side(job->recorded, (tpi_side *[]){group->reference, second})};
    tpi_recorded_source cases =
        tpi_recorded_cases(job->recorded, job->settings->replaying ? &job->settings->replay : NULL);
    if (purpose.reference)
        tpi_run_source(search, &cases.source, &purpose);
    else
        tpi_refuse_search(search, tp_status_text(TP_ERROR_MEMORY));
    TPI_EACH_TIER(tier, tpi_active_tiers(search))
        conclude(&cases, &search->runs[tier], job->settings->against);
    tpi_close_side(&purpose.reference);
    tpi_end_side(&second);
}
