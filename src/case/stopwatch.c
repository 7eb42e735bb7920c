/* Times the code that a body tests. A call is timed once for each run, because a kernel need not
 * bear being called twice with the same arguments. */
#include "case/stopwatch.h"

#include <time.h>

_Static_assert(offsetof(tpi_stopwatch, ticks) == TPI_WATCH_TICKS &&
                   offsetof(tpi_stopwatch, depth) == TPI_WATCH_DEPTH &&
                   offsetof(tpi_stopwatch, return_address) == TPI_WATCH_RETURN &&
                   offsetof(tpi_stopwatch, spare) == TPI_WATCH_SPARE &&
                   offsetof(tpi_stopwatch, pending) == TPI_WATCH_PENDING,
               "the assembly's offsets");

enum {
    EMPTY_INTERVALS = 4
};

tpi_stopwatch tpi_watch;
static uint64_t calls;

/* The stretches of the body between its declarations. */
static struct {
    bool running;
    uint64_t ticks;
    uint64_t count;
} stretches;

static void pause_body(void)
{
    if (stretches.running)
        stretches.ticks += tpi_read_ticks();
    stretches.running = false;
}

static void resume_body(const void *caller)
{
    (void)caller;
    if (stretches.running)
        return;
    stretches.running = true;
    stretches.count++;
    stretches.ticks -= tpi_read_ticks();
}

const tpi_body_listener *tpi_start_stopwatch(void)
{
    static const tpi_body_listener listener = {pause_body, resume_body};
    tpi_watch.ticks = tpi_watch.depth = calls = 0;
    tpi_watch.return_address = NULL;
    stretches.running = false;
    stretches.ticks = stretches.count = 0;
    return &listener;
}

tp_function_ tpi_time_call(tp_function_ function)
{
    if (tpi_watch.return_address || tpi_watch.depth == TPI_PENDING_CALLS)
        return function;
    tpi_watch.pending[tpi_watch.depth++] = function;
    calls++;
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
    static double rate;
    if (rate > 0)
        return rate;
    uint64_t first = 0;
    uint64_t last = 0;
    const double start = read_both(&first);
    double end = start;
    while (end - start < enough)
        end = read_both(&last);
    rate = (end - start) / (double)(last - first);
    return rate;
}

static void do_nothing(void)
{
}

double tpi_stop_stopwatch(void)
{
    const bool by_calls = calls > 0;
    const uint64_t *const total = by_calls ? &tpi_watch.ticks : &stretches.ticks;
    const double ticks = (double)*total;
    const double intervals = (double)(by_calls ? calls : stretches.count);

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
