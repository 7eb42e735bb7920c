/* A pointer result as a number that is the same in every process: a buffer, and a place in it. */
#ifndef TPI_CASE_POINTER_H
#define TPI_CASE_POINTER_H

#include <stdbool.h>
#include <stdint.h>

/* A null pointer is 0, and one that is in no declared buffer is this. */
#define TPI_IN_NO_BUFFER UINT64_MAX

enum {
    TPI_PLACE_BITS = 47
};

typedef struct tpi_pointer {
    uint64_t buffer; /* its number */
    /* Strides may differ by tier. So in or at the end of a plane's row, `bytes` counts as if each
     * row were followed by a gap of one byte. Elsewhere it counts from the buffer's pointer. */
    bool in_row;
    int64_t bytes;
} tpi_pointer;

/* For a pointer into a buffer of the run in progress. */
uint64_t tpi_encode_pointer(const void *pointer);

/* For a number that is neither 0 nor TPI_IN_NO_BUFFER. */
static inline tpi_pointer tpi_decode_pointer(uint64_t bits)
{
    const uint64_t half = UINT64_C(1) << (TPI_PLACE_BITS - 1);
    return (tpi_pointer){(bits >> (TPI_PLACE_BITS + 1)) - 1, bits >> TPI_PLACE_BITS & 1,
                         (int64_t)(bits % (2 * half) ^ half) - (int64_t)half};
}

#endif
