/* Reads a signal's context on x86-64 Linux. */
#include "arch/signal.h"

tpi_access tpi_faulting_access(const ucontext_t *context)
{
    const long long page_fault_was_write = 2;
    return context->uc_mcontext.gregs[REG_ERR] & page_fault_was_write ? TPI_WROTE : TPI_READ;
}

uintptr_t tpi_breakpoint_address(const siginfo_t *info, const ucontext_t *context)
{
    return info->si_code == SI_KERNEL ? (uintptr_t)context->uc_mcontext.gregs[REG_RIP] - 1 : 0;
}

void tpi_resume_at(ucontext_t *context, uintptr_t address)
{
    context->uc_mcontext.gregs[REG_RIP] = (greg_t)address;
}

uintptr_t tpi_call_argument(const ucontext_t *context, unsigned number)
{
    static const int places[] = {REG_RDI, REG_RSI, REG_RDX, REG_RCX};
    return (uintptr_t)context->uc_mcontext.gregs[places[number]];
}
