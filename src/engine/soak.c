/* A soak: once every test has had the plan, they take turns on all cores until the time is up.
 *
 * Each turn is a job of its own. The first are short, so that a soak that is interrupted early has
 * still been shared among the tests. */
#include "engine/soak.h"

#include "base/clock.h"
#include "base/random.h"
#include "engine/shard.h"
#include "engine/worker.h"
#include "os/interrupt.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/* A slice is twice as long in each round, from the first of these to the last. It is shorter where
 * that leaves some time for every test, but not so short that starting the sides takes most of it.
 */
static const double first_slice = 1;
static const double longest_slice = 32;
static const double shortest_slice = 0.1;
static const double progress_period = 0.25;

typedef struct soak {
    tpi_driver *driver;
    tpi_worker worker;
    double started;
    double end;
    double shown; /* when progress last was */
    tpi_soak_progress progress;
    bool has_stopped; /* at a failure, as the driver's caller wished */
} soak;

/* A tier that runs the code of another would only repeat it. */
static bool has_code_to_soak(const tpi_listed_test *listed, const tpi_verdict *verdict)
{
    const tpi_tier_set others = listed->running | tpi_tier_bit(verdict->reference);
    return verdict->outcome == TPI_PASSED && verdict->declared &&
           (verdict->same_as == (tp_tier)TPI_NO_TIER || !(others & tpi_tier_bit(verdict->same_as)));
}

tpi_tier_set tpi_tiers_to_soak(const tpi_driver *driver, const tpi_listed_test *listed)
{
    const ParityTest_options *const options = &listed->test.written.options;
    if (driver->report.run.soak_limit == 0 || driver->debugger || options->signal ||
        options->exit_code || tpi_portion_of_test(&driver->settings, listed->number).index)
        return 0;
    tpi_tier_set tiers = 0;
    bool has_oracle = false;
    TPI_EACH_VERDICT(verdict, listed)
        if (has_code_to_soak(listed, verdict)) {
            tiers |= tpi_tier_bit(verdict->tier);
            has_oracle |= verdict->has_oracle;
        }
    /* The reference runs each case of the other tiers anyway. */
    const tpi_tier_set reference = tpi_tier_bit(listed->tiers.reference);
    const bool is_alone = tiers == reference && (has_oracle || listed->running == reference);
    return (is_alone ? tiers : tiers & ~reference) & listed->due;
}

static void publish(const tpi_driver *driver, tpi_listed_test *listed, tpi_tier_set tiers)
{
    listed->soaking &= ~tiers;
    listed->due = tiers;
    if (tiers && driver->sink.finished)
        driver->sink.finished(listed);
}

/* One slice */

static bool show_progress_and_ask_to_stop(void *context)
{
    soak *const self = context;
    const double now = tpi_wall_seconds();
    if (self->driver->sink.soaking && now - self->shown >= progress_period) {
        self->shown = now;
        self->progress.seconds_left = fmax(self->end - now, 0);
        self->driver->sink.soaking(&self->progress);
    }
    return tpi_is_interrupted();
}

static void clear_progress(const soak *self)
{
    if (self->driver->sink.soaking)
        self->driver->sink.soaking(NULL);
}

/* If it has no result, it decides the verdicts itself. */
static bool run_job(soak *self, tpi_listed_test *listed, const tpi_job *job, tpi_job_result *result)
{
    char problem[TPI_TEXT_SIZE];
    if (!self->driver->worker_count) {
        tpi_run_job(job, result);
    } else if (!tpi_give_job(&self->worker, job, problem)) {
        tpi_lose_job(listed, TPI_CANNOT_RUN, problem);
        return false;
    } else {
        while (!tpi_await_result(&self->worker, progress_period))
            if (show_progress_and_ask_to_stop(self))
                tpi_ask_to_stop(&self->worker);
        if (!tpi_take_result(&self->worker, job->running, result, problem)) {
            tpi_lose_job(listed, TPI_NO_VERDICT, problem);
            return false;
        }
    }
    if (result->error[0])
        tpi_lose_job(listed, TPI_CANNOT_RUN, result->error);
    return !result->error[0];
}

static void keep_result(soak *self, tpi_listed_test *listed, const tpi_job_result *result)
{
    uint64_t most_cases = 0;
    TPI_EACH_VERDICT(verdict, listed) {
        const tpi_verdict *const found = &result->verdicts[verdict->tier];
        if (!(listed->soaking & tpi_tier_bit(verdict->tier)))
            continue;
        tpi_add_counts(verdict, found);
        verdict->soak_cases += found->cases - found->dropped;
        most_cases = tpi_max(most_cases, found->cases - found->dropped);
        listed->figures[verdict->tier].seconds += result->figures[verdict->tier].seconds;
        if (tpi_failed(found))
            tpi_take_outcome(verdict, found);
    }
    self->progress.cases += most_cases;
    self->driver->logged.warnings += result->logged.warnings;
    self->driver->logged.errors += result->logged.errors;
}

static void run_slice(soak *self, tpi_listed_test *listed, uint64_t round, double seconds)
{
    tpi_job job = {
        .test = &listed->test,
        .settings = &self->driver->settings,
        .running = listed->soaking,
        .reference = listed->tiers.reference,
        .portion = {0, 1},
        .soak = {seconds, round, .should_stop = show_progress_and_ask_to_stop, .context = self}};
    TPI_EACH_VERDICT(verdict, listed)
        if (listed->soaking & tpi_tier_bit(verdict->tier)) {
            job.soak.limits.longest = tpi_max(job.soak.limits.longest, verdict->longest);
            job.soak.limits.is_slow |= verdict->cut_short;
        }
    listed->due = listed->soaking;
    self->progress.test = &listed->test.written;
    tpi_job_result result = {0};
    if (run_job(self, listed, &job, &result))
        keep_result(self, listed, &result);

    /* A tier needs no more slices if a rare case has skipped it, or if it had no case to run. */
    tpi_tier_set decided = 0;
    TPI_EACH_VERDICT(verdict, listed) {
        const tpi_tier_set tier = listed->soaking & tpi_tier_bit(verdict->tier);
        tpi_verdict *const found = &result.verdicts[verdict->tier];
        decided |= tpi_failed(verdict) || found->outcome != TPI_PASSED || !found->cases ? tier : 0;
        if (tier && tpi_failed(verdict)) {
            verdict->warning_count = 0;
            self->progress.failures++;
            self->has_stopped = self->driver->stops_at_failure;
        }
        tpi_free_verdict(found);
    }
    tpi_free_notes(&result.notes);
    free(result.track.bytes);
    if (decided)
        clear_progress(self);
    publish(self->driver, listed, decided);
}

/* Rounds */

static bool goes_on(const soak *self)
{
    return !self->has_stopped && !tpi_is_interrupted() && tpi_wall_seconds() < self->end;
}

/* False if no test is left. */
static bool run_round(soak *self, uint64_t round)
{
    const tpi_driver *const driver = self->driver;
    size_t waiting = 0;
    for (size_t i = 0; i < driver->test_count; i++)
        waiting += driver->tests[i].soaking != 0;
    if (!waiting)
        return false;
    /* If the time does not reach all the tests, another seed reaches others. */
    const size_t first = tpi_random(driver->settings.seed, 0) % driver->test_count;
    const double usual = fmin(ldexp(first_slice, (int)tpi_min(round, 64)), longest_slice);
    for (size_t i = 0; i < driver->test_count && goes_on(self); i++) {
        tpi_listed_test *const listed = &driver->tests[(first + i) % driver->test_count];
        if (!listed->soaking)
            continue;
        const double left = self->end - tpi_wall_seconds();
        const double share = fmax(left / (double)waiting--, fmin(left, shortest_slice));
        run_slice(self, listed, round, fmax(fmin(share, usual), DBL_MIN));
    }
    return true;
}

void tpi_soak(tpi_driver *driver, double end)
{
    tpi_run *const run = &driver->report.run;
    soak self = {.driver = driver, .started = tpi_wall_seconds(), .end = end};
    self.shown = self.started;
    tpi_catch_interrupts();
    for (uint64_t round = 0; goes_on(&self) && run_round(&self, round); round++)
        run->soak_seconds = tpi_wall_seconds() - self.started;
    run->interrupted = tpi_is_interrupted();
    tpi_end_worker(&self.worker);
    clear_progress(&self);
    for (size_t i = 0; i < driver->test_count; i++)
        publish(driver, &driver->tests[i], driver->tests[i].soaking);
    tpi_release_interrupts();
}
