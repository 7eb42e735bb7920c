/* Texts in arrays of a fixed size. */
#ifndef TPI_BASE_TEXT_H
#define TPI_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>

enum {
    TPI_TITLE_SIZE = 128,
    TPI_NAME_SIZE = 64,
    TPI_PATH_SIZE = 256,
    TPI_TEXT_SIZE = 768,
};

/* Copies as much of a text as fits an array. */
#define TPI_SET_TEXT(array, text) tpi_set_text(array, sizeof(array), text)
void tpi_set_text(char *to, size_t size, const char *text);

/* How many characters must be added, dropped, changed or swapped with the next to turn the first
 * `length` of `text` into `name`, or `limit` if that is less. Case does not count. */
size_t tpi_count_edits(const char *text, size_t length, const char *name, size_t limit);

/* Writes a message, and returns false. */
__attribute__((format(printf, 2, 3))) bool tpi_fail_with(char error[TPI_TEXT_SIZE],
                                                         const char *format, ...);

#endif
