/* The program and the shared libraries that it has loaded. */
#ifndef TPI_OS_MODULE_H
#define TPI_OS_MODULE_H

#include "base/bytes.h"

typedef void tpi_function(void);

/* Writes a function, or null, so that another process of this program finds it wherever its module
 * is loaded there. Reading one whose module cannot be loaded fails the cursor. */
void tpi_put_function(tpi_bytes *out, tpi_function *function);
tpi_function *tpi_take_function(tpi_cursor *in);

typedef void tpi_section_visitor(const char *name, void *start, size_t size, void *context);

/* Visits each section of each module whose name starts with `prefix`, the program's first. */
void tpi_visit_sections(const char *prefix, tpi_section_visitor *visit, void *context);

#endif
