/* The checked call: learns each call site's signature, and turns what a kernel damaged into faults.
 */
#include "case/call.h"

#include "case/context.h"
#include "case/exceptions.h"
#include "case/machine.h"
#include "case/red_zone.h"
#include "case/signature.h"
#include "case/statics.h"
#include "case/stopwatch.h"

#include <stdlib.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

enum {
    /* Of a run that is watched, so many calls are watched for changes to static storage. */
    WATCHED_CALLS = 4
};

/* The call site that is between its two probe calls, or about to make them. */
static struct {
    tp_call_site_ *site;
    bool has_plain;
    tpi_arguments plain;
} probing;

static void blame_kernel(tpi_fault_kind kind, const char *text)
{
    tpi_fault *const fault = tpi_raise(kind, NULL);
    if (fault) {
        TPI_SET_TEXT(fault->name, tpi_calls.active->name);
        TPI_SET_TEXT(fault->text, text);
    }
}

static void end_watched_call(const tpi_pending_call *call)
{
    if (tpi_statics_changed_again())
        tpi_context.own_usage.changes_statics = true;
    if (tpi_context.role == TPI_TESTED)
        tpi_measure_stack(call);
}

static void start_watched_call(tpi_pending_call *call)
{
    /* A second run would count its changes twice, and only on one side. */
    if (call->number < WATCHED_CALLS && !tpi_is_interrupting())
        tpi_copy_statics(call->function);
    if (tpi_context.role == TPI_TESTED)
        tpi_prepare_stack(call);
}

static void report_damage(void)
{
    if (tpi_calls.always_inspects)
        end_watched_call(tpi_calls.active);
    const tpi_damage damage = tpi_inspect_call();
    if (damage.stack)
        blame_kernel(TPI_STACK, "");
    if (damage.saved_register)
        blame_kernel(TPI_REGISTER, damage.saved_register);
    if (!tpi_check_modes(damage.modes_before, damage.modes_after, tpi_calls.active->name))
        tpi_write_modes(damage.modes_before);
    if (damage.direction_set)
        blame_kernel(TPI_DIRECTION, "");
    if (damage.x87_in_use) {
        blame_kernel(TPI_X87_STACK, "");
        tpi_reset_machine();
    }
    if (damage.dirty_upper && tpi_context.role == TPI_TESTED) {
        tpi_context.seen->dirty_upper = tpi_calls.active->name;
        if (tpi_context.body->strict)
            blame_kernel(TPI_DIRTY_UPPER, "");
    }
}

void tpi_take_as_initialised(const void *memory, size_t size)
{
    /* The system copies the bytes onto themselves. Whether it does makes no other difference. */
    const struct iovec bytes = {(void *)(uintptr_t)memory, size};
    syscall(SYS_process_vm_readv, getpid(), &bytes, 1UL, &bytes, 1UL, 0UL);
}

static void receive_probe(tpi_arguments *arguments)
{
    /* Most of these places were never written. */
    tpi_take_as_initialised(arguments, sizeof *arguments);
    if (!probing.has_plain) {
        probing.plain = *arguments;
        probing.has_plain = true;
        return;
    }
    tp_call_site_ *const site = probing.site;
    const tpi_probes probes = {.convention = tpi_convention_of(site->is_ms_abi),
                               .argument_count = site->arguments,
                               .plain = probing.plain,
                               .negated = *arguments};
    /* It lives as long as the site, which is static. */
    tpi_signature *const signature = malloc(sizeof *signature);
    if (!signature)
        tpi_refuse(NULL, "out of memory");
    tpi_learn_signature(signature, &probes);
    __atomic_store_n(&site->signature, signature, __ATOMIC_RELAXED);
}

tp_function_ tpi_probe_call(tp_call_site_ *site)
{
    if (!tpi_on_body_thread || tpi_calls.active)
        return NULL;
    /* Converting the probe's constants may raise exceptions. */
    if (tpi_context.notes_exceptions)
        tpi_pause_listener(NULL);
    tpi_prepare_calls(report_damage, receive_probe);
    probing.site = site;
    probing.has_plain = false;
    return tpi_probe_entry;
}

void tpi_reset_calls(const tpi_case *self, tpi_role role)
{
    tpi_calls.depth = 0;
    tpi_calls.active = NULL;
    tpi_calls.stack_offset = (uint8_t)(self->stack_offset * TPI_STACK_STEP);
    tpi_calls.fixed_rounding = self->seed % 4;
    tpi_calls.upper_junk = self->upper_junk && role == TPI_TESTED;
    tpi_calls.always_inspects = self->interruptions > 0;
}

static void (*hear_of_call)(tp_function_ function);

void tpi_watch_calls(void (*hear)(tp_function_ function))
{
    hear_of_call = hear;
}

tp_function_ tpi_check_call(const tp_call_site_ *site, tp_function_ function)
{
    if (hear_of_call)
        hear_of_call(function);
    if (tpi_on_body_thread && tpi_context.current->timed)
        return tpi_time_call(function);
    if (!tpi_on_body_thread || tpi_calls.active)
        return function;
    const size_t number = tpi_context.counts.calls++;
    if (tpi_context.notes_exceptions && number == 0)
        tpi_forget_exceptions();
    if (tpi_context.notes_exceptions)
        tpi_resume_listener(&(const void *){NULL});
    if (!site->signature || (tpi_context.calls_plainly && !tpi_calls.always_inspects) ||
        tpi_calls.depth == TPI_PENDING_CALLS)
        return function;
    const tpi_signature *const signature = site->signature;
    const unsigned mode =
        tpi_context.role == TPI_TESTED ? tpi_context.current->gentle : TPI_GENTLEST;
    tpi_pending_call *const call = &tpi_calls.pending[tpi_calls.depth++];
    call->function = function;
    call->junk = &signature->junk[mode % TPI_JUNK_MODES];
    call->name = site->name;
    call->number = number;
    if (tpi_calls.always_inspects)
        start_watched_call(call);
    return call->junk->convention->trampoline;
}
