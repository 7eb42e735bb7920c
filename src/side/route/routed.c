/* The side that runs the body in a process of its own, on a route.
 *
 * The process runs ahead through a batch while the worker compares. If it dies, that is the fault
 * of the case that it was on, and the next case gets a new process. */
#include "side/route/routed.h"

#include "side/route/process.h"
#include "side/route/wire.h"

#include <signal.h>
#include <stdlib.h>

typedef struct routed_side {
    tpi_side side;
    const tpi_body *body;
    tp_tier tier;
    tpi_role role;
    const tpi_case *next;
    const tpi_case *end;

    tpi_process process;
    bool is_ready;
    bool cannot_start; /* the inbox says why, for good */
    bool is_busy;      /* it has yet to say TPI_MESSAGE_PAUSED */
    tpi_sent sent;
    tpi_inbox inbox;
} routed_side;

static bool start(routed_side *self, char error[TPI_TEXT_SIZE])
{
    self->is_ready = self->is_busy = false;
    memset(&self->sent, 0, sizeof self->sent);
    return tpi_start_process(&self->process, self->body, self->tier, self->role, error);
}

static void order_the_rest(routed_side *self)
{
    tpi_discard_output(&self->process);
    tpi_order(&self->process, TPI_TASK_RUN, self->next, (size_t)(self->end - self->next));
    self->is_busy = true;
}

/* The next message of a batch, with its observation in the inbox. */
static tpi_message receive(routed_side *self)
{
    if (!self->is_ready) {
        const tpi_message greeting = tpi_listen(&self->process, TPI_PROCESS_PATIENCE);
        if (greeting != TPI_MESSAGE_READY)
            return greeting;
        self->is_ready = true;
    }
    const tpi_message message = tpi_listen(&self->process, 0);
    self->is_busy = message != TPI_MESSAGE_PAUSED;
    if (message == TPI_MESSAGE_OBSERVATION &&
        !tpi_receive_observation(&self->process.reader, &self->sent, &self->inbox))
        return TPI_MESSAGE_NONE;
    return message;
}

/* A run that hangs or aborts may be left with a lock held. */
static bool leaves_process_unfit(const tpi_observation *seen)
{
    return seen->broken || seen->fault.kind == TPI_HANG ||
           (seen->fault.kind == TPI_CRASH && seen->fault.crash.signal == SIGABRT);
}

/* Leaves the process idle, or gone. What it meets in cases that nobody wants does not count. */
static void cancel(routed_side *self)
{
    while (self->process.link && self->is_busy) {
        __atomic_store_n(&self->process.link->cancelled, true, __ATOMIC_RELAXED);
        const tpi_message message = receive(self);
        const bool lives_on =
            message == TPI_MESSAGE_PAUSED ||
            (message == TPI_MESSAGE_OBSERVATION && !leaves_process_unfit(&self->inbox.observation));
        if (!lives_on)
            tpi_end_process(&self->process);
    }
}

static void submit(tpi_side *side, const tpi_case *cases, size_t count)
{
    routed_side *const self = (routed_side *)side;
    cancel(self);
    self->next = cases;
    self->end = cases + count;
    if (self->process.link)
        order_the_rest(self);
}

/* An observation of nothing but a fault. */
static tpi_observation *blank(routed_side *self, tpi_fault_kind kind)
{
    static tpi_item no_items;
    static tpi_result no_results;
    tpi_observation *const seen = &self->inbox.observation;
    memset(seen, 0, offsetof(tpi_observation, known));
    seen->items = &no_items;
    seen->results = &no_results;
    seen->declared = true;
    tpi_start_fault(&seen->fault, kind, NULL);
    return seen;
}

/* A test with .signal or .exit_code is judged by how its worker ends. */
static void end_as_expected(const ParityTest_options *options, const tpi_fault *fault)
{
    if (fault->kind == TPI_CRASH && fault->crash.signal == options->signal)
        raise(options->signal);
    if (fault->kind == TPI_EXIT && options->exit_code && fault->exit.status == options->exit_code)
        exit(options->exit_code);
}

static void observe_surprise(routed_side *self, tpi_message message)
{
    const tpi_process *const process = &self->process;
    tpi_observation *const seen = blank(self, TPI_MISUSE);
    if (message == TPI_MESSAGE_SKIPPED) {
        seen->fault.kind = TPI_NO_FAULT;
        seen->ending = TPI_SKIPPED;
        TPI_SET_TEXT(seen->fault.text, process->link->text);
    } else if (!self->is_ready || message != TPI_MESSAGE_NONE) {
        tpi_explain_surprise(process, message, self->is_ready ? "in a case" : "as it started",
                             seen->fault.text);
    } else if (process->reader.failed) {
        tpi_explain_silence(process, &seen->fault);
        end_as_expected(&self->body->test->options, &seen->fault);
        /* Each step of shrinking would wait as long again. */
        seen->broken = seen->fault.kind == TPI_HANG;
    } else {
        TPI_SET_TEXT(seen->fault.text, tp_status_text(TP_ERROR_MEMORY));
    }
}

static const tpi_observation *collect(tpi_side *side)
{
    routed_side *const self = (routed_side *)side;
    tpi_observation *const seen = &self->inbox.observation;
    if (self->cannot_start ||
        (!self->process.link && !start(self, blank(self, TPI_MISUSE)->fault.text)))
        return seen;
    tpi_progress *const progress = self->body->progress;
    if (progress) {
        tpi_copy_case(&progress->current, self->next);
        progress->role = self->role;
        progress->running = true;
        progress->declared = seen->declared;
    }

    tpi_message message = TPI_MESSAGE_PAUSED;
    while (message == TPI_MESSAGE_PAUSED) {
        if (!self->is_busy)
            order_the_rest(self);
        message = receive(self);
    }
    self->next++;
    if (progress)
        progress->running = false;
    if (message != TPI_MESSAGE_OBSERVATION) {
        observe_surprise(self, message);
        self->cannot_start = !self->is_ready;
        tpi_end_process(&self->process);
    } else if (leaves_process_unfit(seen)) {
        seen->broken = false;
        tpi_read_last_output(&self->process, seen->fault.output);
        tpi_end_process(&self->process);
    }
    return seen;
}

bool tpi_finish_routed_side(tpi_side *side, char probed[TPI_NAME_SIZE], char error[TPI_TEXT_SIZE])
{
    routed_side *const self = (routed_side *)side;
    tpi_process *const process = &self->process;
    const tpi_fault *const fault = &self->inbox.observation.fault;
    if (self->cannot_start && fault->kind == TPI_MISUSE) {
        tpi_set_text(error, TPI_TEXT_SIZE, fault->text);
        return false;
    }
    cancel(self);
    if (!process->link ||
        (!self->is_ready && tpi_listen(process, TPI_PROCESS_PATIENCE) != TPI_MESSAGE_READY))
        return true;
    tpi_order(process, TPI_TASK_PROBE, NULL, 0);
    const tpi_message message = tpi_listen(process, TPI_PROCESS_PATIENCE);
    if (message != TPI_MESSAGE_PROBED) {
        tpi_explain_surprise(process, message, "in its probe", error);
        return false;
    }
    tpi_set_text(probed, TPI_NAME_SIZE, process->link->text);
    return tpi_dismiss_process(process, error);
}

static void close_side(tpi_side *side)
{
    routed_side *const self = (routed_side *)side;
    tpi_end_process(&self->process);
    tpi_free_inbox(&self->inbox);
    free(self);
}

tpi_side *tpi_open_routed_side(const tpi_body *body, tp_tier tier, tpi_role role,
                               char error[TPI_TEXT_SIZE])
{
    routed_side *const self = calloc(1, sizeof *self);
    if (!self) {
        tpi_set_text(error, TPI_TEXT_SIZE, tp_status_text(TP_ERROR_MEMORY));
        return NULL;
    }
    self->side = (tpi_side){submit, collect, close_side};
    self->body = body;
    self->tier = tier;
    self->role = role;
    if (start(self, error))
        return &self->side;
    free(self);
    return NULL;
}

void tpi_trace_routes(const tpi_body *body, tpi_tier_set tiers, const tpi_case *cases, size_t count,
                      bool deeply, uint64_t codes[TP_TIER_COUNT])
{
    tpi_process processes[TP_TIER_COUNT] = {0};
    char ignored[TPI_TEXT_SIZE];
    /* All have one role, and so the same poison and padding to branch on. */
    for (tp_tier tier = 0; tier < TP_TIER_COUNT; tier++)
        if ((tiers & tpi_tier_bit(tier)) &&
            tpi_start_process(&processes[tier], body, tier, TPI_REFERENCE, ignored))
            tpi_order(&processes[tier], deeply ? TPI_TASK_TRACE_DEEPLY : TPI_TASK_TRACE, cases,
                      count);

    for (tp_tier tier = 0; tier < TP_TIER_COUNT; tier++) {
        tpi_process *const process = &processes[tier];
        if (!(tiers & tpi_tier_bit(tier)))
            continue;
        const bool is_traced = process->link &&
                               tpi_listen(process, TPI_PROCESS_PATIENCE) == TPI_MESSAGE_READY &&
                               tpi_listen(process, TPI_PROCESS_PATIENCE) == TPI_MESSAGE_TRACED;
        codes[tier] = is_traced ? process->link->code : 0;
        if (is_traced)
            tpi_dismiss_process(process, ignored);
        tpi_end_process(process);
    }
}
