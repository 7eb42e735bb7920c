/* Finds the declared buffer that a pointer is in, and the place. */
#include "case/pointer.h"

#include "case/context.h"

/* From the start of the region, in whichever of its two maps the address is in or near. */
static bool find_offset(const tpi_region *region, const void *pointer, ptrdiff_t *offset)
{
    const void *const maps[] = {region->start, region->view};
    for (size_t i = 0; i < 2; i++) {
        *offset = (ptrdiff_t)((uintptr_t)pointer - (uintptr_t)maps[i]);
        if (maps[i] && *offset >= -TPI_LEAST_PAGE / 2 &&
            *offset < (ptrdiff_t)region->size + TPI_LEAST_PAGE / 2)
            return true;
    }
    return false;
}

static tpi_pointer place_in(const tpi_item *item, ptrdiff_t bytes)
{
    const ptrdiff_t pitch = item->stride * (ptrdiff_t)item->site->size;
    const ptrdiff_t row_size = (ptrdiff_t)(item->width * tpi_element_size(item));
    if (!item->is_plane)
        return (tpi_pointer){item->buffer, false, bytes};
    /* Rows that run backwards start at ever lower addresses. */
    const ptrdiff_t row = bytes / pitch + (pitch < 0 && bytes < bytes / pitch * pitch);
    const ptrdiff_t column = bytes - row * pitch;
    return row >= 0 && column >= 0 && column <= row_size
               ? (tpi_pointer){item->buffer, true, row * (row_size + 1) + column}
               : (tpi_pointer){item->buffer, false, bytes};
}

uint64_t tpi_encode_pointer(const void *pointer)
{
    const tpi_observation *const seen = tpi_context.seen;
    for (const tpi_item *item = seen->items; pointer && item < seen->items + seen->item_count;
         item++) {
        const tpi_buffer *const buffer =
            tpi_is_buffer(item) ? &tpi_context.buffers[item->buffer] : NULL;
        ptrdiff_t offset;
        ptrdiff_t start;
        if (!buffer || !buffer->site || !find_offset(buffer->region, pointer, &offset) ||
            !find_offset(buffer->region, buffer->pointer, &start))
            continue;
        const tpi_pointer place = place_in(item, offset - start);
        return ((place.buffer + 1) << 1 | place.in_row) << TPI_PLACE_BITS |
               (uint64_t)place.bytes % (UINT64_C(1) << TPI_PLACE_BITS);
    }
    return pointer ? TPI_IN_NO_BUFFER : 0;
}
