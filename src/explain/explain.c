/* Turns a failing case into a failure that explains itself: blame, shrink, diagnose, describe. */
#include "explain/explain.h"

#include "explain/describe.h"
#include "explain/diagnose.h"
#include "explain/shrink.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    REPEATS = 3,
    /* How far a guard page is moved to measure an access that reaches it. */
    MOST_SLACK = 4096,
};

/* For shrinking, and again for diagnosing. Each hang costs a fraction of a second. */
static const double stage_seconds = 10;
static const double hang_stage_seconds = 2;

/* Opens a pair of the reference against itself, and keeps it if that differs too. */
static bool open_if_reference_differs(const tpi_job *job, tp_tier reference,
                                      const tpi_case *failing, tpi_pair *alone)
{
    char error[TPI_TEXT_SIZE];
    if (!tpi_open_pair(alone, job->open_side, &job->body, reference, reference, error))
        return false;
    for (unsigned i = 0; i < REPEATS && !alone->broken; i++) {
        const tpi_fault *const fault = tpi_try(alone, failing)->fault;
        if (fault && tpi_is_comparison(fault->kind))
            return true;
    }
    tpi_close_pair(alone);
    return false;
}

/* Junk that was read from beside a buffer is better explained as the read. */
static void prefer_overrun(tpi_experiment *experiment)
{
    const uint8_t places[] = {TPI_PLACE_END, TPI_PLACE_START};
    for (size_t i = 0;
         i < sizeof places && tpi_is_comparison(experiment->kind) && !experiment->pair->broken;
         i++) {
        tpi_case guarded = experiment->best;
        memset(guarded.places, places[i], sizeof guarded.places);
        const tpi_fault *const fault = tpi_try(experiment->pair, &guarded)->fault;
        if (fault && tpi_is_overrun(fault->kind))
            tpi_start_experiment(experiment, experiment->pair, &guarded);
    }
}

/* A guard page shows only the first byte that reaches it, so it is moved away until none does. */
static void measure_overrun(tpi_experiment *experiment, tpi_fault *fault)
{
    const tpi_fault *found = NULL;
    tpi_case moved = experiment->best;
    unsigned failing = 0;
    unsigned passing = MOST_SLACK + 1;
    while (passing - failing > 1) {
        moved.slack = (uint16_t)(failing + (passing - failing) / 2);
        found =
            tpi_try_case(experiment, &moved) == TPI_FAILS ? experiment->pair->finding.fault : NULL;
        const bool reached =
            found && found->stray.at_guard && strcmp(found->name, fault->name) == 0;
        if (reached && found->stray.bytes > fault->stray.bytes)
            fault->stray.bytes = found->stray.bytes;
        *(reached ? &failing : &passing) = moved.slack;
    }
    fault->stray.at_guard = failing == MOST_SLACK || tpi_seconds() > experiment->deadline;
    for (const tpi_item *item = experiment->items;
         item < experiment->items + experiment->item_count; item++)
        if (tpi_is_buffer(item) && strcmp(item->site->name, fault->name) == 0) {
            const int64_t step = (int64_t)item->site->alignment;
            fault->stray.bytes = (fault->stray.bytes + step - 1) / step * step;
        }
}

static bool repeats(tpi_experiment *experiment)
{
    const tpi_case failing = experiment->best;
    for (unsigned i = 0; i < (experiment->kind == TPI_HANG ? 1 : REPEATS); i++)
        if (!tpi_adopt(experiment, &failing))
            return false;
    return true;
}

static void investigate(tpi_experiment *experiment, bool against_itself, bool shrink,
                        tpi_failure *failure)
{
    const double seconds = experiment->kind == TPI_HANG ? hang_stage_seconds : stage_seconds;
    experiment->deadline = tpi_seconds() + seconds;
    if (!repeats(experiment)) {
        failure->causes |= (uint32_t)!experiment->pair->broken << TPI_CAUSE_UNREPEATABLE;
        return;
    }
    if (shrink) {
        prefer_overrun(experiment);
        tpi_shrink(experiment);
    }

    experiment->deadline = tpi_seconds() + seconds;
    const bool has_values = experiment->kind == TPI_DIFFERENCE && !against_itself;
    const tpi_cause cause = has_values ? tpi_diagnose_values(experiment) : TPI_CAUSE_COUNT;
    experiment->deadline = tpi_seconds() + seconds;
    if (tpi_try_case(experiment, &experiment->best) != TPI_FAILS) {
        failure->causes |= (uint32_t)!experiment->pair->broken << TPI_CAUSE_UNREPEATABLE;
        return;
    }
    const int64_t waited = failure->fault.hang.seconds;
    tpi_describe(failure, &experiment->best, &experiment->pair->finding, true);
    if (experiment->kind == TPI_HANG)
        failure->fault.hang.seconds = waited;
    if (tpi_is_overrun(experiment->kind) && experiment->at_guard)
        measure_overrun(experiment, &failure->fault);
    tpi_diagnose_setting(experiment, failure);

    /* Junk, poison and misplaced lanes make values that would mislead. */
    const uint32_t not_values =
        (UINT32_C(1) << TPI_CAUSE_IN_PLACE) - 1 + (UINT32_C(1) << TPI_CAUSE_PERMUTED);
    if (cause != TPI_CAUSE_COUNT && !(failure->causes & not_values))
        failure->causes |= UINT32_C(1) << cause;
    /* A float holds every multiple of a vector, so whole vectors pass for that reason. */
    if (cause == TPI_CAUSE_FLOAT_INDEX)
        failure->causes &= ~(UINT32_C(1) << TPI_CAUSE_TAIL);
    if (against_itself && tpi_is_comparison(experiment->kind) && !(failure->causes & not_values))
        failure->causes = UINT32_C(1) << TPI_CAUSE_UNREPEATABLE;
}

/* What a failed assert() or a library's last words say is worth reading once. */
static int silence_errors(void)
{
    fflush(stderr);
    const int saved = dup(STDERR_FILENO);
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    dup2(nowhere, STDERR_FILENO);
    close(nowhere);
    return saved;
}

void tpi_explain(const tpi_job *job, tpi_pair *pair, const tpi_case *failing, tpi_failure *failure)
{
    tpi_describe(failure, failing, &pair->finding, false);
    const tpi_fault *const fault = &failure->fault;
    tpi_experiment *const experiment =
        failure->has_case && fault->kind != TPI_MISUSE && !pair->broken ? malloc(sizeof *experiment)
                                                                        : NULL;
    if (!experiment)
        return;
    const bool noisy =
        fault->kind == TPI_EXIT || (fault->kind == TPI_CRASH && fault->crash.signal == SIGABRT);
    const int saved_stderr = noisy ? silence_errors() : -1;
    tpi_expect_hangs(fault->kind == TPI_HANG);
    tpi_start_experiment(experiment, pair, failing);

    /* The first case is run by one side alone, so the reference may fail it too. */
    const bool one_sided = pair->finding.seen[TPI_REFERENCE] == pair->finding.seen[TPI_TESTED] &&
                           !failure->in_reference;
    if (one_sided && tpi_try(pair, failing)->fault && pair->finding.in_reference)
        tpi_start_experiment(experiment, pair, failing);

    tpi_pair alone = {0};
    const tp_tier reference = pair->tiers[TPI_REFERENCE];
    bool against_itself = reference == pair->tiers[TPI_TESTED];
    if (!against_itself && tpi_is_comparison(experiment->kind) &&
        open_if_reference_differs(job, reference, failing, &alone)) {
        against_itself = true;
        tpi_describe(failure, failing, &alone.finding, false);
        tpi_start_experiment(experiment, &alone, failing);
    }
    investigate(experiment, against_itself, !job->settings->replaying, failure);
    failure->in_reference = experiment->in_reference || against_itself;

    tpi_close_pair(&alone);
    tpi_expect_hangs(false);
    if (saved_stderr >= 0) {
        dup2(saved_stderr, STDERR_FILENO);
        close(saved_stderr);
    }
    free(experiment);
}
