/* The routed process: it enters its route and does what the worker orders. */
#include "side/route/serve.h"

#include "side/mask/mask.h"
#include "side/route/link.h"
#include "side/route/route.h"
#include "side/route/wire.h"
#include "side/trace/follow.h"
#include "side/trace/trace.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static struct {
    tpi_link *link;
    tpi_writer writer;
    tpi_sent sent;
    tpi_trace_request tracing;
    bool is_leaving;
} worker;

static void say(tpi_message message)
{
    tpi_write(&worker.writer, &message, sizeof message);
    tpi_flush(&worker.writer);
}

static _Noreturn void say_last(tpi_message message, const char *text)
{
    TPI_SET_TEXT(worker.link->text, text);
    fflush(NULL);
    say(message);
    _exit(EXIT_SUCCESS);
}

void tpi_refuse_route(const char *reason)
{
    say_last(TPI_MESSAGE_REFUSED, reason);
}

void tpi_skip_route(const char *reason)
{
    say_last(TPI_MESSAGE_SKIPPED, reason);
}

/* The worker kills the process once it hears this, so it comes after the program's own handlers,
 * one of which may be writing coverage data. */
static void say_ended(void)
{
    if (worker.is_leaving)
        say_last(TPI_MESSAGE_ENDED, "");
}

void tpi_leave_route(void)
{
    worker.is_leaving = true;
    exit(EXIT_SUCCESS);
}

bool tpi_is_routed_process(void)
{
    return worker.link || getenv(TPI_LINK_VARIABLE);
}

const void *tpi_join_worker(size_t *size)
{
    const char *const number = getenv(TPI_LINK_VARIABLE);
    if (!number)
        return NULL;
    const int file = (int)strtol(number, NULL, 10);
    /* What this process starts is not routed. */
    unsetenv(TPI_LINK_VARIABLE);
    tpi_link *const link =
        mmap(NULL, (size_t)lseek(file, 0, SEEK_END), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (link == MAP_FAILED) {
        perror("tierparity: cannot reach the worker");
        _exit(EXIT_FAILURE);
    }
    close(file);
    atexit(say_ended);
    worker.link = link;
    worker.writer.pipe = &link->pipe;
    *size = link->briefing_size;
    return link->briefing;
}

void tpi_enter_route(const tp_test_ *test)
{
    const tp_tier tier = worker.link->tier;
    const tp_route *const route = tpi_route_for(test, tier);
    const char *const problem = tpi_masks_cpuid(test) ? tpi_mask_verify(tier) : NULL;
    if (problem)
        tpi_refuse_route(problem);
    tpi_enter_tier(tpi_tier_closure(tier));
    if (route->enter)
        route->enter(tier);
}

static const tpi_observation *run(const tpi_body *body, size_t index)
{
    const tpi_link *const link = worker.link;
    return tpi_run_case(body, &link->cases[index], tpi_tier_closure(link->tier), link->role);
}

/* After a fault the worker seldom wants more, and each further case could take a hang's time. */
static void run_batch(const tpi_body *body)
{
    const tpi_link *const link = worker.link;
    tpi_expect_hangs(link->expects_hangs);
    for (size_t i = 0; i < link->case_count; i++) {
        if (i > 0 && __atomic_load_n(&link->cancelled, __ATOMIC_RELAXED))
            break;
        const tpi_observation *const seen = run(body, i);
        const tpi_message message = TPI_MESSAGE_OBSERVATION;
        tpi_write(&worker.writer, &message, sizeof message);
        tpi_send_observation(&worker.writer, &worker.sent, seen);
        tpi_publish(&worker.writer);
        const tpi_fault_kind kind = seen->fault.kind;
        if (seen->broken || kind == TPI_HANG || (kind != TPI_NO_FAULT && !seen->known_count))
            break;
    }
    say(TPI_MESSAGE_PAUSED);
}

static bool run_traced(void *body, size_t index)
{
    const tpi_observation *const seen = run(body, index);
    worker.tracing.counts_harness |= seen->usage.chosen != 0;
    const bool was_stopped = seen->fault.kind == TPI_CRASH || tpi_is_at_guard(&seen->fault);
    return seen->ending == TPI_FINISHED && (seen->fault.kind == TPI_NO_FAULT || !was_stopped);
}

static void trace(tpi_body *body)
{
    static const tpi_body_listener follower = {tpi_follow_pause, tpi_follow_resume};
    tpi_link *const link = worker.link;
    body->listener = &follower;
    worker.tracing = (tpi_trace_request){
        .run = run_traced,
        .context = body,
        .case_count = link->case_count,
        .is_deep = link->task == TPI_TASK_TRACE_DEEPLY,
        .counts_libc = tpi_routes_move_libc(body->test),
    };
    link->code = tpi_trace(&worker.tracing);
    say(TPI_MESSAGE_TRACED);
}

static void probe(const tp_test_ *test)
{
    const tp_route *const route = tpi_route_for(test, worker.link->tier);
    const char *const name = route->probe ? route->probe() : NULL;
    TPI_SET_TEXT(worker.link->text, name ? name : "");
    say(TPI_MESSAGE_PROBED);
}

static tpi_task await_order(void)
{
    while (sem_wait(&worker.link->ordered) != 0)
        continue;
    return worker.link->task;
}

void tpi_serve(const tp_test_ *test, void *parameter)
{
    say(TPI_MESSAGE_READY);
    tpi_task task = await_order();
    const bool traces = task == TPI_TASK_TRACE || task == TPI_TASK_TRACE_DEEPLY;
    tpi_body body = {.test = test,
                     .parameter = parameter,
                     .strict = worker.link->strict,
                     .debugging = worker.link->debugging || traces};
    tpi_open_runs(&body);
    for (; task != TPI_TASK_END; task = await_order()) {
        if (task == TPI_TASK_RUN)
            run_batch(&body);
        else if (task == TPI_TASK_PROBE)
            probe(test);
        else
            trace(&body);
    }
    tpi_close_runs();
}
