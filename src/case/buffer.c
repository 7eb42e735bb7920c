/* Declares a guarded buffer: places it, and fills or poisons it. */
#include "base/element.h"
#include "base/paint.h"
#include "case/context.h"
#include "case/input.h"
#include "case/slot.h"

enum {
    SHORT_ROW = 1024,
    BAND_SIZE = 8192,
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
    /* Short rows are made many at a time. */
    static _Alignas(TPI_CACHE_LINE) unsigned char band[BAND_SIZE];
    const size_t band_rows = layout->row ? sizeof band / layout->row : layout->rows;
    memset(region + layout->first, paint, layout->last - layout->first);
    for (size_t first = 0; first < layout->rows; first += band_rows) {
        const size_t rows = layout->rows - first < band_rows ? layout->rows - first : band_rows;
        tpi_fill_input(tpi_context.current, item, first * item->width, rows * item->width, band);
        for (size_t row = 0; row < rows; row++)
            tpi_copy(region + tpi_row_offset(layout, first + row), band + row * layout->row,
                     layout->row);
    }
}

/* Whether the slot still holds this input, from the reference's run of the same case. */
static bool holds_input(const tpi_buffer *self, const tpi_item *item, const tpi_layout *layout)
{
    const tpi_layout *const held = &self->layout;
    return tpi_context.follows_reference && self->serial + 1 == tpi_context.serial &&
           self->site == item->site && self->operand == item->operand && held->row == layout->row &&
           held->rows == layout->rows && held->pitch == layout->pitch &&
           held->before == layout->before && held->after == layout->after &&
           held->align == layout->align && held->backwards == layout->backwards &&
           self->domain.low == item->domain.low && self->domain.high == item->domain.high &&
           self->domain.non_finite == item->domain.non_finite;
}

static void settle(tpi_buffer *self, const tpi_item *item, const tpi_layout *layout, size_t home)
{
    self->site = NULL;
    self->region =
        tpi_region_for(self, item->site, home, tpi_room_for(layout, tpi_context.current));
    self->layout = *layout;
    tpi_place_layout(&self->layout, tpi_context.current, item->buffer, self->region->size);
    tpi_lock_region(self->region, false);
    self->site = item->site;
    self->writable = home != TPI_SHARED;
    self->taken = false;
    self->sealed = false;
}

/* Gives the bytes round an input their second value. Unless they are declared as padding, that
 * shows only a read that both sides make, so it is done in one case of four. */
static void repaint(const tpi_buffer *self)
{
    const tpi_layout *const layout = &self->layout;
    const bool sampled = (tpi_context.current->seed >> 4 & 3) == 0;
    if (layout->before || layout->after || (layout->pitch > layout->row && sampled)) {
        tpi_lock_region(self->region, false);
        tpi_paint_around(layout, self->region->start, padding_for(tpi_context.role));
        tpi_lock_region(self->region, true);
    }
}

static void make_read_only_input(tpi_buffer *self, const tpi_item *item, const tpi_layout *layout)
{
    if (!holds_input(self, item, layout)) {
        settle(self, item, layout, TPI_SHARED);
        fill_rows(self, item, padding_for(TPI_REFERENCE));
        tpi_lock_region(self->region, true);
        self->domain = item->domain;
        self->operand = item->operand;
        self->pointer = self->region->view + tpi_row_offset(&self->layout, 0);
    }
    if (tpi_context.role == TPI_TESTED)
        repaint(self);
}

static void poison(tpi_buffer *self, tpi_item *item)
{
    self->paint = item->poison = poison_for(item->type);
    item->poisoned = true;
    tpi_paint(self->region->start + self->layout.first, self->layout.last - self->layout.first,
              self->paint);
    self->pointer = self->region->start + tpi_row_offset(&self->layout, 0);
}

static void make_writable(tpi_buffer *self, tpi_item *item, const tpi_layout *layout)
{
    const tp_site_kind_ kind = item->site->kind;
    settle(self, item, layout, kind == TPI_SITE_DERIVED ? TPI_SHARED : tpi_context.role);
    unsigned char *const region = self->region->start;
    self->writable = true;
    self->pointer = region + tpi_row_offset(&self->layout, 0);
    if (kind == TPI_SITE_OUT) {
        poison(self, item);
    } else if (kind == TPI_SITE_DERIVED) {
        self->paint = padding_for(tpi_context.role);
        tpi_paint_around(&self->layout, region, self->paint);
        memset(self->pointer, 0, layout->span);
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
    item->poisoned = item->aliased = item->compared = false;
    item->is_plane = is_plane;
    item->may_be_backwards = options && options->negative_stride;
    if (tpi_is_input(item))
        tpi_make_input(item, options);
    if (site->kind == TPI_SITE_OUT || site->kind == TPI_SITE_INOUT)
        tpi_set_tolerance(site, options, site->type, &item->tolerance);
    return item;
}

/* The usual declaration on the tested side repeats the reference's, and takes over its work. */
static void *repeat_buffer(const tp_site_ *site, size_t width, size_t height, ptrdiff_t *stride)
{
    tpi_observation *const seen = tpi_context.seen;
    const tpi_observation *const reference = &tpi_context.storage[TPI_REFERENCE].observation;
    if (seen->item_count >= reference->item_count ||
        seen->item_count == tpi_context.storage[TPI_TESTED].item_capacity)
        return NULL;
    const tpi_item *const earlier = &reference->items[seen->item_count];
    if (earlier->site != site || earlier->width != width || earlier->height != height ||
        earlier->buffer != tpi_context.counts.buffers)
        return NULL;
    tpi_buffer *const self = &tpi_slots[earlier->buffer];
    tpi_region *const own = &self->small[TPI_TESTED];
    const bool is_input = site->kind == TPI_SITE_IN && !self->writable &&
                          earlier->operand == tpi_context.counts.operands;
    const bool is_output =
        site->kind == TPI_SITE_OUT && self->region == &self->small[TPI_REFERENCE] && own->size;
    if (self->site != site || !(is_input || is_output))
        return NULL;

    tpi_item *const item = &seen->items[seen->item_count++];
    *item = *earlier;
    seen->bytes += sizeof *item + self->layout.span * (is_output ? 2 : 1);
    self->serial = tpi_context.serial;
    tpi_context.counts.buffers++;
    if (is_input) {
        tpi_context.counts.operands++;
        repaint(self);
    } else {
        self->region = own;
        poison(self, item);
        item->data = self->pointer;
    }
    if (stride)
        *stride = item->stride;
    return self->pointer;
}

__attribute__((noinline)) static void *make_buffer(const tp_site_ *site, const tp_options_ *options,
                                                   size_t width, size_t height, ptrdiff_t *stride)
{
    tpi_item *const item = add_buffer(site, options, width, height, stride);
    tpi_layout layout;
    const char *const error = tpi_size_layout(&layout, tpi_context.current, item, options);
    if (error && tpi_context.current->optional)
        tpi_exceed_limit(site);
    if (error)
        tpi_refuse(site, "%s", error);
    const bool is_output = site->kind == TPI_SITE_OUT || site->kind == TPI_SITE_INOUT;
    const bool in_place = tpi_context.current->in_place >> item->buffer % TPI_CASE_LAYOUTS & 1;
    tpi_charge(site,
               (layout.before + layout.span + layout.after) * (is_output || in_place ? 2 : 1));

    tpi_buffer *const self = &tpi_slots[item->buffer];
    tpi_slots_used += item->buffer == tpi_slots_used;
    unsigned char *pointer =
        options && options->may_alias ? tpi_try_alias(item, &layout, options->may_alias) : NULL;
    if (pointer)
        self->site = NULL;
    else if (site->kind == TPI_SITE_IN && !in_place)
        make_read_only_input(self, item, &layout);
    else
        make_writable(self, item, &layout);
    self->serial = tpi_context.serial;
    tpi_context.counts.buffers++;

    pointer = pointer ? pointer : self->pointer;
    item->data = is_output ? pointer : NULL;
    item->compared = is_output && (!options || options->compare);
    item->misalignment = (uint8_t)((uintptr_t)pointer % TPI_CACHE_LINE);
    item->stride = 0;
    if (stride) {
        item->stride =
            (ptrdiff_t)(layout.pitch >> __builtin_ctzl(site->size)) * (layout.backwards ? -1 : 1);
        *stride = item->stride;
    }
    return pointer;
}

void *tp_declare_buffer_(const tp_site_ *site, const tp_options_ *options, size_t width,
                         size_t height, ptrdiff_t *stride)
{
    TPI_HARNESS_WORK;
    tpi_declaring(site);
    void *const repeated = tpi_context.follows_reference && !options
                               ? repeat_buffer(site, width, height, stride)
                               : NULL;
    return repeated ? repeated : make_buffer(site, options, width, height, stride);
}
