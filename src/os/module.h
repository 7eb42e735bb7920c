/* The program and the shared libraries that it has loaded. */
#ifndef TPI_OS_MODULE_H
#define TPI_OS_MODULE_H

#include "base/bytes.h"
#include "os/unwind.h"

#include <elf.h>

/* One stretch of memory that the loader has mapped for a module. */
typedef struct tpi_loaded_segment {
    tpi_span span;
    bool is_code;
    /* Of the whole module. */
    const char *path; /* empty for the program */
    uintptr_t base;   /* what relocation adds to an address in the file */
    const uint8_t *frame_header;
    const Elf64_Dyn *dynamic;
} tpi_loaded_segment;

bool tpi_find_segment(uintptr_t address, tpi_loaded_segment *segment);

/* It grows when a module is unloaded. */
uint64_t tpi_count_unloads(void);

/* If `slot` is one that the module's procedure linkage table jumps through, gives the function that
 * it leads to, even before the loader has bound it; or 0 if that cannot be found. */
bool tpi_follow_slot(const tpi_loaded_segment *segment, uintptr_t slot, uintptr_t *function);

typedef void tpi_function(void);

/* Writes a function, or null, so that another process of this program finds it wherever its module
 * is loaded there. Reading one whose module cannot be loaded fails the cursor. */
void tpi_put_function(tpi_bytes *out, tpi_function *function);
tpi_function *tpi_take_function(tpi_cursor *in);

typedef void tpi_section_visitor(const char *name, void *start, size_t size, void *context);

/* Visits each section of each module whose name starts with `prefix`, the program's first. */
void tpi_visit_sections(const char *prefix, tpi_section_visitor *visit, void *context);

#endif
