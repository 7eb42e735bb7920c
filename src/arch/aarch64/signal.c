/* Reads a signal's context on AArch64 Linux. */
#include "arch/signal.h"

#include <string.h>

tpi_access tpi_faulting_access(const ucontext_t *context)
{
    /* The syndrome register is one of the records that follow the general registers. */
    const uint64_t write_not_read = 1 << 6;
    const unsigned char *at = context->uc_mcontext.__reserved;
    struct esr_context record;
    for (; memcpy(&record, at, sizeof record), record.head.magic; at += record.head.size)
        if (record.head.magic == ESR_MAGIC)
            return record.esr & write_not_read ? TPI_WROTE : TPI_READ;
    return TPI_ACCESSED;
}

uintptr_t tpi_breakpoint_address(const siginfo_t *info, const ucontext_t *context)
{
    return info->si_code == TRAP_BRKPT ? context->uc_mcontext.pc : 0;
}

void tpi_resume_at(ucontext_t *context, uintptr_t address)
{
    context->uc_mcontext.pc = address;
}

uintptr_t tpi_call_argument(const ucontext_t *context, unsigned number)
{
    return context->uc_mcontext.regs[number];
}
