/* Declares a guarded buffer: places it, and fills or poisons it. */
#include "base/element.h"
#include "base/paint.h"
#include "case/context.h"
#include "case/input.h"
#include "case/surround.h"
#include "case/vast.h"

enum {
    SHORT_ROW = 1024,
};

/* The byte in and round an output. One side's floats are NaN, which shows if they are read. The
 * other bytes are ordinary floats, and far from each other as integers. */
static unsigned char poison_for(tp_type type)
{
    const tpi_case *const self = tpi_context.current;
    const unsigned char ordinary = (unsigned char)(0x41 + (self->seed >> 8) % 0x1e);
    /* An element of an output that overlaps an input may be only part poison, and could then not be
     * told from one that was written. So there both sides get the same. */
    const bool second =
        (tpi_context.role == TPI_TESTED || self->overlap) && !(self->gentle & TPI_SAME_POISON);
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
    if (layout->row > SHORT_ROW || layout->is_sparse) {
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
    if (self->layout.is_sparse)
        tpi_open_rows(self, item, true);
    self->site = item->site;
    return is_filled;
}

/* Whether the tested side gets other bytes round an input than the reference does. Unless they are
 * declared as padding, that shows only a read that both sides make, so one case of four has it. */
static bool has_second_padding(const tpi_layout *layout)
{
    const bool sampled = (tpi_context.current->seed >> 4 & 3) == 0;
    return layout->before || layout->after || (layout->pitch > layout->row && sampled);
}

/* With `repaints`, the tested side paints round an input that it has from the reference. */
static void fill_read_only(tpi_buffer *self, const tpi_item *item, unsigned char paint,
                           bool repaints)
{
    if (!place(self, item, true))
        fill_rows(self, item, paint);
    else if (repaints)
        tpi_paint_around(&self->layout, self->region->start, paint);
    if (tpi_context.current->surroundings)
        tpi_surround(self, item);
    if (self->layout.is_sparse)
        tpi_open_rows(self, item, false);
    else
        tpi_lock_region(self->region, true);
}

static void make_read_only_input(tpi_buffer *self, const tpi_item *item)
{
    const bool differs = tpi_context.role == TPI_TESTED && has_second_padding(&self->layout);
    const unsigned char paint = padding_for(differs ? TPI_TESTED : TPI_REFERENCE);
    self->writable = false;
    if (tpi_is_repeated(tpi_context.current, item)) {
        tpi_make_repeated_input(self, item, paint);
        self->site = item->site;
    } else {
        fill_read_only(self, item, paint, differs);
    }
    self->pointer = self->region->view + tpi_row_offset(&self->layout, 0);
}

static void poison(tpi_buffer *self, tpi_item *item)
{
    self->paint = item->poison = poison_for(item->type);
    item->poisoned = true;
    const tpi_layout *const layout = &self->layout;
    unsigned char *const region = self->region->start;
    if (!layout->is_sparse) {
        tpi_paint(region + layout->first, layout->last - layout->first, self->paint);
        return;
    }
    tpi_paint_around(layout, region, self->paint);
    for (size_t row = 0; row < layout->rows; row++)
        tpi_paint(region + tpi_row_offset(layout, row), layout->row, self->paint);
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
    /* A count that is too large stays so. */
    item->width = width > SIZE_MAX / 2 ? SIZE_MAX : width * tpi_parts_of(site);
    item->unbounded = 0;
    item->height = height;
    item->data = NULL;
    item->type = site->type;
    item->buffer = (uint16_t)tpi_context.counts.buffers;
    item->may_alias = item->may_overlap = -1;
    item->overlap = 0;
    item->max_stride = options && options->max_stride != SIZE_MAX ? options->max_stride : 0;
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
    static const tpi_pitch_need no_need;
    const char *const error = tpi_size_layout(&self->layout, tpi_context.current, item, options,
                                              tpi_context.restarts ? &self->need : &no_need);
    if (error && tpi_context.current->optional)
        tpi_exceed_limit(item->site);
    if (error)
        tpi_refuse(item->site, "%s", error);
    self->stride_owner = item->buffer;
    if (options && options->stride_of)
        tpi_tie_stride(self, item, options->stride_of);
    /* Rows that are longer than the greatest stride make no legal call. */
    if (item->is_plane && self->layout.pitch > self->layout.greatest_pitch) {
        tpi_context.seen->item_count--;
        tpi_leave_body(TPI_DROPPED);
    }
}

/* In the bytes by which a plan is budgeted. */
static size_t cost_of(const tpi_item *item, const tpi_layout *layout, bool is_writable)
{
    if (tpi_is_blank(tpi_context.current, item))
        return TPI_LEAST_PAGE;
    if (!is_writable && tpi_is_repeated(tpi_context.current, item))
        return tpi_repeated_cost(layout);
    const size_t bytes =
        layout->is_sparse ? tpi_sparse_cost(layout) : layout->before + layout->span + layout->after;
    return is_writable ? 2 * bytes : bytes;
}

static void *make_buffer(tpi_item *item, const tp_options_ *options, ptrdiff_t *stride)
{
    const tp_site_ *const site = item->site;
    tpi_buffer *const self = &tpi_context.buffers[item->buffer];
    tpi_layout *const layout = &self->layout;
    size_buffer(self, item, options);
    const bool is_output = site->kind == TPI_SITE_OUT || site->kind == TPI_SITE_INOUT;
    const bool in_place = tpi_context.current->in_place >> item->buffer % TPI_CASE_LAYOUTS & 1;
    tpi_charge(site, cost_of(item, layout, is_output || in_place));

    self->site = self->exposed_site = NULL;
    self->declared_as = site->kind;
    self->taken = self->sealed = self->lists_elements = false;
    const bool is_blank = tpi_is_blank(tpi_context.current, item);
    self->pointer = options && is_output && !is_blank ? tpi_try_alias(item, layout, options) : NULL;
    if (is_blank)
        tpi_make_blank_output(self, item, options, poison_for(item->type));
    else if (site->kind == TPI_SITE_IN && !in_place)
        make_read_only_input(self, item);
    else if (!self->pointer)
        make_writable(self, item);
    tpi_context.counts.buffers++;

    item->data = is_output && !is_blank ? self->pointer : NULL;
    item->compared = is_output && !is_blank && (!options || options->compare);
    if (item->compared)
        tpi_offer_values(&item->tolerance, tpi_elements(item));
    item->page_offset = (uint16_t)((uintptr_t)self->pointer % TPI_LEAST_PAGE);
    item->stride = 0;
    if (stride)
        *stride = item->stride =
            (ptrdiff_t)(layout->pitch >> __builtin_ctzl(site->size)) * (layout->backwards ? -1 : 1);
    item->data_stride = item->stride * (ptrdiff_t)tpi_parts_of(site);
    return self->pointer;
}

void *tp_declare_buffer_(const tp_site_ *site, const tp_options_ *options, size_t width,
                         size_t height, ptrdiff_t *stride, const char *scope)
{
    TPI_HARNESS_WORK;
    tpi_item *const item = add_buffer(site, options, width, height, stride);
    void *const pointer = make_buffer(item, options, stride);
    if (scope && item->tolerance.abs_each)
        tpi_take_bounds(item, scope);
    return pointer;
}

const void *tp_declare_string_(const tp_site_ *site, const tp_options_ *options, size_t length)
{
    TPI_HARNESS_WORK;
    /* A length of -1 stays too large. */
    tpi_item *const item = add_buffer(site, options, length + (length < SIZE_MAX), 1, false);
    if (item->domain.low == 0 && item->domain.high == 0)
        tpi_refuse(site, "its bounds allow only 0, which ends a string");
    item->is_string = true;
    return make_buffer(item, options, NULL);
}
