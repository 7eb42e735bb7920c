/* A file in memory that takes what a child process prints. */
#ifndef TPI_OS_OUTPUT_H
#define TPI_OS_OUTPUT_H

#include <stddef.h>

/* Its descriptor, or -1. */
int tpi_create_output(void);

/* The last whole lines that fit, or the end of the last line, in printable ASCII. */
void tpi_read_last_output(int output, char *text, size_t size);

void tpi_empty_output(int output);

#endif
