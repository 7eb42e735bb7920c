/* Buffers that span gigabytes of addresses with little memory. */
#include "case/vast.h"

#include "base/arithmetic.h"
#include "case/context.h"
#include "case/input.h"

enum {
    /* A repeated input takes no time to make, but a kernel may take seconds to read it. */
    BYTES_PER_COST = 64,
    PERIOD = TPI_REPEATED_PERIOD,
};

size_t tpi_sparse_cost(const tpi_layout *layout)
{
    return layout->rows * (layout->before + layout->row + layout->after + TPI_LEAST_PAGE);
}

size_t tpi_repeated_cost(const tpi_layout *layout)
{
    return layout->span / BYTES_PER_COST;
}

void tpi_open_rows(const tpi_buffer *self, const tpi_item *item, bool writable)
{
    const tpi_layout *const layout = &self->layout;
    for (size_t row = 0; row < tpi_max(layout->rows, 1); row++) {
        const size_t start = layout->low + row * layout->pitch;
        const size_t from = tpi_excess(start, layout->before + TPI_MARGIN);
        const size_t to =
            tpi_min(start + layout->row + layout->after + TPI_MARGIN, self->region->size);
        if (!tpi_open_pages(self->region, from, to - from, writable))
            tpi_give_up_buffer(item, layout->span);
    }
}

/* The memory holds the region's first period, then one that stands for all those in the middle, and
 * then the rest. It lacks `skipped` bytes of the region. */
static void fill_periods(const tpi_buffer *self, const tpi_item *item, size_t skipped,
                         unsigned char paint)
{
    unsigned char *const memory = self->in_arena.start;
    tpi_layout stored = self->layout;
    stored.row = stored.pitch = stored.span -= skipped;
    stored.last -= skipped;
    tpi_paint_around(&stored, memory, paint);
    const size_t size = item->site->size;
    const size_t early = ((size_t)2 * PERIOD - stored.low) / size;
    const size_t late = early + skipped / size;
    tpi_fill_input(tpi_context.current, item, 0, early, memory + stored.low);
    tpi_fill_input(tpi_context.current, item, late, item->width - late,
                   memory + (size_t)2 * PERIOD);
}

static bool map_periods(const tpi_buffer *self, size_t skipped)
{
    const int file = tpi_context.body->arena->file;
    const size_t rest = (size_t)2 * PERIOD + skipped;
    for (size_t at = 0; at < rest; at += PERIOD)
        if (!tpi_map_pages(&self->vast, at, PERIOD, file, self->arena_offset + (at ? PERIOD : 0)))
            return false;
    return tpi_map_pages(&self->vast, rest, self->vast.size - rest, file,
                         self->arena_offset + (size_t)2 * PERIOD);
}

void tpi_make_repeated_input(tpi_buffer *self, const tpi_item *item, unsigned char paint)
{
    tpi_layout *const layout = &self->layout;
    const size_t room = tpi_room_for(layout, tpi_context.current);
    const size_t size = tpi_round_up(room, TPI_HUGE_PAGE);
    const size_t skipped = (size / PERIOD - 3) * PERIOD;
    /* The ends that can be edited must lie in the first period and in the rest. */
    if (size - layout->span > PERIOD - TPI_EDITABLE_END)
        tpi_give_up_buffer(item, room);
    const bool is_filled = tpi_find_in_shared_memory(self, item, size - skipped, true);
    tpi_reserve_vast(self, item, size);
    tpi_place_layout(layout, tpi_context.current, item->buffer, size);
    if (!is_filled)
        fill_periods(self, item, skipped, paint);
    if (!map_periods(self, skipped))
        tpi_give_up_buffer(item, size);
}
