/* Runs a body in this process, one case at a time. */
#include "case/run.h"

#include "base/paint.h"
#include "case/call.h"
#include "case/context.h"
#include "case/name.h"

#include "case/exceptions.h"
#include "case/red_zone.h"
#include "case/stopwatch.h"
#include "os/symbol.h"
#include "tier/override.h"

#include <malloc.h>
#include <stdlib.h>

enum {
    KEPT_STORAGE = 2 << 20
};

void tpi_open_runs(const tpi_body *body)
{
    tpi_context.body = body;
    tpi_context.seen = body->seen;
    tpi_context.ever_declared = false;
    tpi_context.outside_modes = tpi_read_modes();
    tpi_install_traps(&tpi_context.traps);
    tpi_context.compares_floats = false;
    tpi_set_default_tolerances();
}

void tpi_close_runs(void)
{
    tpi_remove_traps();
    tpi_set_vector_bytes(0);
}

void tpi_trim_storage(void)
{
    tpi_storage *const storage = &tpi_context.storage;
    if (storage->item_capacity * sizeof(tpi_item) + storage->result_capacity * sizeof(tpi_result) +
            storage->array_capacity + storage->bound_capacity * sizeof(double) +
            storage->known_element_capacity * sizeof(tpi_known_element) <=
        KEPT_STORAGE)
        return;
    free(storage->items);
    free(storage->results);
    free(storage->arrays);
    free(storage->bounds);
    storage->bounds = NULL;
    storage->bound_capacity = 0;
    free(storage->known_places);
    free(storage->known_elements);
    memset(storage, 0, offsetof(tpi_storage, draws));
    /* Otherwise each of a test's sides would keep tens of megabytes. */
    malloc_trim(0);
}

static void begin(const tpi_case *self, tpi_role role)
{
    /* An empty list is not null, so that a loop may add its count to it. */
    static tpi_item no_items;
    static tpi_result no_results;
    const tpi_body *const body = tpi_context.body;
    tpi_storage *const storage = &tpi_context.storage;
    tpi_context.listener = self->timed ? tpi_start_stopwatch() : body->listener;
    tpi_context.notes_exceptions = body->test->options.fp_exceptions && !tpi_context.listener;
    if (tpi_context.notes_exceptions)
        tpi_context.listener = tpi_start_noting_exceptions();
    if (tpi_context.vast_buffers)
        tpi_release_vast();
    tpi_context.current = self;
    tpi_context.role = role;
    tpi_context.calls_plainly = role == TPI_REFERENCE && !body->checks_reference_calls;
    tpi_context.counts = (tpi_counts){0};
    tpi_context.in_layout = tpi_context.starts_again = false;
    /* The compiler would clear it with an instruction that is slow to start. */
    tpi_observation *const seen = tpi_context.seen;
    tpi_paint((unsigned char *)seen, sizeof *seen, 0);
    seen->items = storage->items ? storage->items : &no_items;
    seen->results = storage->results ? storage->results : &no_results;
    seen->known = storage->known;
    seen->draws = storage->draws;
    tpi_reset_calls(self, role);
}

static void set_running(bool is_running)
{
    tpi_on_body_thread = is_running;
    __atomic_store_n(&tpi_context.traps.is_armed, is_running, __ATOMIC_RELEASE);
}

/* Where the stack lies in a cache line is the case's to say, and not the system's. That holds for
 * code that the body calls directly too. A sanitizer would round the padding up. */
__attribute__((noinline, no_sanitize("address"))) static void enter_body(void)
{
    const uintptr_t offset = (uintptr_t)tpi_context.current->stack_offset * TPI_STACK_STEP;
    const uintptr_t frame = (uintptr_t)__builtin_frame_address(0);
    char padding[(frame - offset) % TPI_CACHE_LINE + TPI_STACK_STEP];
    const tp_test_ *const test = tpi_context.body->test;
    tpi_resume_listener(&(const void *){NULL});
    if (test->wrapper)
        test->wrapper(test->body, tpi_context.body->parameter);
    else
        test->body(tpi_context.body->parameter);
    __asm__ volatile("" : : "r"(padding));
}

/* False if the body was left by a jump. */
__attribute__((noinline)) static bool call_body(void)
{
    if (sigsetjmp(tpi_context.traps.resume, 0)) {
        set_running(false);
        return false;
    }
    set_running(true);
    if (!tpi_set_vector_bytes(tpi_context.current->vector_bytes))
        tpi_refuse(NULL, "this CPU has no SVE vector length of %d bits",
                   8 * tpi_context.current->vector_bytes);
    enter_body();
    if (tpi_context.counts.known_places)
        tpi_find_known_elements();
    if (tpi_context.counts.bound_sources)
        tpi_finish_bounds();
    set_running(false);
    return true;
}

static void describe_crash(tpi_fault *fault, const tpi_trap *trap)
{
    fault->crash.signal = trap->number;
    fault->crash.code = trap->code;
    fault->crash.address = trap->address;
    fault->crash.access = trap->access;
    if (trap->number == SIGILL)
        tpi_name_address((const void *)trap->address, fault->text, sizeof fault->text);
    if (trap->number == SIGSEGV && trap->code != SI_KERNEL)
        tpi_blame_buffer(fault, trap->address, trap->access);
}

/* Turns what ended the run, if it was a trap, into its fault. */
static void take_trap(void)
{
    static const tpi_fault_kind kinds[] = {[TPI_TRAPPED_SIGNAL] = TPI_CRASH,
                                           [TPI_TRAPPED_EXIT] = TPI_EXIT,
                                           [TPI_TRAPPED_INTERRUPT] = TPI_HANG};
    const tpi_trap trap = tpi_take_trap();
    tpi_context.seen->spoils_process = tpi_context.traps.stopped_a_thread ||
                                       trap.kind == TPI_TRAPPED_INTERRUPT ||
                                       (trap.kind == TPI_TRAPPED_SIGNAL && trap.number == SIGABRT);
    tpi_fault *const fault = trap.kind == TPI_NO_TRAP ? NULL : tpi_raise(kinds[trap.kind], NULL);
    if (fault && fault->kind == TPI_EXIT)
        fault->exit.status = trap.number;
    else if (fault && fault->kind == TPI_CRASH)
        describe_crash(fault, &trap);
}

static tpi_observation *attempt(const tpi_case *self, tpi_role role)
{
    tpi_observation *const seen = tpi_context.seen;
    begin(self, role);
    tpi_modes inside = tpi_context.outside_modes;
    if (self->fp_mode != TPI_FP_NEAREST) {
        tpi_enter_fp_mode(self->fp_mode);
        inside = tpi_read_modes();
    }

    const bool returned = seen->has_returned = call_body();
    tpi_pause_listener(NULL);
    if (tpi_context.notes_exceptions && role == TPI_TESTED)
        tpi_allow_for_signalling_nans();
    const bool modes_kept = returned && tpi_check_modes(inside, tpi_read_modes(), NULL);
    if (!modes_kept || self->fp_mode != TPI_FP_NEAREST)
        tpi_write_modes(tpi_context.outside_modes);
    if (!returned) {
        take_trap();
        tpi_reset_thread_override();
        if (seen->fault)
            tpi_reset_machine();
    }
    if (self->timed)
        seen->nanoseconds = tpi_stop_stopwatch();
    tpi_check_buffers();
    if (returned && tpi_notes_outputs())
        tpi_note_outputs(tpi_context.journal);
    if (tpi_context.uses_arena)
        tpi_leave_arena();
    tpi_context.ever_declared |= seen->declared;
    tpi_take_usage(&seen->usage);
    tpi_finish_name();
    return seen;
}

/* A plane that has the stride of an earlier one can find that too small, and start the run again.
 */
static tpi_observation *run_once(const tpi_case *self, tpi_role role)
{
    for (tpi_context.restarts = 0;; tpi_context.restarts++) {
        tpi_observation *const seen = attempt(self, role);
        if (!tpi_context.starts_again || seen->fault)
            return seen;
    }
}

tpi_observation *tpi_run_case(const tpi_case *self, tpi_role role)
{
    if (!self->interruptions || role != TPI_TESTED)
        return run_once(self, role);
    tpi_start_measuring_stack();
    tpi_observation *const seen = run_once(self, role);
    if (seen->fault || !tpi_start_interrupting(self->interruptions))
        return seen;
    const bool changes_statics = seen->usage.changes_statics;
    run_once(self, role);
    tpi_stop_interrupting();
    seen->usage.changes_statics = changes_statics;
    return seen;
}
