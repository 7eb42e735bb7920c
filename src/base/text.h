/* Texts in arrays of a fixed size. */
#ifndef TPI_BASE_TEXT_H
#define TPI_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>

enum {
    TPI_NAME_SIZE = 64,
    TPI_PATH_SIZE = 256,
    TPI_TEXT_SIZE = 768,
};

/* Copies as much of a text as fits an array. */
#define TPI_SET_TEXT(array, text) tpi_set_text(array, sizeof(array), text)
void tpi_set_text(char *to, size_t size, const char *text);

/* Writes a message, and returns false. */
__attribute__((format(printf, 2, 3))) bool tpi_fail_with(char error[TPI_TEXT_SIZE],
                                                         const char *format, ...);

#endif
