/* Finds the bounds of a function in a loaded module's unwind information. */
#ifndef TPI_OS_UNWIND_H
#define TPI_OS_UNWIND_H

#include <stdint.h>

typedef struct tpi_span {
    uintptr_t begin;
    uintptr_t end;
} tpi_span;

/* The last function with unwind information that begins at or before `address`; empty if there is
 * none. `header` is the module's .eh_frame_hdr, or null. Safe in a signal handler. */
tpi_span tpi_function_before(const uint8_t *header, uintptr_t address);

#endif
