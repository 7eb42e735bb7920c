/* Runs a sweep, and puts its figures in the verdicts. */
#include "base/clock.h"
#include "engine/phases.h"

#include <stdlib.h>

static const double seconds_before_progress = 1;
static const double progress_period = 0.25;

typedef struct sweep {
    tpi_purpose purpose;
    tpi_sweep_source cases;
    double started;
    double shown; /* when progress last was, or 0 */
} sweep;

static void take(tpi_purpose *purpose, tpi_search *search, tpi_tier_run *run,
                 const tpi_judged *judged)
{
    sweep *const self = (sweep *)purpose;
    /* That tp_assume drops most values does not make a sweep less whole. */
    if (judged->finding.ending != TPI_DROPPED)
        tpi_count_case(search, run, judged);
    if (run->verdict->outcome != TPI_UNDECIDED ||
        tpi_add_swept_case(&self->cases, judged->tag, &judged->finding, run->tiers, &run->sums))
        return;
    tpi_refuse_search(
        search, "the bounds or the count of an .exhaustive input depend on another's value, so a "
                "sweep would miss some.\nGive it fixed bounds and use tp_assume, or make the other "
                "a TP_EACH.");
}

static void show_progress(tpi_purpose *purpose, tpi_search *search)
{
    sweep *const self = (sweep *)purpose;
    const double now = tpi_wall_seconds();
    if (now - self->started < seconds_before_progress || now - self->shown < progress_period ||
        self->cases.chunks_given == self->cases.chunks)
        return;
    self->shown = now;
    search->job->show_progress(&search->job->test->written,
                               (double)self->cases.chunks_given / (double)self->cases.chunks,
                               now - self->started);
}

static void add_figures(tpi_search *search, const tpi_sweep_map *map, const tpi_tier_run *run,
                        tpi_portion portion)
{
    tpi_verdict *const verdict = run->verdict;
    tpi_search_prober alone = tpi_prober_for(search, run->tiers);
    verdict->histogram = run->sums.histogram;
    verdict->sweep = (tpi_sweep){.total = map->positions,
                                 .done = run->sums.done,
                                 .unchecked = run->sums.unchecked,
                                 .portion = portion.index};
    if (verdict->outcome != TPI_UNDECIDED)
        return;
    verdict->sweep.worst = tpi_find_worst(map, &alone.prober, &run->sums, TPI_PEAK_OF_REFERENCE);
    verdict->sweep.worst_of_oracle =
        tpi_find_worst(map, &alone.prober, &run->sums, TPI_PEAK_OF_ORACLE);
}

static void follow_map(tpi_search *search, const tpi_sweep_map *map, tpi_portion portion)
{
    const tpi_tier_set decided = search->leaders & ~tpi_active_tiers(search);
    sweep self = {
        .purpose = {.take = take, .tick = search->job->show_progress ? show_progress : NULL},
        .cases = tpi_sweep_cases(map, &search->plan, portion, TPI_ALL_TIERS),
        .started = tpi_wall_seconds()};
    tpi_run_source(search, &self.cases.source, &self.purpose);
    if (self.shown > 0)
        search->job->show_progress(&search->job->test->written, 1, 0);
    if (self.cases.to_repeat.failed)
        tpi_refuse_search(search, tp_status_text(TP_ERROR_MEMORY));
    free(self.cases.to_repeat.bytes);

    /* The reference has figures of its own only against an oracle, or if there is no other code. */
    TPI_EACH_TIER(tier, search->leaders & ~decided)
        if (tier != search->job->reference || search->runs[tier].verdict->has_oracle ||
            search->leaders == tpi_tier_bit(tier))
            add_figures(search, map, &search->runs[tier], portion);
}

void tpi_sweep_tiers(tpi_search *search, tpi_portion portion)
{
    tpi_search_prober all = tpi_prober_for(search, TPI_ALL_TIERS);
    tpi_sweep_map map = {0};
    if (!tpi_map_sweep(&map, &all.prober, &search->plan))
        tpi_refuse_search(search, tp_status_text(TP_ERROR_MEMORY));
    else if (map.cases == 0)
        tpi_refuse_search(search, "no case of the sweep reaches the .exhaustive inputs.\n"
                                  "Declare them at every length, with at least one element.");
    else if (!all.prober.stopped)
        follow_map(search, &map, portion);
    free(map.grids);
}
