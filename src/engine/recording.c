/* Chooses the cases of a test's track in a record, and runs the reference tier on them. */
#include "base/random.h"
#include "engine/phases.h"
#include "side/record/file.h"
#include "side/record/track.h"

#include <stdlib.h>

/* A record costs bytes for each case, so it takes a smaller plan than the run, and samples that. */
static const struct {
    tpi_effort plan;
    unsigned sampling; /* one in so many of the short cases is kept */
} efforts[TPI_EFFORT_COUNT] = {
    [TPI_QUICK] = {TPI_QUICK, 8},
    [TPI_DEFAULT] = {TPI_QUICK, 2},
    [TPI_THOROUGH] = {TPI_DEFAULT, 1},
};

enum {
    /* So many cases are all kept, and so are those that need this many bytes. */
    FIRST_CASES = 64,
    LONG_CASE = 8 << 10,
};

/* The plan, with each case as a later build will read it: without what the format leaves out. */
typedef struct stored_plan {
    tpi_source source;
    tpi_plan plan;
    tp_tier tier;
    tpi_bytes scratch;
} stored_plan;

typedef struct recording {
    tpi_purpose purpose;
    stored_plan cases;
    tpi_recorder recorder;
    uint64_t offered;
} recording;

static void next(tpi_source *source, tpi_batch *batch)
{
    stored_plan *const self = (stored_plan *)source;
    self->plan.source.next(&self->plan.source, batch);
    batch->tiers = tpi_tier_bit(self->tier);
    for (tpi_case *planned = batch->cases; planned < batch->cases + batch->count; planned++) {
        self->scratch.size = 0;
        tpi_put_case(&self->scratch, planned);
        tpi_take_case(&(tpi_cursor){self->scratch.bytes, self->scratch.size, false}, planned);
    }
}

static bool hear(tpi_source *source, const tpi_observation *reference, double seconds)
{
    tpi_source *const plan = &((stored_plan *)source)->plan.source;
    return plan->hear(plan, reference, seconds);
}

static void take(tpi_purpose *purpose, tpi_search *search, tpi_tier_run *run,
                 const tpi_judged *judged)
{
    recording *const self = (recording *)purpose;
    const tpi_finding *const finding = &judged->finding;
    if (tpi_decide_by_case(search, run, judged) || finding->known ||
        finding->ending == TPI_TOO_LARGE)
        return;
    const uint64_t word = tpi_random(self->cases.plan.seed, self->offered++);
    /* Part 0 of a plan has one case for each combination of choices. */
    if (run->part == 0 || self->offered <= FIRST_CASES ||
        finding->seen[TPI_REFERENCE]->bytes >= LONG_CASE ||
        tpi_below(word, efforts[search->job->settings->effort].sampling) == 0)
        tpi_record_case(&self->recorder, judged->tried, finding->seen);
}

/* Two runs of the reference tier, with two poisons, show which elements it leaves untouched. They
 * have a search of their own, since that tier need not be one of the job's. */
static void follow_plan(recording *self, tpi_search *search, tpi_search *own)
{
    const tpi_job *const job = search->job;
    own->job = job;
    own->groups[own->group_count++] = search->groups[0];
    own->result->verdicts[job->reference] = (tpi_verdict){.tier = job->reference, .declared = true};
    tpi_tier_run *const run = tpi_start_tier_run(own, job->reference);
    tpi_run_source(own, &self->cases.source, &self->purpose);
    if (self->cases.scratch.failed || self->cases.plan.error || self->recorder.track.failed)
        tpi_refuse_search(own, "cannot add to the record: out of memory");
    tpi_explain_failures(own);
    if (run->verdict->outcome == TPI_UNDECIDED)
        tpi_store_track(&search->result->track,
                        &(tpi_track_key){job->test->written.suite, job->test->written.name,
                                         job->test->parameter_number},
                        &self->recorder.track);
    else
        tpi_take_outcome(search->runs[tpi_lowest_tier(tpi_undecided_tiers(search))].verdict,
                         run->verdict);
    tpi_free_verdict(run->verdict);
}

void tpi_record_track(tpi_search *search)
{
    const tpi_settings *const settings = search->job->settings;
    recording self = {
        .purpose = {.take = take, .needs_values = true},
        .cases = {.source = {.next = next, .hear = hear}, .tier = search->job->reference}};
    tpi_start_plan(&self.cases.plan, tpi_options_of(search), settings);
    self.cases.plan.effort = efforts[settings->effort].plan;
    tpi_job_result result = {0};
    tpi_search *const own = calloc(1, sizeof *own);
    if (own) {
        own->result = &result;
        follow_plan(&self, search, own);
    }
    if (!own || search->result->track.failed)
        tpi_refuse_search(search, "cannot add to the record: out of memory");
    free(own);
    tpi_free_recorder(&self.recorder);
    tpi_free_plan(&self.cases.plan);
    free(self.cases.scratch.bytes);
}
