/* Waits for a live side's reply. A hang is measured in the time for which the process ran or was
 * blocked, so that a busy machine cannot cause one. */
#include "side/watch.h"

#include "base/clock.h"
#include "os/process.h"
#include "os/scheduler.h"
#include "os/trap.h"

#include <math.h>

/* A dead process posts no reply, so the engine looks at intervals that grow from one to the other.
 */
static const double shortest_interval = 0.001;
static const double longest_interval = 0.05;

static const double expected_hang_seconds = 0.2;
/* A run may also take this many times as long as the slowest before it, and longer for its size. */
static const double slowdown = 20;
static const double seconds_per_byte = 0.2 / (1 << 20);
static const double seconds_to_leave_a_run = 1;

/* 0 for none. */
static double limit_of(const tpi_watch *watch, const tpi_request *request, bool body_declares)
{
    const tpi_channel *const channel = watch->channel;
    if (channel->state != TPI_SIDE_READY || request->task != TPI_RUN_CASES)
        return watch->fixture_seconds;
    if (watch->hang_seconds == 0 || !(body_declares || channel->running.declared))
        return 0;
    return (request->expects_hangs ? expected_hang_seconds : watch->hang_seconds) +
           slowdown * watch->slowest + seconds_per_byte * (double)channel->running.bytes;
}

/* Changes whenever the side gets anywhere. */
static size_t progress_of(const tpi_channel *channel)
{
    return __atomic_load_n(&channel->done, __ATOMIC_ACQUIRE) +
           (channel->state != TPI_SIDE_STARTING);
}

tpi_wait_ending tpi_await_reply(tpi_watch *watch, const tpi_request *request, bool body_declares)
{
    tpi_channel *const channel = watch->channel;
    tpi_meter meter = {.process = watch->process};
    const double start = tpi_wall_seconds();
    double looked = start;
    double interval =
        request->time_limit > 0 ? fmin(request->time_limit, shortest_interval) : shortest_interval;
    bool was_interrupted = false;
    size_t progress = 0;
    watch->stalled = 0;
    while (!tpi_await(&channel->replied, interval)) {
        if (tpi_has_ended(watch->process, &watch->death))
            return sem_trywait(&channel->replied) == 0 ? TPI_REPLIED : TPI_DIED;
        const double now = tpi_wall_seconds();
        if (request->time_limit > 0 && now - start > request->time_limit)
            return TPI_LATE;
        interval = fmin(2 * interval, longest_interval);
        if (interval < longest_interval)
            continue;

        /* If the whole job was suspended, the time in between does not count. */
        watch->stalled += fmin(tpi_read_meter(&meter, now - looked), 2 * longest_interval);
        looked = now;
        if (progress != progress_of(channel) && !was_interrupted) {
            watch->slowest = progress ? fmax(watch->slowest, watch->stalled) : watch->slowest;
            watch->stalled = 0;
            progress = progress_of(channel);
        }
        const double limit = limit_of(watch, request, body_declares);
        if (limit > 0 && watch->stalled > limit + seconds_to_leave_a_run)
            return TPI_HUNG;
        if (limit > 0 && watch->stalled > limit && channel->state == TPI_SIDE_READY)
            was_interrupted = kill(watch->process, TPI_INTERRUPT_SIGNAL) == 0;
    }
    if (!was_interrupted && request->task == TPI_RUN_CASES)
        watch->slowest = fmax(watch->slowest, watch->stalled);
    return TPI_REPLIED;
}
