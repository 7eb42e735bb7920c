/* The exhaustive sweep: deals its cases to a process on each core, and gathers what they find.
 *
 * The worker sweeps too, and has the last word. A fork has none of the code's own threads, so it
 * gets work only after it has reproduced one of the worker's cases, and whatever it leaves
 * unfinished the worker runs again. */
#include "source/sweep.h"

#include "base/arithmetic.h"
#include "base/element.h"
#include "base/random.h"
#include "explain/describe.h"
#include "source/sweep_crew.h"
#include "source/sweep_part.h"

#include <stdlib.h>
#include <unistd.h>
#include <xxhash.h>

enum {
    /* A sweep is cut into at least this many chunks, if it has the cases. */
    WANTED_CHUNKS = 4096,
    QUICK_CASES = 2048,
};

static const double seconds_before_forking = 0.02;
static const double seconds_before_progress = 1;
static const double progress_period = 0.25;

/* One process's findings. The worker's is the first. */
typedef struct desk {
    tpi_hand hand;
    bool is_busy;
    uint64_t turn; /* that it is busy with */
    tpi_sums sums;
    tpi_tally tally;
    tpi_verdict verdict; /* the tally's; also the failure that stopped it */
} desk;

typedef struct office {
    uint64_t next_turn;
    bool halted;
    desk desks[];
} office;

typedef struct sweep {
    const tpi_job *job;
    tpi_verdict *verdict;
    tpi_sweep_map map;
    tpi_sweeper sweeper;

    /* A chunk is `chunk_size` cases out of `chunk_step`. A turn is a chunk of this portion. */
    uint64_t seed;
    uint64_t chunk_size;
    uint64_t chunk_step;
    tpi_portion portion;
    uint64_t turns;

    office *office;
    size_t desk_count;
    double started;
    double shown; /* when progress last was, or 0 */
} sweep;

bool tpi_needs_sweep(const tpi_job *job, const tpi_tally *tally)
{
    const tpi_verdict *const verdict = tally->verdict;
    const tpi_tier_set sensitive = job->sensitive ? tally->sensitive : TPI_ALL_TIERS;
    if (verdict->has_oracle || !tpi_run_same_code(verdict->tier, verdict->reference, sensitive))
        return true;
    for (tp_tier other = 0; other < TP_TIER_COUNT; other++)
        if ((job->others & tpi_tier_bit(other)) &&
            !tpi_run_same_code(other, verdict->reference, sensitive))
            return false;
    return true;
}

static void cut_into_chunks(sweep *self)
{
    const uint64_t cases = self->map.cases;
    const bool quick = self->job->settings->effort == TPI_QUICK;
    self->chunk_size = quick ? 1 : tpi_clamp(cases / WANTED_CHUNKS, 1, TPI_BATCH_SIZE);
    self->chunk_step = quick ? (cases + QUICK_CASES - 1) / QUICK_CASES : self->chunk_size;
    const uint64_t chunks = (cases + self->chunk_step - 1) / self->chunk_step;
    self->turns =
        (tpi_excess(chunks, self->portion.index) + self->portion.count - 1) / self->portion.count;
}

static bool finish_turn(sweep *self, desk *at)
{
    const uint64_t chunk = at->turn * self->portion.count + self->portion.index;
    const uint64_t start = chunk * self->chunk_step;
    const uint64_t room = tpi_min(self->chunk_step, self->map.cases - start);
    const uint64_t count = tpi_min(self->chunk_size, room);
    const uint64_t first = start + tpi_random(self->seed, chunk) % (room - count + 1);
    at->is_busy = !tpi_sweep_cases(&self->sweeper, first, count, &at->sums);
    return !at->is_busy;
}

/* False when there is no more to do. A turn that goes wrong leaves the desk busy. */
static bool take_turn(sweep *self, desk *at)
{
    office *const shared = self->office;
    if (__atomic_load_n(&shared->halted, __ATOMIC_RELAXED))
        return false;
    at->turn = UINT64_MAX;
    at->is_busy = true;
    at->turn = __atomic_fetch_add(&shared->next_turn, 1, __ATOMIC_SEQ_CST);
    at->is_busy = at->turn < self->turns;
    if (!at->is_busy || finish_turn(self, at))
        return at->turn < self->turns;

    __atomic_store_n(&shared->halted, true, __ATOMIC_RELAXED);
    const tpi_prober *const prober = self->sweeper.prober;
    if (prober->stopped && prober->pair->finding.fault) {
        tpi_describe(&at->verdict.failure, &prober->tried, &prober->pair->finding, false);
        at->verdict.outcome = TPI_FAILED_CASE;
    }
    return false;
}

/* A digest of all that the tested side does with a case that is known to pass. */
static uint64_t audition(sweep *self)
{
    const tpi_finding *const finding =
        tpi_probe_case(self->sweeper.prober, &self->map.grids->model);
    if (!finding)
        return 0;
    const tpi_observation *const seen = finding->seen[TPI_TESTED];
    uint64_t digest = tpi_random(seen->usage.chosen + seen->usage.pointers, seen->checks);
    for (const tpi_item *item = seen->items; item < seen->items + seen->item_count; item++)
        for (size_t row = 0; tpi_is_compared(item) && row < item->height; row++)
            digest = XXH3_64bits_withSeed(tpi_row_of(item, row),
                                          item->width * tpi_size_of(item->type), digest);
    for (size_t i = 0; i < seen->result_count; i++)
        digest = tpi_random(digest, seen->results[i].bits);
    return digest | 1;
}

static _Noreturn void help(sweep *self, desk *at, uint64_t expected)
{
    const tpi_job *const job = self->job;
    tpi_body body = job->body;
    body.progress = NULL;
    if (job->detach)
        job->detach();
    tpi_continue_runs_in_fork(&body);
    self->sweeper.tally = &at->tally;
    if (tpi_open_pair(self->sweeper.prober->pair, job->open_side, &body, self->verdict->reference,
                      self->verdict->tier, at->verdict.text) &&
        audition(self) == expected && tpi_hire(&at->hand))
        while (take_turn(self, at))
            continue;
    _exit(EXIT_SUCCESS);
}

static void fork_hands(sweep *self)
{
    const uint64_t expected = audition(self);
    for (size_t i = 1; expected && i < self->desk_count; i++)
        if (tpi_fork_hand(&self->office->desks[i].hand))
            help(self, &self->office->desks[i], expected);
}

static void show_progress(sweep *self, double now)
{
    if (!self->job->show_progress || now - self->started < seconds_before_progress ||
        now - self->shown < progress_period)
        return;
    self->shown = now;
    const uint64_t taken = __atomic_load_n(&self->office->next_turn, __ATOMIC_RELAXED);
    if (taken < self->turns)
        self->job->show_progress(self->verdict, (double)taken / (double)self->turns,
                                 now - self->started);
}

static void work(sweep *self, bool may_fork)
{
    const tpi_prober *const prober = self->sweeper.prober;
    while (!prober->stopped && take_turn(self, self->office->desks)) {
        const double now = tpi_seconds();
        if (may_fork && now - self->started >= seconds_before_forking) {
            fork_hands(self);
            may_fork = false;
        }
        show_progress(self, now);
    }
}

static desk *earliest_unfinished(const sweep *self)
{
    desk *earliest = NULL;
    for (desk *at = self->office->desks; at < self->office->desks + self->desk_count; at++)
        if (at->is_busy && (!earliest || at->turn < earliest->turn))
            earliest = at;
    return earliest;
}

static void refuse(tpi_verdict *verdict, const char *reason)
{
    verdict->outcome = TPI_CANNOT_RUN;
    TPI_SET_TEXT(verdict->text, reason);
}

/* Runs the unfinished turns in order, so that the failure is the sweep's first whichever process
 * met it. False if the test is decided. */
static bool finish_turns(sweep *self)
{
    tpi_prober *const prober = self->sweeper.prober;
    const desk *const own = self->office->desks;
    if (prober->stopped && (!own->is_busy || own == earliest_unfinished(self) ||
                            prober->pair->broken || own->verdict.failure.fault.kind == TPI_HANG))
        return false;
    prober->stopped = self->sweeper.misshapen = false;
    for (desk *at; (at = earliest_unfinished(self));) {
        if (at->turn == UINT64_MAX) {
            refuse(self->verdict, "a process of the sweep was killed");
            return false;
        }
        if (!finish_turn(self, at))
            return false;
        /* Code that waits for its threads hangs only in a fork. */
        if (tpi_failed(&at->verdict) && at->verdict.failure.fault.kind != TPI_HANG) {
            self->verdict->outcome = TPI_FAILED_CASE;
            self->verdict->failure = at->verdict.failure;
            self->verdict->failure.causes = UINT32_C(1) << TPI_CAUSE_UNREPEATABLE;
            return false;
        }
    }
    return true;
}

static void gather(sweep *self, tpi_tally *tally)
{
    tpi_sums sums = {0};
    for (size_t i = 0; i < self->desk_count; i++) {
        tpi_add_sums(&sums, &self->office->desks[i].sums);
        tpi_join_tally(tally, &self->office->desks[i].tally);
    }
    tpi_verdict *const verdict = self->verdict;
    verdict->histogram = sums.histogram;
    verdict->sweep = (tpi_sweep){.total = self->map.positions,
                                 .done = sums.done,
                                 .unchecked = sums.unchecked,
                                 .portion = self->portion.index};
    if (verdict->outcome != TPI_UNDECIDED)
        return;
    tpi_prober *const prober = self->sweeper.prober;
    verdict->sweep.worst = tpi_find_worst(&self->map, prober, &sums, TPI_PEAK_OF_REFERENCE);
    verdict->sweep.worst_of_oracle = tpi_find_worst(&self->map, prober, &sums, TPI_PEAK_OF_ORACLE);
}

static void run_office(sweep *self, tpi_tally *tally)
{
    desk *const desks = self->office->desks;
    for (size_t i = 0; i < self->desk_count; i++)
        tpi_branch_tally(&desks[i].tally, &desks[i].verdict, tally);
    self->sweeper.tally = &desks->tally;
    self->started = tpi_seconds();

    work(self, self->desk_count > 1);
    __atomic_store_n(&self->office->halted, true, __ATOMIC_RELAXED);
    for (size_t i = 1; i < self->desk_count; i++)
        tpi_dismiss(&desks[i].hand);
    if (finish_turns(self)) {
        self->office->halted = false;
        work(self, false);
    }
    if (self->shown > 0)
        self->job->show_progress(self->verdict, 1, 0);
    if (self->sweeper.misshapen)
        refuse(self->verdict,
               "the bounds or the count of an .exhaustive input depend on another's value, so a "
               "sweep would miss some.\nGive it fixed bounds and use tp_assume, or make the other "
               "a TP_EACH.");
    gather(self, tally);
}

/* A test that expects a signal or an exit expects it of the worker. Other sides are processes. */
static size_t process_count(const tpi_job *job)
{
    const ParityTest_options *const options = &job->body.test->options;
    const bool alone = job->open_side != tpi_open_local_side || job->body.debugging ||
                       options->signal || options->exit_code;
    return alone ? 1 : tpi_core_count();
}

void tpi_run_sweep(const tpi_job *job, tpi_prober *prober, const tpi_plan *plan, tpi_tally *tally,
                   tpi_portion portion)
{
    const size_t desk_count = process_count(job);
    const size_t office_size = sizeof(office) + desk_count * sizeof(desk);
    office *const shared = tpi_map_shared(office_size);
    sweep *const self = calloc(1, sizeof *self);
    if (!shared || !self || !tpi_map_sweep(&self->map, prober, plan)) {
        refuse(tally->verdict, tp_status_text(TP_ERROR_MEMORY));
    } else if (!prober->stopped && self->map.cases == 0) {
        refuse(tally->verdict, "no case of the sweep reaches the .exhaustive inputs.\n"
                               "Declare them at every length, with at least one element.");
    } else if (!prober->stopped) {
        self->job = job;
        self->verdict = tally->verdict;
        self->sweeper.map = &self->map;
        self->sweeper.prober = prober;
        self->seed = plan->seed;
        self->portion = (tpi_portion){portion.index, portion.count ? portion.count : 1};
        self->office = shared;
        self->desk_count = desk_count;
        cut_into_chunks(self);
        run_office(self, tally);
    }
    if (self)
        free(self->map.grids);
    free(self);
    tpi_unmap_shared(shared, office_size);
}
