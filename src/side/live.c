/* A live side, seen from the engine. If the process dies, that is the fault of the case that it was
 * on, and the next request gets a new process. */
#include "side/live.h"

#include "base/clock.h"
#include "os/output.h"
#include "os/process.h"
#include "side/route.h"
#include "side/serve.h"
#include "side/watch.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const double hang_seconds = 5;
static const double route_fixture_seconds = 60;

/* An empty list is not null, so that a loop may add its count to it. */
static tpi_item no_items;
static tpi_result no_results;
static const int64_t no_draws;
#define EMPTY_LISTS .items = &no_items, .results = &no_results, .draws = &no_draws

/* Stands for the observation of a process that could give none. */
typedef struct substitute {
    tpi_observation seen;
    tpi_fault fault;
} substitute;

typedef struct live_side {
    tpi_side side;
    tpi_side_options *options;
    tpi_pool *pool;
    tpi_role role;
    const struct live_side *reference;
    tpi_pooled_channel *memory;
    tpi_channel *channel;
    int output;      /* holds what a route prints, or is -1 */
    tpi_watch watch; /* its `process` is 0 if there is none */
    tpi_request request;
    unsigned page;         /* of the latest request */
    unsigned replied_page; /* of the latest reply */
    bool cannot_start;
    bool skips;                  /* `problem` is then the reason for a skip */
    char problem[TPI_TEXT_SIZE]; /* what went wrong outside any case, or empty */
    substitute substitutes[2];   /* for each page */
} live_side;

static bool is_routed(const live_side *self)
{
    return self->options->test->written.options.via;
}

static void end_process(live_side *self)
{
    if (!self->watch.process)
        return;
    tpi_end_child(self->watch.process);
    self->watch.process = 0;
    self->options->logged.warnings += self->channel->logged.warnings;
    self->options->logged.errors += self->channel->logged.errors;
    tpi_add_journal(&self->options->notes, &self->channel->journal);
}

/* Starting the process */

static tpi_shared_file file_of(const live_side *self)
{
    return self ? (tpi_shared_file){self->memory->file, (uintptr_t)self->channel}
                : (tpi_shared_file){-1, 0};
}

static void reset_channel(const live_side *self)
{
    const tpi_side_options *const options = self->options;
    tpi_channel *const channel = self->channel;
    sem_init(&channel->requested, true, 0);
    sem_init(&channel->replied, true, 0);
    channel->state = TPI_SIDE_STARTING;
    channel->running = (tpi_observation){0};
    channel->fixtures_usage = (tpi_usage){0};
    channel->logged = (tpi_log_counts){0};
    channel->journal.counts = (tpi_journal_counts){0};
    channel->start = (tpi_side_start){
        .test = options->test,
        .tier = self->side.tier,
        .reference_tier = options->reference_tier,
        .role = self->role,
        .strict = options->strict,
        .checks_reference_calls = options->checks_reference_calls,
        .covers = options->covers,
        .stops_for_debugger = options->debugger && !*options->debugger,
        .own = file_of(self),
        .arena = {self->pool->arena.file, self->pool->arena.creators_view},
        .reference = file_of(self->reference),
    };
    TPI_SET_TEXT(channel->start.only, options->only ? options->only : "");
}

/* A new start inherits nothing, so it finds the test after its channel. */
static bool leave_test_in_file(const live_side *self)
{
    tpi_bytes packed = {0};
    tpi_put_test(&packed, self->options->test);
    self->channel->start.test = NULL;
    self->channel->start.engines_cpu = tpi_read_cpu();
    errno = ENOMEM;
    const bool written = !packed.failed && pwrite(self->memory->file, packed.bytes, packed.size,
                                                  (off_t)TPI_CHANNEL_SIZE) == (ssize_t)packed.size;
    free(packed.bytes);
    return written;
}

/* A fork is ten times quicker. A worker's would lack the threads that its constructors have
 * started; but TP_CHECK's caller has state that a new start would lack. */
static bool needs_new_start(const live_side *self)
{
    const char *const debugger = self->options->debugger;
    return is_routed(self) || (debugger && *debugger) || (tpi_is_child() && !tpi_has_one_thread());
}

static void announce_stop(const live_side *self)
{
    const tp_test_ *const test = &self->options->test->written;
    tpi_await_stop(self->watch.process);
    fprintf(stderr, "%s::%s/%s: Started test has PID %d.\n", test->suite, test->name,
            tp_tier_name(self->side.tier), self->watch.process);
}

static void start_process(live_side *self)
{
    const tpi_side_start *const start = &self->channel->start;
    const char *const debugger = self->options->debugger;
    const int files[] = {start->own.descriptor, start->arena.descriptor,
                         start->reference.descriptor};
    tpi_launch launch = {.main = tpi_serve,
                         .descriptors = files,
                         .descriptor_count = TPI_COUNT_OF(files) - !self->reference,
                         .output = self->output,
                         .wrapper = debugger && *debugger ? debugger : NULL};
    tpi_environment environment = {0};
    if (needs_new_start(self)) {
        environment = tpi_environment_inherit();
        launch.environment = &environment;
    }
    if (!is_routed(self) || tpi_route_environment(&self->options->test->written, self->side.tier,
                                                  &environment, self->problem)) {
        const pid_t child =
            !launch.environment || leave_test_in_file(self) ? tpi_start_child(&launch) : -1;
        self->watch.process = child > 0 ? child : 0;
        if (child < 0)
            snprintf(self->problem, sizeof self->problem, "cannot start a process for %s: %s",
                     tp_tier_name(self->side.tier), strerror(errno));
    }
    tpi_environment_free(&environment);
    self->cannot_start = !self->watch.process;
    if (self->watch.process && start->stops_for_debugger)
        announce_stop(self);
}

/* Requests */

/* Returns how many fit. */
static size_t pack_cases(tpi_page *page, const tpi_case *cases, size_t count)
{
    size_t used = 0;
    for (size_t i = 0; i < count; i++) {
        if (used + sizeof *cases > sizeof page->cases)
            return i;
        tpi_copy_case((tpi_case *)(page->cases + used), &cases[i]);
        used += tpi_case_size(&cases[i]);
    }
    return count;
}

static void request(tpi_side *side, const tpi_request *wanted)
{
    live_side *const self = (live_side *)side;
    tpi_channel *const channel = self->channel;
    self->request = *wanted;
    channel->page = self->page ^= 1;
    channel->done = 0;
    const bool starts = !self->watch.process;
    if (starts && (self->cannot_start || wanted->task == TPI_END_SIDE))
        return;
    if (starts)
        reset_channel(self);
    channel->task = wanted->task;
    channel->is_quiet = wanted->is_quiet && self->output < 0;
    channel->follows = self->reference && wanted->reference == &self->reference->side;
    channel->reference_page = channel->follows ? self->reference->replied_page : 0;
    channel->first = wanted->first;
    channel->count = channel->follows
                         ? wanted->count
                         : pack_cases(&channel->pages[self->page], wanted->cases, wanted->count);
    if (self->output >= 0)
        tpi_empty_output(self->output);
    sem_post(&channel->requested);
    if (starts)
        start_process(self);
}

/* Replies */

static void describe_problem(live_side *self, tpi_wait_ending ending, const char *when)
{
    char how[TPI_NAME_SIZE] = "hung";
    char output[TPI_OUTPUT_SIZE] = "";
    if (ending == TPI_DIED)
        tpi_describe_ending(&self->watch.death, how);
    else if (ending != TPI_HUNG)
        TPI_SET_TEXT(how, ending == TPI_LATE ? "ran out of time" : "failed");
    if (ending != TPI_REPLIED && self->output >= 0)
        tpi_read_last_output(self->output, output, sizeof output);
    snprintf(self->problem, sizeof self->problem, "the %s %s %s %s%s%.600s",
             is_routed(self) ? "route" : "process of", tp_tier_name(self->side.tier), how, when,
             ending == TPI_REPLIED ? ": "
             : *output             ? ". Its last output:\n"
                                   : "",
             ending == TPI_REPLIED ? self->channel->text : output);
}

static substitute *start_substitute(live_side *self)
{
    substitute *const made = &self->substitutes[self->page];
    made->seen = (tpi_observation){
        .declared = self->options->body_declares || self->channel->running.declared, EMPTY_LISTS};
    return made;
}

static void give_fault(substitute *made, tpi_fault_kind kind)
{
    tpi_start_fault(&made->fault, kind, NULL);
    made->seen.fault = &made->fault;
    made->seen.fault_count = 1;
}

/* Adds what only the engine knows to the fault of a run after which its process is ended. */
static void complete_fault(const live_side *self, tpi_fault *fault)
{
    if (fault->kind == TPI_HANG)
        fault->hang.seconds = (int64_t)self->watch.stalled;
    if (self->output >= 0)
        tpi_read_last_output(self->output, fault->output, sizeof fault->output);
}

static const tpi_observation *observe_problem(live_side *self)
{
    substitute *const made = start_substitute(self);
    if (self->skips) {
        made->seen.ending = TPI_SKIPPED;
        made->seen.reason = self->problem;
    } else {
        give_fault(made, TPI_MISUSE);
        TPI_SET_TEXT(made->fault.text, self->problem);
    }
    return &made->seen;
}

/* The observation of the case that the process was on, or would have been. */
static const tpi_observation *observe_silence(live_side *self, tpi_wait_ending ending)
{
    const tpi_side_state state = self->channel->state;
    const siginfo_t *const death = &self->watch.death;
    if (ending != TPI_LATE && state != TPI_SIDE_READY) {
        self->cannot_start = true;
        self->skips = state == TPI_SIDE_SKIPPED;
        if (self->skips)
            TPI_SET_TEXT(self->problem, self->channel->text);
        else
            describe_problem(self, ending,
                             self->channel->running.items ? "in a case" : "as it started");
        return observe_problem(self);
    }
    substitute *const made = start_substitute(self);
    if (ending == TPI_LATE) {
        made->seen.ending = TPI_TIMED_OUT;
        made->seen.declared &= state == TPI_SIDE_READY;
        return &made->seen;
    }
    give_fault(made, ending == TPI_HUNG             ? TPI_HANG
                     : death->si_code == CLD_EXITED ? TPI_EXIT
                                                    : TPI_CRASH);
    if (made->fault.kind == TPI_EXIT)
        made->fault.exit.status = death->si_status;
    else if (made->fault.kind == TPI_CRASH)
        made->fault.crash.signal = death->si_status;
    made->seen.spoils_process = true;
    complete_fault(self, &made->fault);
    return &made->seen;
}

static tpi_reply reply_to_run(live_side *self, tpi_wait_ending ending)
{
    tpi_channel *const channel = self->channel;
    const tpi_observation **const seen = channel->pages[self->page].seen;
    size_t count = __atomic_load_n(&channel->done, __ATOMIC_ACQUIRE);
    const bool is_whole = ending == TPI_REPLIED && channel->state == TPI_SIDE_READY;
    if (!is_whole) {
        /* A process that was lost after its last case fails that case, lest nobody hear of it. */
        count -= count == channel->count;
        seen[count] = observe_silence(self, ending);
        count++;
    } else if (seen[count - 1]->spoils_process) {
        complete_fault(self, (tpi_fault *)(uintptr_t)seen[count - 1]->fault);
    }
    if (!is_whole || seen[count - 1]->spoils_process)
        end_process(self);
    self->options->body_declares |= seen[0]->declared;
    return (tpi_reply){
        .seen = seen, .count = count, .cpu_seconds = is_whole ? channel->cpu_seconds : 0};
}

/* Breakpoints may upset the code, and that only means that it cannot be surveyed. A process that
 * was killed from outside is another matter. */
static tpi_reply reply_to_survey(live_side *self, tpi_wait_ending ending)
{
    if (ending == TPI_REPLIED && self->channel->state == TPI_SIDE_READY)
        return (tpi_reply){.code = self->channel->code};
    const int signal = ending == TPI_DIED ? self->watch.death.si_status : 0;
    if (signal == SIGKILL || signal == SIGTERM || signal == SIGINT)
        describe_problem(self, ending, "while it was surveyed");
    end_process(self);
    return (tpi_reply){0};
}

static tpi_reply reply_to_end(live_side *self, tpi_wait_ending ending)
{
    const tpi_channel *const channel = self->channel;
    const bool has_probe =
        is_routed(self) && tpi_route_for(&self->options->test->written, self->side.tier)->probe;
    const bool has_ended = ending == TPI_REPLIED && channel->state > TPI_SIDE_FAILED;
    if (!has_ended)
        describe_problem(self, ending, has_probe && !channel->done ? "in its probe" : "at its end");
    /* It is left to exit while other sides end, and is reaped when the side is closed. */
    return (tpi_reply){.probed = has_ended ? channel->probed : NULL,
                       .has_leaked = channel->state == TPI_SIDE_LEAKED};
}

static tpi_reply reply(tpi_side *side)
{
    live_side *const self = (live_side *)side;
    const tpi_task task = self->request.task;
    tpi_reply answer = {0};
    self->replied_page = self->page;
    if (self->watch.process) {
        const double start = tpi_wall_seconds();
        const tpi_wait_ending ending =
            tpi_await_reply(&self->watch, &self->request, self->options->body_declares);
        side->seconds_awaited += tpi_wall_seconds() - start;
        side->fixtures_usage = self->channel->fixtures_usage;
        answer = task == TPI_RUN_CASES  ? reply_to_run(self, ending)
                 : task == TPI_END_SIDE ? reply_to_end(self, ending)
                                        : reply_to_survey(self, ending);
    } else if (task == TPI_RUN_CASES) {
        const tpi_observation **const seen = self->channel->pages[self->page].seen;
        seen[0] = observe_problem(self);
        answer = (tpi_reply){.seen = seen, .count = 1};
    }
    answer.error = self->problem[0] && !self->skips ? self->problem : NULL;
    return answer;
}

static void close_side(tpi_side *side)
{
    live_side *const self = (live_side *)side;
    end_process(self);
    if (self->output >= 0)
        close(self->output);
    tpi_give_back_channel(self->pool, self->memory);
    free(self);
}

/* The side that stands in where the system has no memory or no descriptor for a channel. */

static void ignore_request(tpi_side *side __attribute__((unused)),
                           const tpi_request *wanted __attribute__((unused)))
{
}

static tpi_reply reply_unavailable(tpi_side *side __attribute__((unused)))
{
    static const tpi_fault fault = {.kind = TPI_MISUSE,
                                    .text = "the system refused the shared memory for a side"};
    static const tpi_observation seen = {.fault = &fault, .fault_count = 1, EMPTY_LISTS};
    static const tpi_observation *const list[] = {&seen};
    return (tpi_reply){.seen = list, .count = 1, .error = fault.text};
}

static void ignore_close(tpi_side *side __attribute__((unused)))
{
}

tpi_side *tpi_open_live_side(tpi_side_options *options, tpi_pool *pool, tp_tier tier, tpi_role role,
                             const tpi_side *reference)
{
    static tpi_side unavailable = {ignore_request, reply_unavailable, ignore_close,
                                   .tier = TP_TIER_SCALAR};
    live_side *const self = malloc(sizeof *self);
    tpi_pooled_channel *const memory = self ? tpi_take_channel(pool) : NULL;
    if (!memory) {
        free(self);
        return &unavailable;
    }
    *self = (live_side){
        .side = {request, reply, close_side, .tier = tier},
        .options = options,
        .pool = pool,
        .role = role,
        .reference = reference && reference != &unavailable ? (const live_side *)reference : NULL,
        .memory = memory,
        .channel = (tpi_channel *)memory->mapped.start,
        .output = -1};
    self->channel->names_size = 0;
    memset(self->channel->first_names, 0, sizeof self->channel->first_names);
    memset(&self->channel->coverage, 0, offsetof(tpi_coverage_log, problem) + 1);
    self->side.coverage = &self->channel->coverage;
    self->channel->running = (tpi_observation){0};
    self->watch.channel = self->channel;
    if (options->debugger)
        return &self->side;
    self->watch.hang_seconds = fmax(hang_seconds, options->test->written.options.timeout);
    self->watch.fixture_seconds = is_routed(self) ? route_fixture_seconds : 0;
    if (is_routed(self) && !options->shows_route_output)
        self->output = tpi_create_output();
    return &self->side;
}
