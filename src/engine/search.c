/* The engine: plan, case, two sides, compare, shrink, verdict. */
#include "engine/search.h"

#include "case/machine.h"
#include "engine/evidence.h"
#include "engine/tally.h"
#include "engine/timing.h"
#include "explain/explain.h"
#include "judge/distances.h"
#include "source/plan.h"
#include "source/sweep.h"
#include "tier/override.h"

#include <stdlib.h>

enum {
    /* After this many cases, a tp_assume that has dropped them all is an error. */
    PATIENCE = 20000,
};

typedef struct search {
    const tpi_job *job;
    tpi_verdict *verdict;
    tpi_pair pair;
    tpi_plan plan;
    tpi_tally tally;
    tpi_evidence evidence;
    bool is_visiting; /* it looks for a sweep in a test of another shard */
    tpi_case batch[TPI_BATCH_SIZE];
} search;

static uint32_t sve_vector_lengths(tp_tier tier)
{
    uint32_t lengths = 0;
    if (!(tpi_tier_closure(tier) & tpi_tier_bit(TP_TIER_SVE)))
        return 0;
    for (unsigned bytes = TPI_SVE_STEP; bytes <= TPI_SVE_GREATEST; bytes += TPI_SVE_STEP)
        lengths |= (uint32_t)tpi_set_vector_bytes(bytes) << (bytes / TPI_SVE_STEP - 1);
    tpi_set_vector_bytes(0);
    return lengths;
}

static void start_plan(search *self)
{
    tpi_start_plan(&self->plan, &self->job->body.test->options, self->job->settings);
    self->plan.vector_lengths = sve_vector_lengths(self->verdict->tier);
    self->verdict->vector_lengths = self->plan.vector_lengths;
}

/* Adds a finding to the verdict. False if that decides it. */
static bool accept(search *self, const tpi_case *tried, const tpi_finding *finding)
{
    tpi_verdict *const verdict = self->verdict;
    tpi_tally_case(&self->tally, finding);
    tpi_count_finding(&verdict->histogram, finding);
    if (self->job->body.test->options.via)
        tpi_sample_case(&self->evidence, tried, finding);
    if (self->job->sensitive)
        __atomic_store_n(self->job->sensitive, self->tally.sensitive, __ATOMIC_RELAXED);
    if (self->is_visiting && tpi_decides_test(finding)) {
        verdict->outcome = TPI_OTHER_SHARD;
    } else if (finding->fault) {
        verdict->outcome = TPI_FAILED_CASE;
        tpi_explain(self->job, &self->pair, tried, &verdict->failure);
        /* The report names the length, and a replay on another CPU sets it. */
        if (self->plan.vector_lengths && !verdict->failure.shrunk.vector_bytes)
            verdict->failure.shrunk.vector_bytes = (uint16_t)tpi_own_vector_bytes();
    } else if (finding->ending == TPI_SKIPPED) {
        const tpi_role role =
            finding->seen[TPI_TESTED]->ending == TPI_SKIPPED ? TPI_TESTED : TPI_REFERENCE;
        verdict->outcome = TPI_SKIPPED_BY_TEST;
        TPI_SET_TEXT(verdict->text, finding->seen[role]->fault.text);
    } else if (verdict->dropped == PATIENCE && tpi_mostly_dropped(verdict)) {
        verdict->outcome = TPI_MOSTLY_DROPPED;
    }
    return verdict->outcome == TPI_UNDECIDED;
}

/* The other tiers try the reference at every length. Its own test needs the long ones only for a
 * tier that will share its verdict. */
static bool needs_long_cases(const search *self)
{
    const tpi_verdict *const verdict = self->verdict;
    bool needed = verdict->tier != verdict->reference || !self->job->others;
    for (tp_tier other = 0; other < TP_TIER_COUNT && self->job->sensitive; other++)
        if (self->job->others & tpi_tier_bit(other))
            needed = needed || tpi_run_same_code(verdict->tier, other, self->tally.sensitive);
    return needed;
}

/* Goes on to the end of a phase. */
static void follow_plan(search *self, tpi_plan_phase last)
{
    tpi_plan *const plan = &self->plan;
    for (size_t count; plan->phase <= last && (count = tpi_plan_next(plan, self->batch)) > 0;) {
        tpi_submit(&self->pair, self->batch, count);
        for (size_t i = 0; i < count; i++) {
            const tpi_finding *const finding = tpi_collect(&self->pair);
            if (!accept(self, &self->batch[i], finding))
                return;
            if (!tpi_plan_observe(plan, finding->seen[TPI_REFERENCE]))
                break;
        }
        plan->short_climb = !needs_long_cases(self);
    }
    self->verdict->cut_short = plan->cut_short;
    if (plan->error) {
        self->verdict->outcome = TPI_CANNOT_RUN;
        TPI_SET_TEXT(self->verdict->text, plan->error);
    }
}

static void sweep(search *self, tpi_portion portion)
{
    tpi_prober prober = {.pair = &self->pair};
    self->is_visiting = false;
    tpi_run_sweep(self->job, &prober, &self->plan, &self->tally, portion);
    if (prober.stopped)
        accept(self, &prober.tried, &self->pair.finding);
    else if (self->job->sensitive)
        __atomic_store_n(self->job->sensitive, self->tally.sensitive, __ATOMIC_RELAXED);
}

static bool wants_sweep(const search *self)
{
    return self->verdict->outcome == TPI_UNDECIDED && self->plan.shape.has_exhaustive &&
           tpi_needs_sweep(self->job, &self->tally);
}

/* Every shard runs the combinations. A sweep that only later cases reveal is not shared. */
static void follow_plan_and_sweep(search *self)
{
    const tpi_verdict *const verdict = self->verdict;
    follow_plan(self, TPI_COMBINING);
    const bool is_shared = wants_sweep(self);
    if (verdict->outcome == TPI_UNDECIDED && !self->is_visiting)
        follow_plan(self, TPI_LONG_LENGTHS);
    if (is_shared && verdict->outcome == TPI_UNDECIDED)
        sweep(self, self->job->portion);
    else if (!self->is_visiting && wants_sweep(self))
        sweep(self, (tpi_portion){0});
}

static void time_tier(search *self)
{
    tpi_prober prober = {.pair = &self->pair};
    tpi_time_tier(&prober, &self->plan, self->verdict->timings);
    if (prober.stopped)
        accept(self, &prober.tried, &self->pair.finding);
}

/* Runs the tested side alone, so that what the code sets up on first use is set up for that tier.
 * For a plain body this is the whole test. False if no more cases are needed. */
static bool run_first_case(search *self)
{
    const tpi_settings *const settings = self->job->settings;
    tpi_case *const first = self->batch;
    if (settings->replaying)
        *first = settings->replay;
    else
        tpi_first_case(&self->plan, first);
    tpi_side *const side = self->pair.sides[TPI_TESTED];
    side->submit(side, first, 1);
    const tpi_observation *const seen = side->collect(side);
    self->verdict->declared = seen->declared;
    self->pair.broken = seen->broken;

    /* Code that does harm only on first use is still broken, so such a run is not discarded. */
    const tpi_fault_kind kind = seen->fault.kind;
    const bool harmed = kind != TPI_NO_FAULT && kind != TPI_DIRTY_UPPER && !seen->known_count;
    if (seen->declared && !harmed && kind != TPI_HANG && !seen->broken) {
        tpi_tally_setup(&self->tally, seen->usage);
        return true;
    }
    tpi_finding *const finding = &self->pair.finding;
    *finding = (tpi_finding){.seen = {seen, seen}, .ending = seen->ending};
    finding->fault = kind == TPI_NO_FAULT ? NULL : &seen->fault;
    accept(self, first, finding);
    return false;
}

static void conclude(search *self)
{
    tpi_verdict *const verdict = self->verdict;
    const tpi_settings *const settings = self->job->settings;
    const bool routed = self->job->body.test->options.via;
    if (!verdict->declared) {
        self->tally.usage.asked |= self->tally.setup.asked;
        self->tally.usage.chosen |= self->tally.setup.chosen;
    }
    if (!routed && verdict->outcome == TPI_UNDECIDED)
        tpi_tally_code(&self->tally);
    if (!verdict->max_ulp && !verdict->sweep.total)
        verdict->histogram.counts[0] = 0;
    /* What the test proves as a whole is for its own shard to say. */
    if (self->job->portion.index && verdict->outcome == TPI_UNDECIDED)
        verdict->outcome = verdict->sweep.done ? TPI_PASSED : TPI_OTHER_SHARD;
    if (self->job->portion.index)
        return;
    if (verdict->outcome == TPI_UNDECIDED)
        verdict->outcome =
            settings->replaying ? TPI_PASSED : tpi_find_empty_pass(&self->tally, routed);
    if (routed)
        tpi_weigh_evidence(&self->evidence, self->job, &self->pair, verdict);
    if (verdict->outcome != TPI_PASSED)
        return;
    tpi_tally_warnings(&self->tally, !settings->replaying && !verdict->cut_short);
    if (settings->strict && verdict->warning_count)
        verdict->outcome = TPI_STRICT_WARNING;
}

void tpi_search(const tpi_job *job, tpi_verdict *verdict)
{
    search *const self = malloc(sizeof *self);
    /* To clear the batch too would cost a plain body more than all else. */
    if (self)
        memset(self, 0, offsetof(search, batch));
    else
        TPI_SET_TEXT(verdict->text, tp_status_text(TP_ERROR_MEMORY));
    if (!self || !tpi_open_pair(&self->pair, job->open_side, &job->body, verdict->reference,
                                verdict->tier, verdict->text)) {
        verdict->outcome = TPI_CANNOT_RUN;
        free(self);
        return;
    }
    self->job = job;
    self->is_visiting = job->portion.index;
    self->verdict = self->tally.verdict = verdict;
    tpi_tally_setup(&self->tally, tpi_take_usage());
    start_plan(self);

    if (run_first_case(self)) {
        if (job->settings->replaying)
            accept(self, self->batch, tpi_try(&self->pair, self->batch));
        else
            follow_plan_and_sweep(self);
    }
    if (job->settings->bench && !job->portion.index && verdict->outcome == TPI_UNDECIDED)
        time_tier(self);
    conclude(self);

    tpi_close_pair(&self->pair);
    tpi_cap_process(tpi_tier_closure(verdict->tier));
    tpi_free_plan(&self->plan);
    free(self);
}
