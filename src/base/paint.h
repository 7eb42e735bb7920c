/* Sets, copies and checks short stretches of bytes, for which a library call costs more than the
 * work. Each stretch is covered by steps of one width, of which the last may overlap. */
#ifndef TPI_BASE_PAINT_H
#define TPI_BASE_PAINT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum {
    TPI_SHORT_STRETCH = 256
};

typedef uint64_t tpi_chunk __attribute__((vector_size(16)));

/* Runs `step(at, width)` over `size` bytes. The width is a constant in each use. */
#define TPI_COVER(size, step)                                                             \
    do {                                                                                  \
        if ((size) >= sizeof(tpi_chunk)) {                                                \
            for (size_t at = 0; at < (size) - sizeof(tpi_chunk); at += sizeof(tpi_chunk)) \
                step(at, sizeof(tpi_chunk));                                              \
            step((size) - sizeof(tpi_chunk), sizeof(tpi_chunk));                          \
        } else if ((size) >= 8) {                                                         \
            step(0, 8);                                                                   \
            step((size)-8, 8);                                                            \
        } else if ((size) >= 4) {                                                         \
            step(0, 4);                                                                   \
            step((size)-4, 4);                                                            \
        } else if (size) {                                                                \
            step(0, 1);                                                                   \
            step((size) / 2, 1);                                                          \
            step((size)-1, 1);                                                            \
        }                                                                                 \
    } while (0)

static inline tpi_chunk tpi_chunk_of(unsigned char byte)
{
    const uint64_t word = UINT64_C(0x0101010101010101) * byte;
    return (tpi_chunk){word, word};
}

static inline void tpi_paint(unsigned char *to, size_t size, unsigned char byte)
{
    const tpi_chunk paint = tpi_chunk_of(byte);
#define TPI_PAINT_STEP(at, width) memcpy(to + (at), &paint, width)
    if (size > TPI_SHORT_STRETCH)
        memset(to, byte, size);
    else
        TPI_COVER(size, TPI_PAINT_STEP);
}

static inline void tpi_copy(unsigned char *to, const unsigned char *from, size_t size)
{
#define TPI_COPY_STEP(at, width) memcpy(to + (at), from + (at), width)
    if (size > TPI_SHORT_STRETCH)
        memcpy(to, from, size);
    else
        TPI_COVER(size, TPI_COPY_STEP);
}

__attribute__((always_inline)) static inline tpi_chunk tpi_changes(const unsigned char *from,
                                                                   size_t width, tpi_chunk paint)
{
    if (width > sizeof(uint64_t)) {
        tpi_chunk found;
        memcpy(&found, from, sizeof found);
        return found ^ paint;
    }
    uint64_t found = paint[0];
    memcpy(&found, from, width < sizeof found ? width : sizeof found);
    return (tpi_chunk){found ^ paint[0], 0};
}

/* Copies rows that are `pitch` bytes apart to where they have no gaps. */
static inline void tpi_pack_rows(unsigned char *packed, const unsigned char *rows, ptrdiff_t pitch,
                                 size_t size, size_t count)
{
    for (size_t row = 0; row < count; row++)
        tpi_copy(packed + row * size, rows + (ptrdiff_t)row * pitch, size);
}

static inline bool tpi_rows_are_equal(const unsigned char *packed, const unsigned char *rows,
                                      ptrdiff_t pitch, size_t size, size_t count)
{
    tpi_chunk changes = {0};
    for (size_t row = 0; row < count; row++) {
        const unsigned char *const a = packed + row * size;
        const unsigned char *const b = rows + (ptrdiff_t)row * pitch;
#define TPI_COMPARE_STEP(at, width)                           \
    changes |= tpi_changes(a + (at), width, (tpi_chunk){0}) ^ \
               tpi_changes(b + (at), width, (tpi_chunk){0})
        if (size <= TPI_SHORT_STRETCH)
            TPI_COVER(size, TPI_COMPARE_STEP);
        else if (memcmp(a, b, size) != 0)
            return false;
    }
    return !(changes[0] | changes[1]);
}

static inline bool tpi_is_painted(const unsigned char *from, size_t size, unsigned char byte)
{
    if (size > TPI_SHORT_STRETCH)
        return from[0] == byte && memcmp(from, from + 1, size - 1) == 0;
    const tpi_chunk paint = tpi_chunk_of(byte);
    tpi_chunk changes = {0};
#define TPI_CHECK_STEP(at, width) changes |= tpi_changes(from + (at), width, paint)
    TPI_COVER(size, TPI_CHECK_STEP);
    return !(changes[0] | changes[1]);
}

#endif
