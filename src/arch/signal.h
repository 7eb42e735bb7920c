/* Reads the registers that a signal handler is given. */
#ifndef TPI_ARCH_SIGNAL_H
#define TPI_ARCH_SIGNAL_H

#include <ucontext.h>

typedef enum tpi_access {
    TPI_ACCESSED, /* the CPU does not say how */
    TPI_READ,
    TPI_WROTE,
} tpi_access;

/* Whether the instruction that raised a SIGSEGV was reading or writing. Safe in a handler. */
tpi_access tpi_faulting_access(const ucontext_t *context);

#endif
