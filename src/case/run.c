/* Runs a body once, for one case, in this process. */
#include "case/run.h"

#include "case/buffer.h"
#include "case/call.h"
#include "case/context.h"
#include "case/machine.h"
#include "case/options.h"
#include "case/stopwatch.h"
#include "case/trap.h"
#include "tier/override.h"

#include <stdlib.h>

static unsigned open_count;
/* Every run restores them. */
static tpi_modes outside_modes;
static const tpi_case *last_reference_case;

void tpi_open_runs(const tpi_body *body)
{
    if (open_count++)
        return;
    tpi_context.ever_declared = false;
    outside_modes = tpi_read_modes();
    tpi_install_traps(body);
    for (tp_type type = 0; type < TP_TYPE_COUNT; type++)
        tpi_resolve_tolerance(&body->test->options, NULL, type,
                              &tpi_context.default_tolerances[type]);
    /* An empty list is not null, so that a loop may add its count to it. */
    for (tpi_role role = 0; role < TPI_ROLE_COUNT; role++) {
        tpi_context.storage[role].observation.items = malloc(sizeof(tpi_item));
        tpi_context.storage[role].observation.results = malloc(sizeof(tpi_result));
    }
}

void tpi_close_runs(void)
{
    if (--open_count)
        return;
    tpi_remove_traps();
    tpi_set_vector_bytes(0);
    /* A stopped thread's pool may still be at work on the buffers. */
    if (!tpi_context.seen || !tpi_context.seen->broken)
        tpi_release_buffers();
    for (tpi_storage *storage = tpi_context.storage; storage < tpi_context.storage + TPI_ROLE_COUNT;
         storage++) {
        free(storage->observation.items);
        free(storage->observation.results);
        free(storage->arrays);
        memset(storage, 0, sizeof *storage);
    }
}

void tpi_continue_runs_in_fork(const tpi_body *body)
{
    tpi_release_buffers();
    tpi_install_traps(body);
    tpi_watch_for_hangs();
}

static void begin(const tpi_body *body, const tpi_case *self, tpi_role role)
{
    tpi_context.follows_reference = role == TPI_TESTED && last_reference_case == self;
    last_reference_case = role == TPI_REFERENCE ? self : NULL;
    if (body->progress) {
        if (!tpi_context.follows_reference)
            tpi_copy_case(&body->progress->current, self);
        body->progress->role = role;
        body->progress->running = true;
    }
    tpi_context.listener = self->timed ? tpi_start_stopwatch() : body->listener;
    tpi_context.current = self;
    tpi_context.role = role;
    tpi_context.counts = (tpi_counts){0};
    tpi_context.seen = &tpi_context.storage[role].observation;
    memset(tpi_context.seen, 0, offsetof(tpi_observation, known));
    tpi_context.seen->fault.kind = TPI_NO_FAULT;
    __atomic_store_n(&tpi_context.serial, tpi_context.serial + 1, __ATOMIC_RELAXED);
    tpi_reset_calls();
}

static void set_running(const tpi_body *body)
{
    tpi_on_body_thread = body;
    __atomic_store_n(&tpi_context.body, body, __ATOMIC_RELEASE);
}

/* False if the body was left by a jump. */
__attribute__((noinline)) static bool call_body(const tpi_body *body)
{
    if (sigsetjmp(tpi_context.exit, 0)) {
        set_running(NULL);
        return false;
    }
    set_running(body);
    if (!tpi_set_vector_bytes(tpi_context.current->vector_bytes))
        tpi_refuse(NULL, "this CPU has no SVE vector length of %d bits",
                   8 * tpi_context.current->vector_bytes);
    tpi_resume_listener(&(const void *){NULL});
    body->test->body(body->parameter);
    set_running(NULL);
    return true;
}

const tpi_observation *tpi_run_case(const tpi_body *body, const tpi_case *self,
                                    tpi_tier_set allowed, tpi_role role)
{
    begin(body, self, role);
    tpi_cap_process(allowed);
    tpi_context.calls_plainly = role == TPI_REFERENCE && allowed == tpi_tier_bit(TP_TIER_SCALAR);
    const tpi_modes outside = outside_modes;
    tpi_modes inside = outside;
    if (self->fp_mode != TPI_FP_NEAREST) {
        tpi_enter_fp_mode(self->fp_mode);
        inside = tpi_read_modes();
    }

    const bool returned = call_body(body);
    tpi_pause_listener(NULL);
    const bool modes_kept = returned && tpi_check_modes(inside, tpi_read_modes(), NULL);
    if (!modes_kept || self->fp_mode != TPI_FP_NEAREST)
        tpi_write_modes(outside);
    if (!returned) {
        tpi_explain_trap();
        tpi_reset_thread_override();
        if (tpi_context.seen->fault.kind != TPI_NO_FAULT)
            tpi_reset_machine();
    }
    if (self->timed)
        tpi_context.seen->nanoseconds = tpi_stop_stopwatch();
    tpi_check_buffers();
    tpi_context.seen->usage = tpi_take_usage();
    if (body->progress)
        body->progress->running = false;
    return tpi_context.seen;
}
