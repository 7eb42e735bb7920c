/* The geometry of a buffer. */
#include "case/layout.h"

#include "base/arithmetic.h"
#include "base/paint.h"
#include "case/run.h"

/* A tall plane gets a smaller multiple than the gap asks for, since all of its gaps are painted. */
static size_t multiple_for(const tpi_layout *layout, unsigned gap)
{
    const size_t most_added = 1 << 20;
    size_t multiple = (size_t)1 << (gap - TPI_GAP_ROUND);
    while (multiple > TPI_CACHE_LINE && layout->rows > most_added / multiple)
        multiple /= 2;
    return multiple;
}

/* It is more than the greatest allowed only if the rows themselves are. */
static void set_pitch(tpi_layout *layout, size_t element, unsigned gap, const tpi_pitch_need *need)
{
    const size_t step = layout->pitch_step = tpi_max(tpi_max(layout->align, element), need->step);
    const size_t tight = layout->least_pitch =
        tpi_max(tpi_max(layout->before + layout->row + layout->after, element), need->least);
    if (need->greatest)
        layout->greatest_pitch = tpi_min(layout->greatest_pitch, need->greatest);
    const bool is_far = gap >= TPI_GAP_FAR && layout->greatest_pitch != SIZE_MAX;
    size_t wanted = tight;
    if (gap < TPI_GAP_ROUND)
        wanted += gap * element;
    else if (gap < TPI_GAP_FAR)
        wanted = tpi_round_up(tight, multiple_for(layout, gap));
    else if (is_far)
        wanted += (size_t)1 << (gap - TPI_GAP_FAR + TPI_FIRST_FAR_POWER);
    layout->pitch = tpi_max(tpi_min(tpi_round_up(wanted, step), layout->greatest_pitch & -step),
                            tpi_round_up(tight, step));
    layout->is_sparse = is_far && tpi_leaves_pages(layout->pitch, tight);
}

/* Far past the memory limit, yet small enough that the sums of a few sizes cannot overflow. */
static const size_t absurd = (size_t)1 << 60;

const char *tpi_set_span(tpi_layout *layout)
{
    if (__builtin_mul_overflow(layout->rows, layout->pitch, &layout->span) || layout->span > absurd)
        return "its size overflows";
    layout->span -= layout->rows ? layout->pitch - layout->row : 0;
    return NULL;
}

const char *tpi_size_layout(tpi_layout *layout, const tpi_case *self, const tpi_item *item,
                            const tp_options_ *options, const tpi_pitch_need *need)
{
    const tp_site_ *const site = item->site;
    const size_t number = item->buffer % TPI_CASE_LAYOUTS;
    layout->align = site->alignment;
    layout->before = 0;
    layout->after = 0;
    layout->greatest_pitch = SIZE_MAX;
    layout->backwards = layout->is_sparse = layout->is_tied = false;
    layout->has_read_only_padding = options && options->padding_read_only;
    if (options) {
        if (__builtin_popcountl(options->align) != 1 || options->align > TPI_GREATEST_ALIGNMENT)
            return ".align must be a power of two, up to 65536";
        if (options->padding > TPI_MEMORY_LIMIT || options->padding_before > TPI_MEMORY_LIMIT)
            return "its padding is negative or past the memory limit";
        if (options->max_stride < site->size)
            return ".max_stride is less than one element";
        layout->greatest_pitch = options->max_stride;
        layout->align = tpi_max(options->align, site->alignment);
        layout->before = options->padding_before;
        layout->after = options->padding;
        layout->backwards =
            options->negative_stride && (self->backwards >> number & 1) && item->height > 0;
    }

    layout->rows = item->height;
    if (__builtin_mul_overflow(item->width, tpi_element_size(item), &layout->row) ||
        layout->row > absurd || layout->rows > absurd)
        return "its count is negative or overflows";
    layout->pitch = layout->span = layout->row;
    if (!item->is_plane)
        return NULL;
    set_pitch(layout, site->size, self->gaps[number], need);
    return tpi_set_span(layout);
}

void tpi_set_margins(tpi_layout *layout, size_t region_size)
{
    const size_t start = layout->low - layout->before;
    const size_t end = layout->low + layout->span + layout->after;
    layout->first = start > TPI_MARGIN ? start - TPI_MARGIN : 0;
    layout->last = end + TPI_MARGIN < region_size ? end + TPI_MARGIN : region_size;
}

void tpi_place_layout(tpi_layout *layout, const tpi_case *self, size_t buffer, size_t region_size)
{
    const size_t number = buffer % TPI_CASE_LAYOUTS;
    const unsigned place = self->places[number];
    /* An input that is in place leaves room for an output that starts before it, or ends later. */
    const int64_t overlap = self->in_place >> number & 1 ? self->overlap : 0;
    const size_t before = layout->before + (overlap < 0 ? (size_t)-overlap : 0);
    const size_t after = layout->after + (overlap > 0 ? (size_t)overlap : 0);
    if (place == TPI_PLACE_START) {
        layout->low = tpi_round_up(before + self->slack, layout->align);
    } else if (place == TPI_PLACE_END) {
        layout->low = (region_size - self->slack - after - layout->span) & -layout->align;
    } else if (place == TPI_PLACE_ACROSS) {
        const size_t lead = self->leads[number] * layout->align;
        layout->low =
            tpi_round_up(before + TPI_MARGIN + lead, tpi_max(layout->align, TPI_LEAST_PAGE)) - lead;
    } else {
        layout->low = tpi_round_up(before + TPI_MARGIN, tpi_max(layout->align, TPI_CACHE_LINE));
        if (place != TPI_PLACE_ALIGNED)
            layout->low += (place - TPI_PLACE_OFFSET + 1) * layout->align;
    }
    tpi_set_margins(layout, region_size);
}

void tpi_paint_around(const tpi_layout *layout, unsigned char *region, unsigned char byte)
{
    const size_t end = layout->low + layout->span;
    tpi_paint(region + layout->first, layout->low - layout->first, byte);
    tpi_paint(region + end, layout->last - end, byte);
    for (size_t row = 1; layout->pitch > layout->row && row < layout->rows; row++) {
        unsigned char *const next = region + layout->low + row * layout->pitch;
        unsigned char *const gap = next - layout->pitch + layout->row;
        if (layout->is_sparse) {
            tpi_paint(gap, layout->after + TPI_MARGIN, byte);
            tpi_paint(next - layout->before - TPI_MARGIN, layout->before + TPI_MARGIN, byte);
        } else {
            tpi_paint(gap, layout->pitch - layout->row, byte);
        }
    }
}

/* How far the changed bytes reach into a stretch, from its start or from its end. */
static int64_t reach(const unsigned char *from, size_t size, unsigned char byte, bool from_end)
{
    size_t intact = 0;
    while (from[from_end ? intact : size - 1 - intact] == byte)
        intact++;
    return (int64_t)(size - intact);
}

bool tpi_find_stray_write(const tpi_layout *layout, const unsigned char *region, unsigned char byte,
                          tpi_fault *fault)
{
    fault->stray.row = 0;
    fault->stray.access = TPI_WROTE;
    fault->stray.at_guard = false;
    const size_t before = layout->has_read_only_padding ? 0 : layout->before;
    const size_t after = layout->has_read_only_padding ? 0 : layout->after;
    const size_t start = layout->low - before;
    const size_t end = layout->low + layout->span + after;
    if (!tpi_is_painted(region + end, layout->last - end, byte)) {
        fault->kind = TPI_PAST_END;
        fault->stray.bytes = reach(region + end, layout->last - end, byte, false);
        return true;
    }
    if (!tpi_is_painted(region + layout->first, start - layout->first, byte)) {
        fault->kind = TPI_BEFORE_START;
        fault->stray.bytes = reach(region + layout->first, start - layout->first, byte, true);
        return true;
    }
    const size_t used = before + layout->row + after;
    const size_t checked =
        layout->is_sparse ? layout->after - after + TPI_MARGIN : layout->pitch - used;
    for (size_t row = 0; layout->pitch > used && row + 1 < layout->rows; row++) {
        const unsigned char *const gap = region + start + row * layout->pitch + used;
        if (!tpi_is_painted(gap, checked, byte)) {
            fault->kind = TPI_BETWEEN_ROWS;
            fault->stray.bytes = reach(gap, checked, byte, false);
            fault->stray.row = layout->backwards ? layout->rows - 1 - row : row;
            return true;
        }
    }
    return false;
}
