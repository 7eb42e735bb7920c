/* Searches the table in .eh_frame_hdr. */
#include "os/unwind.h"

#include <stdbool.h>
#include <string.h>

enum {
    COUNT_OFFSET = 8,
    TABLE_OFFSET = 12,
    ROW_SIZE = 8,
    FDE_BEGIN_OFFSET = 8,
    FDE_SIZE_OFFSET = 12,
};

static int32_t read_int32(const uint8_t *at)
{
    int32_t value;
    memcpy(&value, at, sizeof value);
    return value;
}

tpi_span tpi_function_before(const uint8_t *header, uintptr_t address)
{
    /* Version 1, and the encodings that every linker gives the pointer, count and search table. */
    static const uint8_t usual_header[] = {1, 0x1b, 0x03, 0x3b};
    if (!header || memcmp(header, usual_header, sizeof usual_header) != 0)
        return (tpi_span){0};

    const uint8_t *const table = header + TABLE_OFFSET;
    size_t low = 0;
    size_t high = (uint32_t)read_int32(header + COUNT_OFFSET);
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if ((uintptr_t)(header + read_int32(table + middle * ROW_SIZE)) <= address)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == 0)
        return (tpi_span){0};

    const uint8_t *const row = table + (low - 1) * ROW_SIZE;
    const uint8_t *const begin = header + read_int32(row);
    const uint8_t *const fde = header + read_int32(row + sizeof(int32_t));
    const bool usual_fde = fde + FDE_BEGIN_OFFSET + read_int32(fde + FDE_BEGIN_OFFSET) == begin;
    const int32_t size = read_int32(fde + FDE_SIZE_OFFSET);
    return usual_fde && size > 0 ? (tpi_span){(uintptr_t)begin, (uintptr_t)(begin + size)}
                                 : (tpi_span){0};
}
