/* Turns a failing case into a failure that explains itself: blame, shrink, diagnose, describe. */
#include "explain/explain.h"

#include "explain/describe.h"
#include "explain/diagnose.h"
#include "explain/shrink.h"

#include <signal.h>

enum {
    REPEATS = 3,
    /* How far a guard page is moved to measure an access that reaches it. */
    MOST_SLACK = 4096,
};

/* For shrinking, and again for diagnosing. Each hang costs a fraction of a second. */
static const double stage_seconds = 10;
static const double hang_stage_seconds = 2;

/* A case with repeated inputs may take seconds. */
static unsigned repeats_for(const tpi_case *failing)
{
    return failing->repeats ? 1 : REPEATS;
}

/* If so, the pair's finding shows how. */
static bool differs_from_itself(tpi_pair *alone, const tpi_case *failing)
{
    for (unsigned i = 0; i < repeats_for(failing) && !alone->broken; i++) {
        const tpi_fault *const fault = tpi_try(alone, failing)->fault;
        if (fault && tpi_is_comparison(fault->kind))
            return true;
    }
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
            tpi_start_experiment(experiment, &guarded, &experiment->pair->finding);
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
    fault->stray.at_guard =
        failing == MOST_SLACK || experiment->pair->seconds > experiment->deadline;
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
    for (unsigned i = 0; i < (experiment->kind == TPI_HANG ? 1 : repeats_for(&failing)); i++)
        if (!tpi_adopt(experiment, &failing))
            return false;
    return true;
}

static void investigate(tpi_experiment *experiment, bool against_itself, bool shrink,
                        tpi_failure *failure)
{
    const double seconds = experiment->kind == TPI_HANG ? hang_stage_seconds : stage_seconds;
    experiment->deadline = experiment->pair->seconds + seconds;
    if (!repeats(experiment)) {
        failure->causes |= experiment->pair->broken ? 0 : tpi_cause_bit(TPI_CAUSE_UNREPEATABLE);
        return;
    }
    if (shrink) {
        if (!experiment->focus.knows_overrun)
            prefer_overrun(experiment);
        experiment->deadline = experiment->pair->seconds + seconds;
        tpi_shrink(experiment);
    }

    experiment->deadline = experiment->pair->seconds + seconds;
    const bool has_values = experiment->kind == TPI_DIFFERENCE && !against_itself &&
                            !tpi_has_repeated_input(experiment);
    const tpi_cause cause = has_values ? tpi_diagnose_values(experiment) : TPI_CAUSE_COUNT;
    experiment->deadline = experiment->pair->seconds + seconds;
    if (tpi_try_case(experiment, &experiment->best) != TPI_FAILS) {
        failure->causes |= experiment->pair->broken ? 0 : tpi_cause_bit(TPI_CAUSE_UNREPEATABLE);
        return;
    }
    const int64_t waited = failure->fault.hang.seconds;
    tpi_describe(failure, &experiment->best, &experiment->pair->finding, true);
    if (experiment->kind == TPI_HANG)
        failure->fault.hang.seconds = waited;
    experiment->deadline = experiment->pair->seconds + seconds;
    if (tpi_is_overrun(experiment->kind) && experiment->at_guard)
        measure_overrun(experiment, &failure->fault);
    tpi_diagnose_setting(experiment, failure);

    /* Junk, poison and misplaced lanes make values that would mislead. */
    const uint64_t not_values =
        tpi_cause_bit(TPI_CAUSE_IN_PLACE) - 1 + tpi_cause_bit(TPI_CAUSE_PERMUTED);
    if (cause != TPI_CAUSE_COUNT && !(failure->causes & not_values))
        failure->causes |= tpi_cause_bit(cause);
    /* A float holds every multiple of a vector, so whole vectors pass for that reason. */
    if (cause == TPI_CAUSE_FLOAT_INDEX)
        failure->causes &= ~tpi_cause_bit(TPI_CAUSE_TAIL);
    if (against_itself && tpi_is_comparison(experiment->kind) && !(failure->causes & not_values))
        failure->causes = tpi_cause_bit(TPI_CAUSE_UNREPEATABLE);
}

void tpi_explain(tpi_experiment *experiment, tpi_pair *pair, tpi_pair *alone, bool shrink,
                 tpi_failure *failure)
{
    const tpi_case failing = failure->shrunk;
    const tpi_fault_kind kind = failure->fault.kind;
    /* What a failed assertion, a sanitizer or a library's last words say is worth reading once. */
    pair->is_quiet = kind == TPI_EXIT || kind == TPI_ASSERTION || kind == TPI_EXCEPTION ||
                     (kind == TPI_CRASH && failure->fault.crash.signal == SIGABRT);
    pair->expects_hangs = kind == TPI_HANG;
    experiment->pair = pair;
    bool against_itself = pair->tiers[TPI_REFERENCE] == pair->tiers[TPI_TESTED];
    if (!against_itself && tpi_is_comparison(kind) && differs_from_itself(alone, &failing)) {
        against_itself = true;
        experiment->pair = alone;
        tpi_describe(failure, &failing, &alone->finding, false);
        tpi_start_experiment(experiment, &failing, &alone->finding);
    }
    investigate(experiment, against_itself, shrink, failure);
    failure->in_reference = experiment->in_reference || against_itself;
}
