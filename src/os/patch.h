/* Changes bytes that this process has mapped read-only. No file changes: the mapping is private. */
#ifndef TPI_OS_PATCH_H
#define TPI_OS_PATCH_H

#include <stdbool.h>
#include <stddef.h>

/* `protection` is what the pages have, and have again afterwards. Sets errno if it fails. */
bool tpi_patch(void *address, const void *bytes, size_t size, int protection);

/* Overwrites the start of a function with a jump to another. */
bool tpi_divert(void (*function)(void), void (*replacement)(void));

#endif
