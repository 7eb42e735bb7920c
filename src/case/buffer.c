/* Declares a guarded buffer: places it, and fills or poisons it. */
#include "base/element.h"
#include "base/paint.h"
#include "case/context.h"
#include "case/input.h"

enum {
    SHORT_ROW = 1024,
};

/* The byte in and round an output. One side's floats are NaN, which shows if they are read. The
 * other bytes are ordinary floats, and far from each other as integers. */
static unsigned char poison_for(tp_type type)
{
    const tpi_case *const self = tpi_context.current;
    const unsigned char ordinary = (unsigned char)(0x41 + (self->seed >> 8) % 0x1e);
    const bool second = tpi_context.role == TPI_TESTED && !(self->gentle & TPI_SAME_POISON);
    if (second == (self->seed & 1))
        return ordinary;
    return type != TP_TYPE_COUNT && tpi_is_float(type) ? 0xff : (unsigned char)~ordinary;
}

/* The byte round an input: as floats NaN, 0, huge or ordinary, and as integers of either sign. */
static unsigned char padding_for(tpi_role role)
{
    static const unsigned char pairs[][TPI_ROLE_COUNT] = {
        {0x00, 0xff}, {0xff, 0x41}, {0x41, 0x00}, {0x80, 0x7f},
        {0x7f, 0x80}, {0x0a, 0xc5}, {0x20, 0xfe}, {0xfe, 0x01},
    };
    const tpi_case *const self = tpi_context.current;
    return pairs[self->seed >> 1 & 7][self->gentle & TPI_SAME_PADDING ? TPI_REFERENCE : role];
}

/* Fills the rows, and paints all round them. */
static void fill_rows(const tpi_buffer *self, const tpi_item *item, unsigned char paint)
{
    const tpi_layout *const layout = &self->layout;
    unsigned char *const region = self->region->start;
    if ((layout->pitch == layout->row && !layout->backwards) || layout->rows == 1) {
        tpi_paint_around(layout, region, paint);
        tpi_fill_input(tpi_context.current, item, 0, tpi_elements(item), region + layout->low);
        return;
    }
    if (layout->row > SHORT_ROW) {
        tpi_paint_around(layout, region, paint);
        for (size_t row = 0; row < layout->rows; row++)
            tpi_fill_input(tpi_context.current, item, row * item->width, item->width,
                           region + tpi_row_offset(layout, row));
        return;
    }
    /* Short rows are made many at a time, and not on the stack, where a kernel could find them. */
    unsigned char *const band = tpi_context.storage.band;
    const size_t band_rows = layout->row ? TPI_BAND_SIZE / layout->row : layout->rows;
    memset(region + layout->first, paint, layout->last - layout->first);
    for (size_t first = 0; first < layout->rows; first += band_rows) {
        const size_t rows = layout->rows - first < band_rows ? layout->rows - first : band_rows;
        tpi_fill_input(tpi_context.current, item, first * item->width, rows * item->width, band);
        for (size_t row = 0; row < rows; row++)
            tpi_copy(region + tpi_row_offset(layout, first + row), band + row * layout->row,
                     layout->row);
    }
}

/* Finds the buffer its memory and its place there. True if that already holds the input. */
static bool place(tpi_buffer *self, const tpi_item *item, bool is_input)
{
    const tpi_case *const current = tpi_context.current;
    const bool is_filled =
        tpi_find_memory(self, item, tpi_room_for(&self->layout, current), is_input);
    tpi_place_layout(&self->layout, current, item->buffer, self->region->size);
    self->site = item->site;
    self->taken = false;
    self->sealed = false;
    return is_filled;
}

/* Whether the tested side gets other bytes round an input than the reference does. Unless they are
 * declared as padding, that shows only a read that both sides make, so one case of four has it. */
static bool has_second_padding(const tpi_layout *layout)
{
    const bool sampled = (tpi_context.current->seed >> 4 & 3) == 0;
    return layout->before || layout->after || (layout->pitch > layout->row && sampled);
}

static void make_read_only_input(tpi_buffer *self, const tpi_item *item)
{
    const bool differs = tpi_context.role == TPI_TESTED && has_second_padding(&self->layout);
    const unsigned char paint = padding_for(differs ? TPI_TESTED : TPI_REFERENCE);
    if (!place(self, item, true))
        fill_rows(self, item, paint);
    else if (differs)
        tpi_paint_around(&self->layout, self->region->start, paint);
    tpi_lock_region(self->region, true);
    self->writable = false;
    self->pointer = self->region->view + tpi_row_offset(&self->layout, 0);
}

static void poison(tpi_buffer *self, tpi_item *item)
{
    self->paint = item->poison = poison_for(item->type);
    item->poisoned = true;
    tpi_paint(self->region->start + self->layout.first, self->layout.last - self->layout.first,
              self->paint);
    self->pointer = self->region->start + tpi_row_offset(&self->layout, 0);
}

static void make_writable(tpi_buffer *self, tpi_item *item)
{
    const tp_site_kind_ kind = item->site->kind;
    place(self, item, kind == TPI_SITE_DERIVED);
    unsigned char *const region = self->region->start;
    self->writable = true;
    self->pointer = region + tpi_row_offset(&self->layout, 0);
    if (kind == TPI_SITE_OUT) {
        poison(self, item);
    } else if (kind == TPI_SITE_DERIVED) {
        self->paint = padding_for(tpi_context.role);
        tpi_paint_around(&self->layout, region, self->paint);
        memset(self->pointer, 0, self->layout.span);
    } else {
        self->paint = poison_for(item->type);
        fill_rows(self, item, self->paint);
    }
}

static tpi_item *add_buffer(const tp_site_ *site, const tp_options_ *options, size_t width,
                            size_t height, bool is_plane)
{
    tpi_item *const item = tpi_add_item(site);
    if (tpi_context.counts.buffers == TPI_MOST_BUFFERS)
        tpi_refuse(site, "a case may declare %d buffers", TPI_MOST_BUFFERS);
    item->width = width;
    item->height = height;
    item->data = NULL;
    item->type = site->type;
    item->buffer = (uint16_t)tpi_context.counts.buffers;
    item->may_alias = -1;
    item->poisoned = item->aliased = item->compared = item->in_arena = false;
    item->is_plane = is_plane;
    item->may_be_backwards = options && options->negative_stride;
    if (tpi_is_input(item))
        tpi_make_input(item, options);
    if (site->kind == TPI_SITE_OUT || site->kind == TPI_SITE_INOUT)
        item->inherits = tpi_set_tolerance(site, options, &item->tolerance);
    return item;
}

static void size_buffer(tpi_buffer *self, const tpi_item *item, const tp_options_ *options)
{
    const char *const error = tpi_size_layout(&self->layout, tpi_context.current, item, options);
    if (error && tpi_context.current->optional)
        tpi_exceed_limit(item->site);
    if (error)
        tpi_refuse(item->site, "%s", error);
}

void *tp_declare_buffer_(const tp_site_ *site, const tp_options_ *options, size_t width,
                         size_t height, ptrdiff_t *stride)
{
    TPI_HARNESS_WORK;
    tpi_item *const item = add_buffer(site, options, width, height, stride);
    tpi_buffer *const self = &tpi_context.buffers[item->buffer];
    tpi_layout *const layout = &self->layout;
    size_buffer(self, item, options);
    const bool is_output = site->kind == TPI_SITE_OUT || site->kind == TPI_SITE_INOUT;
    const bool in_place = tpi_context.current->in_place >> item->buffer % TPI_CASE_LAYOUTS & 1;
    tpi_charge(site,
               (layout->before + layout->span + layout->after) * (is_output || in_place ? 2 : 1));

    self->site = NULL;
    self->pointer =
        options && options->may_alias ? tpi_try_alias(item, layout, options->may_alias) : NULL;
    if (site->kind == TPI_SITE_IN && !in_place)
        make_read_only_input(self, item);
    else if (!self->pointer)
        make_writable(self, item);
    tpi_context.counts.buffers++;

    item->data = is_output ? self->pointer : NULL;
    item->compared = is_output && (!options || options->compare);
    if (item->compared)
        tpi_offer_values(&item->tolerance, width * height);
    item->misalignment = (uint8_t)((uintptr_t)self->pointer % TPI_CACHE_LINE);
    item->stride = 0;
    if (stride)
        *stride = item->stride =
            (ptrdiff_t)(layout->pitch >> __builtin_ctzl(site->size)) * (layout->backwards ? -1 : 1);
    item->data_stride = item->stride;
    return self->pointer;
}
