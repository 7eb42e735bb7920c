/* Reads and writes numbers, texts and bytes. */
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

void tpi_put_block(tpi_bytes *out, const void *bytes, size_t size)
{
    tpi_put_number(out, size);
    tpi_put_bytes(out, bytes, size);
}

tpi_cursor tpi_take_block(tpi_cursor *in)
{
    const size_t size = tpi_take_number(in);
    const unsigned char *const bytes = tpi_skip_bytes(in, size);
    return (tpi_cursor){bytes, in->failed ? 0 : size, in->failed};
}

void tpi_put_text(tpi_bytes *out, const char *text)
{
    tpi_put_block(out, text, text ? strlen(text) + 1 : 0);
}

const char *tpi_take_text(tpi_cursor *in)
{
    const tpi_cursor text = tpi_take_block(in);
    in->failed = in->failed || (text.size && text.bytes[text.size - 1]);
    return text.size && !in->failed ? (const char *)text.bytes : NULL;
}
