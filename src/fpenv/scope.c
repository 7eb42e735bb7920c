/* Decides whether a thread may flush subnormals, and opens and closes the scope. */
#include "fpenv/machine.h"

#include <pthread.h>

static const struct {
    tp_status status;
    const char *text;
} refusals[] = {
    [TP_FP_ADMITTED] = {TP_OK, "admitted"},
    [TP_FP_UNKNOWN_MODE] = {TP_ERROR_ARGUMENT, "the mode is neither preserve nor flush"},
    [TP_FP_OTHER_ARCHITECTURE] = {TP_ERROR_UNSUPPORTED,
                                  "the CPU is none of x86-64, AArch64 and riscv64"},
    [TP_FP_CANNOT_FLUSH] = {TP_ERROR_UNSUPPORTED, "the CPU has no mode that flushes subnormals"},
    [TP_FP_TRAP_ENABLED] = {TP_ERROR_STATE, "a floating-point exception is set to trap"},
    [TP_FP_ALTERNATE_HANDLING] = {TP_ERROR_STATE, "FPCR.AH is set"},
    [TP_FP_READ_BACK_DIFFERS] = {TP_ERROR_UNSUPPORTED, "the control register ignored the write"},
};

const char *tp_fp_refusal_text(tp_fp_refusal refusal)
{
    const bool known = (size_t)refusal < sizeof refusals / sizeof *refusals;
    return known ? refusals[refusal].text : "unknown refusal";
}

static bool has_all(uint32_t word, uint32_t bits)
{
    return (word & bits) == bits;
}

tp_fp_state tpi_fp_current_on(const tpi_fp_machine *machine)
{
    tp_fp_state state = machine->read();
    if (state.registers == TP_FP_MXCSR) {
        if (state.mxcsr_mask == 0)
            state.mxcsr_mask = TPI_MXCSR_DEFAULT_MASK;
        state.flushes_inputs = state.control & TPI_MXCSR_DAZ;
        state.flushes_results = has_all(state.control, TPI_MXCSR_FTZ | TPI_MXCSR_UNDERFLOW_MASKED);
    } else if (state.registers == TP_FP_FPCR && !(state.control & TPI_FPCR_AH)) {
        state.flushes_inputs = state.control & (TPI_FPCR_FZ | TPI_FPCR_FIZ);
        state.flushes_results = state.control & TPI_FPCR_FZ;
    }
    return state;
}

static uint32_t flush_bits(const tp_fp_state *state)
{
    return state->registers == TP_FP_MXCSR ? TPI_MXCSR_DAZ | TPI_MXCSR_FTZ : TPI_FPCR_FZ;
}

static tp_fp_refusal admit_flush(const tp_fp_state *state)
{
    if (state->registers == TP_FP_MXCSR) {
        if (!has_all(state->mxcsr_mask, flush_bits(state)))
            return TP_FP_CANNOT_FLUSH;
        return has_all(state->control, TPI_MXCSR_ALL_MASKED) ? TP_FP_ADMITTED : TP_FP_TRAP_ENABLED;
    }
    if (state->registers == TP_FP_FCSR)
        return TP_FP_CANNOT_FLUSH;
    if (state->control & TPI_FPCR_AH)
        return TP_FP_ALTERNATE_HANDLING;
    return state->control & TPI_FPCR_TRAPS ? TP_FP_TRAP_ENABLED : TP_FP_ADMITTED;
}

static tp_fp_refusal apply_mode(const tpi_fp_machine *machine, const tp_fp_state *before,
                                tp_denormal_mode mode)
{
    if (mode != TP_DENORMALS_PRESERVE && mode != TP_DENORMALS_FLUSH)
        return TP_FP_UNKNOWN_MODE;
    if (before->registers == TP_FP_NO_REGISTERS)
        return TP_FP_OTHER_ARCHITECTURE;
    if (mode == TP_DENORMALS_PRESERVE)
        return TP_FP_ADMITTED;

    const tp_fp_refusal refusal = admit_flush(before);
    const uint32_t wanted = before->control | flush_bits(before);
    if (refusal != TP_FP_ADMITTED || wanted == before->control)
        return refusal;
    machine->write(wanted, before->flags);
    if (machine->read().control == wanted)
        return TP_FP_ADMITTED;
    machine->write(before->control, before->flags);
    return TP_FP_READ_BACK_DIFFERS;
}

tp_fp_scope tpi_fp_enter_on(const tpi_fp_machine *machine, tp_denormal_mode mode)
{
    tp_fp_scope scope = {.saved_ = tpi_fp_current_on(machine)};
    scope.refusal = apply_mode(machine, &scope.saved_, mode);
    scope.status = refusals[scope.refusal].status;
    if (scope.status == TP_OK)
        scope.thread_ = (uintptr_t)pthread_self();
    return scope;
}

tp_status tpi_fp_leave_on(const tpi_fp_machine *machine, tp_fp_scope *scope)
{
    if (!scope)
        return TP_ERROR_ARGUMENT;
    if (scope->thread_ != (uintptr_t)pthread_self())
        return TP_ERROR_STATE;
    machine->write(scope->saved_.control, scope->saved_.flags);
    scope->thread_ = 0;
    return TP_OK;
}

tp_fp_state tp_fp_current(void)
{
    return tpi_fp_current_on(&tpi_fp_native);
}

tp_fp_scope tp_fp_enter(tp_denormal_mode mode)
{
    return tpi_fp_enter_on(&tpi_fp_native, mode);
}

tp_status tp_fp_leave(tp_fp_scope *scope)
{
    return tpi_fp_leave_on(&tpi_fp_native, scope);
}
