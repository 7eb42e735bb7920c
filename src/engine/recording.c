/* Chooses the cases of a test's track in a record, and runs the reference tier on them. */
#include "engine/recording.h"

#include "base/random.h"
#include "explain/explain.h"
#include "side/record/file.h"
#include "side/record/track.h"
#include "source/plan.h"
#include "tier/override.h"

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

typedef struct recording {
    const tpi_job *job;
    tpi_verdict *verdict;
    tpi_pair pair;
    tpi_plan plan;
    tpi_recorder recorder;
    tpi_bytes scratch;
    uint64_t offered;
    tpi_case batch[TPI_BATCH_SIZE];
} recording;

/* The case that is run is the one that a later build reads, without what the format leaves out. */
static void reread(recording *self, tpi_case *planned)
{
    self->scratch.size = 0;
    tpi_put_case(&self->scratch, planned);
    tpi_take_case(&(tpi_cursor){self->scratch.bytes, self->scratch.size, false}, planned);
}

static bool is_kept(recording *self, const tpi_finding *finding)
{
    if (finding->known || (finding->ending != TPI_FINISHED && finding->ending != TPI_DROPPED))
        return false;
    const uint64_t word = tpi_random(self->plan.seed, self->offered++);
    return self->plan.phase == TPI_COMBINING || self->offered <= FIRST_CASES ||
           finding->seen[TPI_REFERENCE]->bytes >= LONG_CASE ||
           tpi_below(word, efforts[self->job->settings->effort].sampling) == 0;
}

static void follow_plan(recording *self)
{
    for (size_t count; (count = tpi_plan_next(&self->plan, self->batch)) > 0;) {
        for (size_t i = 0; i < count; i++)
            reread(self, &self->batch[i]);
        tpi_submit(&self->pair, self->batch, count);
        for (const tpi_case *tried = self->batch; tried < self->batch + count; tried++) {
            const tpi_finding *const finding = tpi_collect(&self->pair);
            if (finding->fault) {
                self->verdict->outcome = TPI_FAILED_CASE;
                tpi_explain(self->job, &self->pair, tried, &self->verdict->failure);
                return;
            }
            if (is_kept(self, finding))
                tpi_record_case(&self->recorder, tried, finding->seen);
            if (!tpi_plan_observe(&self->plan, finding->seen[TPI_REFERENCE]))
                break;
        }
    }
}

void tpi_record_test(const tpi_job *job, tpi_verdict *verdict, tpi_bytes *tracks)
{
    recording *const self = calloc(1, sizeof *self);
    if (!self) {
        tracks->failed = true;
        return;
    }
    self->job = job;
    self->verdict = verdict;
    tpi_start_plan(&self->plan, &job->body.test->options, job->settings);
    self->plan.effort = efforts[job->settings->effort].plan;
    /* Two runs, with two poisons, show which elements the reference leaves untouched. */
    if (tpi_open_pair(&self->pair, job->open_side, &job->body, verdict->reference,
                      verdict->reference, verdict->text))
        follow_plan(self);
    else
        verdict->outcome = TPI_CANNOT_RUN;
    tpi_close_pair(&self->pair);
    tpi_cap_process(tpi_tier_closure(verdict->tier));

    tracks->failed = tracks->failed || self->scratch.failed || self->plan.error;
    const tpi_track_key key = {job->body.test->suite, job->body.test->name, verdict->parameter};
    if (verdict->outcome == TPI_PASSED)
        tpi_store_track(tracks, &key, &self->recorder.track);
    tpi_free_recorder(&self->recorder);
    tpi_free_plan(&self->plan);
    free(self->scratch.bytes);
    free(self);
}
