/* The checked call: prepares it, and judges what the assembly saw. */
#include "case/call.h"

#include "case/context.h"
#include "case/signature.h"
#include "case/stopwatch.h"
#include "fpenv/control.h"

#include <stdlib.h>
#include <sys/uio.h>
#include <unistd.h>

#define CHECK_OFFSET(type, member, offset) \
    _Static_assert(offsetof(type, member) == (offset), #offset)
CHECK_OFFSET(tpi_junk, vector_fill, TPI_JUNK_VECTOR_FILL);
CHECK_OFFSET(tpi_junk, scratch, TPI_JUNK_SCRATCH);
CHECK_OFFSET(tpi_junk, integer_keep, TPI_JUNK_INTEGER_KEEP);
CHECK_OFFSET(tpi_junk, integer_fill, TPI_JUNK_INTEGER_FILL);
CHECK_OFFSET(tpi_junk, slots, TPI_JUNK_SLOTS);
CHECK_OFFSET(tpi_junk, stack_flip, TPI_JUNK_STACK_FLIP);
CHECK_OFFSET(tpi_junk, stack_keep, TPI_JUNK_STACK_KEEP);
CHECK_OFFSET(tpi_call_frame, flags, TPI_FRAME_FLAGS);
CHECK_OFFSET(tpi_call_frame, modes_after, TPI_FRAME_MODES_AFTER);
CHECK_OFFSET(tpi_call_frame, dirty_upper, TPI_FRAME_DIRTY_UPPER);
CHECK_OFFSET(tpi_call_frame, saved, TPI_FRAME_SAVED);
CHECK_OFFSET(tpi_call_frame, pending, TPI_FRAME_PENDING);
CHECK_OFFSET(tpi_arguments, stack, TPI_ARGUMENTS_STACK);
_Static_assert(sizeof(tpi_pending_call) == 1 << TPI_PENDING_SHIFT, "TPI_PENDING_SHIFT");

#ifdef __x86_64__
static const char *const saved_names[TPI_SAVED_REGISTERS] = {"rbx", "rbp", "r12",
                                                             "r13", "r14", "r15"};
#else
static const char *const saved_names[TPI_SAVED_REGISTERS] = {
    "x19", "x20", "x21", "x22", "x23", "x24", "x25", "x26", "x27", "x28",
    "x29", "d8",  "d9",  "d10", "d11", "d12", "d13", "d14", "d15",
};
#endif

tpi_call_frame tpi_frame;
static tp_call_site_ *probed_site;

tp_function_ tpi_probe_call(tp_call_site_ *site)
{
    if (!tpi_on_body_thread || tpi_frame.active)
        return NULL;
    tpi_frame.features = (tp_cpu_has(TP_TIER_AVX) ? TPI_HAS_AVX : 0) |
                         (tp_cpu_has(TP_TIER_AVX512) ? TPI_HAS_AVX512 : 0) |
                         (tp_cpu_has(TP_TIER_SVE) ? TPI_HAS_SVE : 0);
    probed_site = site;
    return tpi_probe_entry;
}

void tpi_after_probe(tpi_arguments *arguments)
{
    /* Most of these places were never written. Once the system has copied them onto themselves,
     * valgrind takes them as initialised; whether it did so makes no other difference. */
    const struct iovec places = {arguments, sizeof *arguments};
    process_vm_readv(getpid(), &places, 1, &places, 1, 0);

    /* It lives as long as the site, which is static. */
    tpi_signature *const signature = malloc(sizeof *signature);
    if (!signature)
        tpi_refuse(NULL, "out of memory");
    tpi_learn_signature(signature, arguments, probed_site->line, probed_site->arguments);
    __atomic_store_n(&probed_site->signature, signature, __ATOMIC_RELAXED);
}

tp_function_ tpi_check_call(const tp_call_site_ *site, tp_function_ function)
{
    if (tpi_on_body_thread && tpi_context.current->timed)
        return tpi_time_call(function);
    if (!tpi_on_body_thread || tpi_frame.active || !site->signature)
        return function;
    if (tpi_context.calls_plainly || tpi_frame.depth == TPI_PENDING_CALLS)
        return function;
    const tpi_signature *const signature = site->signature;
    const unsigned mode =
        tpi_context.role == TPI_TESTED ? tpi_context.current->gentle : TPI_GENTLEST;
    tpi_pending_call *const call = &tpi_frame.pending[tpi_frame.depth++];
    call->function = function;
    call->junk = &signature->junk[mode % TPI_JUNK_MODES];
    call->name = site->name;
    return tpi_trampoline;
}

static void blame_kernel(tpi_fault_kind kind, const char *text)
{
    tpi_fault *const fault = tpi_raise(kind, NULL);
    if (fault) {
        TPI_SET_TEXT(fault->name, tpi_frame.active->name);
        TPI_SET_TEXT(fault->text, text);
    }
}

/* The canaries lie in the trampoline's frame, which a sanitizer knows nothing of. */
__attribute__((no_sanitize("address"))) static void check_registers_and_stack(void)
{
    const uint64_t *const canaries = tpi_frame.stack_before + tpi_frame.active->junk->slots;
    uint64_t changed = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < TPI_STACK_CANARIES; i++)
        changed |= canaries[i] ^ TPI_SENTINEL;
    if (changed || tpi_frame.stack_after != tpi_frame.stack_before)
        blame_kernel(TPI_STACK, "");
#pragma GCC unroll 8
    for (size_t i = 0; i < TPI_SAVED_REGISTERS; i++)
        if (tpi_frame.saved[i] != TPI_SENTINEL + i)
            blame_kernel(TPI_REGISTER, saved_names[i]);
}

static void check_x86_state(void)
{
#ifdef __x86_64__
    const uint64_t direction_flag = 1 << 10;
    const uint16_t class_bits = 0x4500; /* C3, C2 and C0, as FXAM sets them */
    const uint16_t class_empty = 0x4100;
    if (tpi_frame.flags & direction_flag)
        blame_kernel(TPI_DIRECTION, "");
    if ((tpi_frame.x87_status & class_bits) != class_empty) {
        blame_kernel(TPI_X87_STACK, "");
        tpi_reset_machine();
    }
    if (tpi_frame.dirty_upper && tpi_context.role == TPI_TESTED) {
        tpi_context.seen->dirty_upper = tpi_frame.active->name;
        if (tpi_context.body->strict)
            blame_kernel(TPI_DIRTY_UPPER, "");
    }
#endif
}

void tpi_after_call(void)
{
    check_registers_and_stack();
    const tpi_modes before = {tpi_frame.modes_before.vector & TPI_FP_CONTROL_BITS,
                              tpi_frame.modes_before.x87};
    const tpi_modes after = {tpi_frame.modes_after.vector & TPI_FP_CONTROL_BITS,
                             tpi_frame.modes_after.x87};
    if (!tpi_check_modes(before, after, tpi_frame.active->name))
        tpi_write_modes(before);
    check_x86_state();
    tpi_frame.active = NULL;
}
