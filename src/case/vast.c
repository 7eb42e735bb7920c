/* Buffers that span gigabytes of addresses with little memory. */
#include "case/vast.h"

#include "base/arithmetic.h"
#include "case/context.h"
#include "case/input.h"
#include "case/limits.h"

#include <stdio.h>
#include <unistd.h>

enum {
    /* A repeated input takes no time to make, but a kernel may take seconds to read it. */
    BYTES_PER_COST = 64,
    PERIOD = TPI_REPEATED_PERIOD,
    /* Code that uses more of a blank output than this may use all of a longer one. */
    MOST_USED_PAGES = 512,
    MOST_LISTED = 8192,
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
    const size_t size = tpi_element_size(item);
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

/* Whether an element that is 0 on one side can match only another that is. */
static bool keeps_zeros_apart(const tp_tolerance *tolerance)
{
    return !tpi_is_tolerant(tolerance) && !tolerance->mask && tolerance->zero != TP_ZERO_ANY;
}

void tpi_make_blank_output(tpi_buffer *self, const tpi_item *item, const tp_options_ *options,
                           unsigned char paint)
{
    tpi_layout *const layout = &self->layout;
    const size_t size = tpi_round_up(tpi_room_for(layout, tpi_context.current), TPI_HUGE_PAGE);
    self->lists_elements = !options || options->compare;
    if ((self->lists_elements && !keeps_zeros_apart(&item->tolerance)) ||
        (tpi_is_input(item) && tpi_domain_clamp(&item->domain, 0) != 0))
        tpi_give_up_buffer(item, size);
    tpi_reserve_vast(self, item, size);
    if (!tpi_open_blank_pages(self->region))
        tpi_give_up_buffer(item, size);
    tpi_place_layout(layout, tpi_context.current, item->buffer, size);
    tpi_paint_around(layout, self->region->start, paint);
    self->site = item->site;
    self->paint = paint;
    self->writable = true;
    self->pointer = self->region->start + layout->low;
}

/* The declarations that the results of one blank output stand under. */
typedef struct listing {
    struct listing *next;
    const tp_site_ *output;
    tp_site_ index;
    tp_site_ value;
    char names[2][TPI_NAME_SIZE];
} listing;

/* They last as long as the process, as a body's own do. Null if memory has run out. */
static const listing *listing_of(const tp_site_ *output)
{
    static listing *first;
    listing *self = first;
    while (self && self->output != output)
        self = self->next;
    if (self || !(self = malloc(sizeof *self)))
        return self;
    *self = (listing){.next = first, .output = output, .index = *output, .value = *output};
    snprintf(self->names[0], sizeof self->names[0], "the next nonzero index of %s", output->name);
    snprintf(self->names[1], sizeof self->names[1], "an element of %s", output->name);
    self->index.kind = self->value.kind = TPI_SITE_RESULT;
    self->index.form = self->value.form = 0;
    self->index.type = TP_I64;
    self->index.size = self->index.alignment = sizeof(int64_t);
    self->index.name = self->names[0];
    self->value.name = self->names[1];
    return first = self;
}

/* False if the output has been used too widely. The list of indices ends with -1. */
static bool list_elements(const tpi_buffer *self, const tpi_item *item)
{
    const listing *const sites = self->lists_elements ? listing_of(item->site) : NULL;
    const size_t page = (size_t)getpagesize();
    const size_t low = self->layout.low;
    const size_t size = tpi_element_size(item);
    size_t pages = 0;
    size_t listed = 0;
    for (size_t at = 0; (at = tpi_next_used_page(self->region, at)) < self->region->size;
         at += page) {
        if (++pages > MOST_USED_PAGES || pages * page > TPI_LEAST_BLANK / 2)
            return false;
        const size_t end = tpi_min(tpi_excess(at + page, low) / size, item->width);
        for (size_t i = tpi_excess(at, low) / size; sites && i < end; i++) {
            const uint64_t bits = tpi_load(item->type, self->pointer, i);
            if (!bits)
                continue;
            if (++listed > MOST_LISTED)
                return false;
            tpi_add_result(&sites->index, i, &(tp_tolerance){0});
            tpi_add_result(&sites->value, bits, &item->tolerance);
        }
    }
    if (sites)
        tpi_add_result(&sites->index, UINT64_MAX, &(tp_tolerance){0});
    return sites || !self->lists_elements;
}

void tpi_list_blank_outputs(void)
{
    tpi_observation *const seen = tpi_context.seen;
    for (const tpi_item *item = seen->items; item < seen->items + seen->item_count; item++)
        /* The list has no place for a tp_known_at. */
        if (tpi_is_blank(tpi_context.current, item) &&
            (tpi_context.counts.known_places ||
             !list_elements(&tpi_context.buffers[item->buffer], item)))
            seen->ending = TPI_TOO_LARGE;
}
