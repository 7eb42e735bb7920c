/* Reads the names of functions from ELF files. */
#ifndef TPI_OS_SYMBOL_H
#define TPI_OS_SYMBOL_H

#include <stddef.h>

/* Writes such as "add_sse4+0x1c", for a static function too. In a stripped file, writes such as
 * "libvec.so+0x119c", which addr2line takes. Reads files, so it is not for a signal handler. */
void tpi_name_address(const void *address, char *text, size_t size);

typedef struct tpi_span {
    size_t begin;
    size_t end;
} tpi_span;

/* The stretch of the program, before relocation, that holds all functions whose names match an
 * extended glob. It is empty if none does. */
tpi_span tpi_span_of_functions(const char *pattern);

#endif
