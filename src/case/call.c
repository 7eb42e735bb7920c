/* The checked call: learns each call site's signature, and turns what a kernel damaged into faults.
 */
#include "case/call.h"

#include "case/context.h"
#include "case/machine.h"
#include "case/signature.h"
#include "case/stopwatch.h"

#include <stdlib.h>
#include <sys/uio.h>
#include <unistd.h>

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

static void report_damage(void)
{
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

static void receive_probe(tpi_arguments *arguments)
{
    /* Most of these places were never written. Once the system has copied them onto themselves,
     * valgrind takes them as initialised; whether it did so makes no other difference. */
    const struct iovec places = {arguments, sizeof *arguments};
    process_vm_readv(getpid(), &places, 1, &places, 1, 0);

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
    tpi_prepare_calls(report_damage, receive_probe);
    probing.site = site;
    probing.has_plain = false;
    return tpi_probe_entry;
}

tp_function_ tpi_check_call(const tp_call_site_ *site, tp_function_ function)
{
    if (tpi_on_body_thread && tpi_context.current->timed)
        return tpi_time_call(function);
    if (!tpi_on_body_thread || tpi_calls.active || !site->signature)
        return function;
    if (tpi_context.calls_plainly || tpi_calls.depth == TPI_PENDING_CALLS)
        return function;
    const tpi_signature *const signature = site->signature;
    const unsigned mode =
        tpi_context.role == TPI_TESTED ? tpi_context.current->gentle : TPI_GENTLEST;
    tpi_pending_call *const call = &tpi_calls.pending[tpi_calls.depth++];
    call->function = function;
    call->junk = &signature->junk[mode % TPI_JUNK_MODES];
    call->name = site->name;
    return call->junk->convention->trampoline;
}
