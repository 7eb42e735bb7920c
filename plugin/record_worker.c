/* A worker's part in records: it compares its tier with one, and adds its test to a new one. */
#include "engine/against.h"
#include "engine/recording.h"
#include "os/file.h"
#include "record.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static int open_runners_file(const char *variable, int flags)
{
    const char *const path = getenv(variable);
    return open(path ? path : "", flags | O_CLOEXEC);
}

static void give_up(tpi_verdict *verdict, const char *action, const char *problem)
{
    verdict->outcome = TPI_CANNOT_RUN;
    snprintf(verdict->text, sizeof verdict->text, "cannot %s the record: %s", action, problem);
}

/* The runner reports a test that the record lacks, once for all of its tiers. */
static void compare(const tpi_job *job, tpi_verdict *verdict)
{
    tpi_cursor file;
    const int descriptor = open_runners_file(TPI_AGAINST_VARIABLE, O_RDONLY);
    const char *const problem = tpi_map_file(descriptor, &file);
    if (descriptor >= 0)
        close(descriptor);
    if (problem) {
        give_up(verdict, "read", problem);
        return;
    }
    const tpi_record record = tpi_view_record(file.bytes);
    const tp_test_ *const test = job->body.test;
    const size_t index =
        tpi_find_track(&record, &(tpi_track_key){test->suite, test->name, verdict->parameter});
    if (index < record.header.track_count) {
        const tpi_track track = tpi_track_at(&record, index);
        tpi_compare_with_track(job, &track, verdict);
    }
    tpi_unmap_file(&file);
}

/* One write, so that the tracks of two workers do not mix. */
static bool append(const tpi_bytes *track)
{
    const int descriptor = open_runners_file(TPI_TRACKS_VARIABLE, O_WRONLY | O_APPEND);
    if (descriptor < 0)
        return false;
    errno = ENOSPC;
    const bool written = write(descriptor, track->bytes, track->size) == (ssize_t)track->size;
    close(descriptor);
    return written;
}

static void record(const tpi_job *job, tpi_verdict *verdict)
{
    tpi_bytes track = {0};
    tpi_record_test(job, verdict, &track);
    if (verdict->outcome == TPI_PASSED && (track.failed || !append(&track)))
        give_up(verdict, "add to", strerror(track.failed ? ENOMEM : errno));
    free(track.bytes);
}

void tpi_use_records(const tpi_job *job, tpi_block *block, tpi_verdict *verdict)
{
    if (job->portion.index)
        return;
    if (job->settings->against[0] && verdict->outcome == TPI_PASSED && verdict->declared)
        compare(job, verdict);
    /* The first tier to pass records the reference for them all. */
    if (job->settings->record[0] && verdict->outcome == TPI_PASSED && verdict->compared &&
        !__atomic_exchange_n(&block->recorded, true, __ATOMIC_RELAXED))
        record(job, verdict);
}
