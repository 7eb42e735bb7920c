/* Reads a signal's context on x86-64 Linux. */
#include "arch/signal.h"

tpi_access tpi_faulting_access(const ucontext_t *context)
{
    const long long page_fault_was_write = 2;
    return context->uc_mcontext.gregs[REG_ERR] & page_fault_was_write ? TPI_WROTE : TPI_READ;
}
