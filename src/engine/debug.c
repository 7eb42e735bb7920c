/* Runs the case that matters most again, where a debugger can follow it. */
#include "engine/phases.h"
#include "os/process.h"
#include "os/scheduler.h"

/* The failing case, or the replayed one, or else the first. Returns the tier to run it on. */
static tp_tier choose_case(const tpi_search *search, const tpi_verdict *verdict, tpi_case *chosen)
{
    const tpi_failure *const failure = tpi_worst_failure(verdict);
    if (failure->has_case)
        *chosen = failure->shrunk;
    else if (search->job->settings->replaying)
        *chosen = search->job->settings->replay;
    else
        tpi_first_case(&search->plan, chosen);
    return failure->in_reference ? verdict->reference : verdict->tier;
}

static void run_in_new_side(const tpi_search *search, tp_tier tier, const tpi_case *chosen)
{
    tpi_group *const group = search->groups[0];
    tpi_side_options options = search->side_options;
    options.debugger = search->job->debugger;
    options.notes = (tpi_notes){0};
    tpi_side *side = tpi_open_live_side(&options, &group->pool, tier, TPI_TESTED, NULL);
    tpi_ask_alone(group, side, &(tpi_request){.task = TPI_DEBUG_CASE, .cases = chosen, .count = 1});
    tpi_end_side(&side);
    tpi_free_notes(&options.notes);
}

/* A debugger that has started the program does not follow its forks. */
static void run_in_this_process(const tpi_search *search, tp_tier tier, const tpi_case *chosen)
{
    const tp_test_ *const test = &search->job->test->written;
    const tpi_group *const group = search->groups[0];
    tpi_observation seen;
    const tpi_body body = {.test = test, .arena = &group->pool.arena, .seen = &seen};
    tpi_rewind_arena(&group->pool.arena, 0);
    tpi_enter_tier(tier, search->job->test->avoided);
    if (test->options.init)
        test->options.init();
    tpi_open_runs(&body);
    tpi_run_case(chosen, TPI_TESTED);
    tpi_close_runs();
    if (test->options.fini)
        test->options.fini();
    tpi_leave_tier();
}

void tpi_offer_to_debugger(tpi_search *search)
{
    const tpi_job *const job = search->job;
    const bool is_followed = job->settings->replaying && !tpi_options_of(search)->via &&
                             !tpi_is_child() && tpi_is_being_debugged();
    TPI_EACH_TIER(leader, job->debugger || is_followed ? search->leaders : 0) {
        tpi_case chosen;
        const tp_tier tier = choose_case(search, search->runs[leader].verdict, &chosen);
        (job->debugger ? run_in_new_side : run_in_this_process)(search, tier, &chosen);
    }
}
