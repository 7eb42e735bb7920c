/* Runs a failing case again, to learn whether the breakpoints of coverage made it fail. */
#include "engine/coverage.h"

#include <signal.h>

static bool fails_in_new_sides(tpi_search *search, const tpi_verdict *verdict, bool covers)
{
    const tpi_failure *const failure = tpi_worst_failure(verdict);
    const tp_tier tiers[] = {verdict->declared ? verdict->reference : verdict->tier, verdict->tier};
    tpi_pool *const pool = &search->groups[0]->pool;
    tpi_side_options options = search->side_options;
    options.notes = (tpi_notes){0};
    options.covers = covers;
    tpi_case tried = failure->shrunk;
    if (!failure->has_case)
        tpi_first_case(&search->plan, &tried);
    const tpi_request request = {.cases = &tried,
                                 .count = 1,
                                 .expects_hangs = failure->fault.kind == TPI_HANG,
                                 .is_quiet = true,
                                 .time_limit = search->job->timeout};
    tpi_side *sides[TPI_ROLE_COUNT] = {0};
    const tpi_observation *seen[TPI_ROLE_COUNT];
    tpi_rewind_arena(&pool->arena, 0);
    /* A plain body has no reference. */
    for (tpi_role role = !verdict->declared; role < TPI_ROLE_COUNT; role++) {
        sides[role] = tpi_open_live_side(&options, pool, tiers[role], role, sides[TPI_REFERENCE]);
        seen[role] = tpi_ask(sides[role], &request).seen[0];
    }
    tpi_finding finding;
    tpi_judge(&finding, seen[!verdict->declared], seen[TPI_TESTED], tiers);
    const bool fails = finding.fault || finding.ending != TPI_FINISHED;
    tpi_end_side(&sides[TPI_TESTED]);
    tpi_end_side(&sides[TPI_REFERENCE]);
    tpi_free_notes(&options.notes);
    return fails;
}

/* A failure that is merely rare is not shown again with them either, and so it stands. */
bool tpi_is_coverage_to_blame(tpi_search *search)
{
    TPI_EACH_TIER(tier, search->side_options.covers ? search->leaders : 0) {
        const tpi_verdict *const verdict = search->runs[tier].verdict;
        const tpi_fault *const fault = &tpi_worst_failure(verdict)->fault;
        if (verdict->outcome == TPI_FAILED_CASE && fault->kind != TPI_MISUSE &&
            !fails_in_new_sides(search, verdict, false) &&
            ((fault->kind == TPI_CRASH && fault->crash.signal == SIGTRAP) ||
             fails_in_new_sides(search, verdict, true)))
            return true;
    }
    return false;
}
