/* Reads the names of functions and labels from ELF files. */
#ifndef TPI_OS_SYMBOL_H
#define TPI_OS_SYMBOL_H

#include "os/unwind.h"

#include <stdbool.h>
#include <stddef.h>

/* Addresses in a file are those before relocation. */
typedef struct tpi_symbol {
    tpi_span span; /* without a size, it reaches to the next function */
    const char *name;
    bool is_label; /* of a place within a function */
    bool is_local;
} tpi_symbol;

typedef struct tpi_module_file {
    struct tpi_module_file *next;
    struct Elf *elf; /* null if the file cannot be read */
    bool is_stripped;
    bool has_lines;
    struct Dwarf *lines; /* for os/lines.c */
    size_t symbol_count;
    tpi_symbol *symbols; /* those in code, by address */
    char path[];
} tpi_module_file;

/* `path` is as the loader gives it: empty for the program. A file is read once, and kept as long as
 * the process. Null if memory has run out. */
tpi_module_file *tpi_read_module(const char *path);

/* The last symbol that holds the address, or null. `file` may be null. */
const tpi_symbol *tpi_symbol_at(const tpi_module_file *file, uintptr_t address, bool takes_labels);

/* Writes such as "add_sse4+0x1c", for a static function too. In a stripped file, writes such as
 * "libvec.so+0x119c", which addr2line takes. */
void tpi_name_place(const tpi_module_file *file, uintptr_t address, char *text, size_t size);

/* The same for an address in this process. Reads files, so it is not for a signal handler. */
void tpi_name_address(const void *address, char *text, size_t size);

#endif
