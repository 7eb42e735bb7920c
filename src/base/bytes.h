/* Reads and writes numbers, texts and bytes, for records and for other processes. Both
 * architectures are little-endian. */
#ifndef TPI_BASE_BYTES_H
#define TPI_BASE_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Grows as it is written. The owner frees `bytes`. Once memory has run out, writes do nothing. */
typedef struct tpi_bytes {
    unsigned char *bytes;
    size_t size;
    size_t capacity;
    bool failed;
} tpi_bytes;

/* Appends `size` bytes for the caller to fill. Null on failure. */
void *tpi_extend(tpi_bytes *out, size_t size);
void tpi_put_bytes(tpi_bytes *out, const void *bytes, size_t size);

/* Seven bits to a byte, the lowest first; the top bit says that more follow. */
void tpi_put_number(tpi_bytes *out, uint64_t number);

/* With its size first. */
void tpi_put_block(tpi_bytes *out, const void *bytes, size_t size);

/* `text` may be null. */
void tpi_put_text(tpi_bytes *out, const char *text);

/* A read past the end sets `failed`, and gives zeros or null. */
typedef struct tpi_cursor {
    const unsigned char *bytes;
    size_t size;
    bool failed;
} tpi_cursor;

const unsigned char *tpi_skip_bytes(tpi_cursor *in, size_t size);
void tpi_take_bytes(tpi_cursor *in, void *bytes, size_t size);
uint64_t tpi_take_number(tpi_cursor *in);

/* These two point into the cursor's bytes. */
tpi_cursor tpi_take_block(tpi_cursor *in);
const char *tpi_take_text(tpi_cursor *in);

static inline tpi_cursor tpi_cursor_of(const tpi_bytes *bytes)
{
    return (tpi_cursor){bytes->bytes, bytes->size, bytes->failed};
}

#endif
