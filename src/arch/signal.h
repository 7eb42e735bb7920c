/* Reads the registers that a signal handler is given. */
#ifndef TPI_ARCH_SIGNAL_H
#define TPI_ARCH_SIGNAL_H

#include <signal.h>
#include <stdint.h>
#include <ucontext.h>

typedef enum tpi_access {
    TPI_ACCESSED, /* the CPU does not say how */
    TPI_READ,
    TPI_WROTE,
} tpi_access;

/* Whether the instruction that raised a SIGSEGV was reading or writing. Safe in a handler. */
tpi_access tpi_faulting_access(const ucontext_t *context);

/* Where the breakpoint that raised a SIGTRAP is; 0 if something else raised it. */
uintptr_t tpi_breakpoint_address(const siginfo_t *info, const ucontext_t *context);
void tpi_resume_at(ucontext_t *context, uintptr_t address);

/* One of the first four arguments of the call that the thread is about to make, from 0. */
uintptr_t tpi_call_argument(const ucontext_t *context, unsigned number);

#endif
