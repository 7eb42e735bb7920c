/* Times the code that a body tests. A call is timed once for each run, because a kernel need not
 * bear being called twice with the same arguments. */
#include "case/stopwatch.h"

#include <time.h>

enum {
    /* How many intervals with nothing in them are timed, to learn what timing itself costs. */
    EMPTY_INTERVALS = 4
};

static struct {
    uint64_t calls; /* timed in this run */
    /* The stretches of the body between its declarations. */
    struct {
        bool running;
        uint64_t ticks;
        uint64_t count;
    } stretches;
    double nanoseconds_per_tick; /* 0 until it has been measured */
} stopwatch;

static void pause_body(void)
{
    if (stopwatch.stretches.running)
        stopwatch.stretches.ticks += tpi_read_ticks();
    stopwatch.stretches.running = false;
}

static void resume_body(const void *caller)
{
    (void)caller;
    if (stopwatch.stretches.running)
        return;
    stopwatch.stretches.running = true;
    stopwatch.stretches.count++;
    stopwatch.stretches.ticks -= tpi_read_ticks();
}

const tpi_body_listener *tpi_start_stopwatch(void)
{
    static const tpi_body_listener listener = {pause_body, resume_body};
    tpi_timed_calls.ticks = tpi_timed_calls.depth = stopwatch.calls = 0;
    tpi_timed_calls.return_address = NULL;
    stopwatch.stretches.running = false;
    stopwatch.stretches.ticks = stopwatch.stretches.count = 0;
    return &listener;
}

tp_function_ tpi_time_call(tp_function_ function)
{
    if (tpi_timed_calls.return_address || tpi_timed_calls.depth == TPI_PENDING_CALLS)
        return function;
    tpi_timed_calls.pending[tpi_timed_calls.depth++] = function;
    stopwatch.calls++;
    return tpi_timed_call;
}

double tpi_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 1e9 * (double)now.tv_sec + (double)now.tv_nsec;
}

/* A reading of both clocks, from the try that was least disturbed. */
static double read_both(uint64_t *ticks)
{
    const int tries = 8;
    uint64_t least = UINT64_MAX;
    double nanoseconds = 0;
    for (int i = 0; i < tries; i++) {
        const uint64_t before = tpi_read_ticks();
        const double now = tpi_nanoseconds();
        const uint64_t taken = tpi_read_ticks() - before;
        if (taken < least) {
            least = taken;
            *ticks = before;
            nanoseconds = now;
        }
    }
    return nanoseconds;
}

static double nanoseconds_per_tick(void)
{
    const double enough = 1e6;
    if (stopwatch.nanoseconds_per_tick > 0)
        return stopwatch.nanoseconds_per_tick;
    uint64_t first = 0;
    uint64_t last = 0;
    const double start = read_both(&first);
    double end = start;
    while (end - start < enough)
        end = read_both(&last);
    stopwatch.nanoseconds_per_tick = (end - start) / (double)(last - first);
    return stopwatch.nanoseconds_per_tick;
}

static void do_nothing(void)
{
}

double tpi_stop_stopwatch(void)
{
    const bool by_calls = stopwatch.calls > 0;
    const uint64_t *const total = by_calls ? &tpi_timed_calls.ticks : &stopwatch.stretches.ticks;
    const double ticks = (double)*total;
    const double intervals = (double)(by_calls ? stopwatch.calls : stopwatch.stretches.count);

    /* The cost of a reading follows the clock speed, so it is measured beside each run. */
    const tpi_body_listener *const volatile listener = tpi_start_stopwatch();
    for (int i = 0; i < EMPTY_INTERVALS; i++)
        if (by_calls) {
            tpi_time_call(do_nothing)();
        } else {
            listener->resume(NULL);
            listener->pause();
        }
    return (ticks - intervals * (double)*total / EMPTY_INTERVALS) * nanoseconds_per_tick();
}
