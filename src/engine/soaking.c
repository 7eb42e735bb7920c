/* Runs one slice of a soak on a job's tiers. */
#include "base/clock.h"
#include "engine/phases.h"
#include "source/soak.h"

enum {
    /* The shape is brought up to date once in so many cases. */
    LEARNING_PERIOD = 256
};

static const double seconds_between_looks = 0.05;

typedef struct soaking {
    tpi_purpose purpose;
    tpi_soak_source cases;
    double end;
    double looked; /* when it last asked whether to stop */
} soaking;

/* The plan's own run has counted these cases. */
static void take_again(tpi_purpose *purpose __attribute__((unused)), tpi_search *search,
                       tpi_tier_run *run, const tpi_judged *judged)
{
    tpi_decide_by_case(search, run, judged);
}

static void take(tpi_purpose *purpose, tpi_search *search, tpi_tier_run *run,
                 const tpi_judged *judged)
{
    const tpi_observation *const reference = judged->finding.seen[TPI_REFERENCE];
    if (judged->number % LEARNING_PERIOD == 0 && reference->ending == TPI_FINISHED &&
        !reference->fault)
        tpi_learn_shape(&((soaking *)purpose)->cases.shape, reference);
    tpi_count_case(search, run, judged);
}

static void set_complete(tpi_search *search, bool is_complete)
{
    TPI_EACH_TIER(tier, search->leaders)
        search->runs[tier].is_complete = is_complete;
}

/* A failure ends the slice too, so that it is shown at once. The other tiers go on in the next. */
static void look_for_end(tpi_purpose *purpose, tpi_search *search)
{
    soaking *const self = (soaking *)purpose;
    const tpi_soak_slice *const slice = &search->job->soak;
    const double now = tpi_wall_seconds();
    bool ends = now >= self->end || tpi_undecided_tiers(search) != search->leaders;
    if (!ends && now - self->looked >= seconds_between_looks) {
        self->looked = now;
        ends = slice->should_stop(slice->context);
    }
    if (ends)
        set_complete(search, true);
}

void tpi_soak_tiers(tpi_search *search)
{
    const tpi_soak_slice *const slice = &search->job->soak;
    search->plan.last_phase = TPI_COMBINING;
    tpi_run_source(search, &search->plan.source, &(tpi_purpose){.take = take_again});
    if (search->plan.error)
        tpi_refuse_search(search, search->plan.error);
    /* The plan ends here if the body has nothing to vary but its choices. */
    if (!tpi_active_tiers(search) || search->plan.phase == TPI_PLAN_ENDED)
        return;
    soaking self = {.purpose = {.take = take, .tick = look_for_end}};
    tpi_search_prober all = tpi_prober_for(search, TPI_ALL_TIERS);
    tpi_start_soak(&self.cases, &search->plan, slice->limits, slice->round, &all.prober);
    self.end = tpi_wall_seconds() + slice->seconds;
    tpi_run_source(search, &self.cases.source, &self.purpose);
    set_complete(search, false);
}
