/* Finds the source lines of machine code, in a file's debug information. */
#ifndef TPI_OS_LINES_H
#define TPI_OS_LINES_H

#include "os/symbol.h"

typedef void tpi_line_visitor(const char *source, unsigned line, void *context);

/* Visits the lines of a stretch of code by address, or none if that is not known. */
void tpi_visit_lines(tpi_module_file *file, tpi_span span, tpi_line_visitor *visit, void *context);

#endif
