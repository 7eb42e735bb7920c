/* Reads and writes the numbers and bytes of a record. */
#include "base/bytes.h"

#include <stdlib.h>
#include <string.h>

enum {
    DIGIT_BITS = 7,
    MORE = 1 << DIGIT_BITS,
    LEAST_CAPACITY = 256,
};

void *tpi_extend(tpi_bytes *out, size_t size)
{
    if (!out->failed && size >= out->capacity - out->size) {
        const size_t capacity = 2 * (out->size + size) + LEAST_CAPACITY;
        unsigned char *const larger = realloc(out->bytes, capacity);
        out->failed = !larger;
        if (larger) {
            out->bytes = larger;
            out->capacity = capacity;
        }
    }
    if (out->failed)
        return NULL;
    out->size += size;
    return out->bytes + out->size - size;
}

void tpi_put_bytes(tpi_bytes *out, const void *bytes, size_t size)
{
    void *const room = tpi_extend(out, size);
    if (room && size)
        memcpy(room, bytes, size);
}

void tpi_put_number(tpi_bytes *out, uint64_t number)
{
    do {
        unsigned char *const digit = tpi_extend(out, 1);
        if (digit)
            *digit = (unsigned char)(number < MORE ? number : number | MORE);
        number >>= DIGIT_BITS;
    } while (number);
}

const unsigned char *tpi_skip_bytes(tpi_cursor *in, size_t size)
{
    in->failed = in->failed || size > in->size;
    if (in->failed)
        return NULL;
    in->bytes += size;
    in->size -= size;
    return in->bytes - size;
}

void tpi_take_bytes(tpi_cursor *in, void *bytes, size_t size)
{
    const unsigned char *const from = tpi_skip_bytes(in, size);
    if (from)
        memcpy(bytes, from, size);
    else
        memset(bytes, 0, size);
}

uint64_t tpi_take_number(tpi_cursor *in)
{
    uint64_t number = 0;
    for (unsigned shift = 0; shift < 64; shift += DIGIT_BITS) {
        const unsigned char *const digit = tpi_skip_bytes(in, 1);
        if (!digit)
            return 0;
        number |= (uint64_t)(*digit % MORE) << shift;
        if (*digit < MORE)
            return number;
    }
    in->failed = true;
    return 0;
}
