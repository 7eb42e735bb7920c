/* The first case, which shows whether a body declares cases at all. */
#include "engine/first.h"

#include "engine/ending.h"
#include "engine/loop.h"

/* `seen` is all that there is of a plain body. */
static void take_plain_run(tpi_search *search, tpi_tier_run *run, const tpi_case *first,
                           const tpi_observation *seen)
{
    tpi_judged judged = {.tried = first, .number = ++search->cases_given};
    judged.finding =
        (tpi_finding){.seen = {seen, seen}, .fault = seen->fault, .ending = seen->ending};
    run->verdict->declared = false;
    search->result->figures[run->verdict->tier].assertions = seen->checks;
    tpi_count_case(search, run, &judged);
}

static void take(tpi_purpose *purpose __attribute__((unused)), tpi_search *search,
                 tpi_tier_run *run, const tpi_judged *judged)
{
    const tpi_observation *const tested = judged->finding.seen[TPI_TESTED];
    if (!tested->declared) {
        take_plain_run(search, run, judged->tried, tested);
        run->is_complete = true;
    } else if (judged->finding.fault || judged->finding.ending >= TPI_SKIPPED) {
        tpi_count_case(search, run, judged);
    } else {
        tpi_tally_usage(&run->tally, &judged->finding);
    }
}

static void take_repetition(tpi_purpose *purpose __attribute__((unused)), tpi_search *search,
                            tpi_tier_run *run, const tpi_judged *judged)
{
    tpi_decide_by_case(search, run, judged);
}

/* Runs a tier's side ahead of the reference, which a plain body does not need. Returns whether the
 * body declares cases. */
static bool run_alone(tpi_search *search, tpi_tier_run *run, const tpi_case *first)
{
    const tp_tier tier = run->verdict->tier;
    tpi_side *const side = tpi_tested_side(search->groups[0], tier);
    const tpi_observation *const seen =
        tpi_ask_alone(
            search->groups[0], side,
            &(tpi_request){.cases = first, .count = 1, .time_limit = search->job->timeout})
            .seen[0];
    search->result->figures[tier].seconds = side->seconds_awaited;
    if (seen->declared) {
        run->first_seen = seen;
        return true;
    }
    run->tally.fixtures_usage = side->fixtures_usage;
    run->is_complete = true;
    take_plain_run(search, run, first, seen);
    /* The fixtures of one tier then end before those of the next begin. */
    if (!tpi_options_of(search)->via)
        tpi_end_tier(search, tier);
    return false;
}

void tpi_run_first_case(tpi_search *search, const tpi_case *first)
{
    tpi_tier_set left = search->job->running;
    while (left && !run_alone(search, tpi_start_tier_run(search, tpi_lowest_tier(left)), first))
        left &= search->is_visiting ? 0 : left - 1;
    if (!left)
        return;
    tpi_tier_run *const run = &search->runs[tpi_lowest_tier(left)];
    run->verdict->declared = true;
    run->tiers = left;
    tpi_split_run(search, run, search->may_share ? 0 : TPI_ALL_TIERS);

    tpi_single_source single = tpi_single_case(first, TPI_ALL_TIERS);
    tpi_run_source(search, &single.source, &(tpi_purpose){.take = take});
    /* The reference is one run ahead from here on. A body whose results depend on how often it has
     * run would otherwise agree with itself, until a failure was replayed. */

    single = tpi_single_case(first, TPI_ALL_TIERS);
    tpi_run_source(search, &single.source,
                   &(tpi_purpose){.take = take_repetition, .is_for_reference = true});
}
