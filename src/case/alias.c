/* Lays an output over an input, for .may_alias and .may_overlap. */
#include "base/arithmetic.h"
#include "case/context.h"

/* Whether the case has made an input writable, and the output's rows can lie as the input's do. */
static bool can_share(const tpi_buffer *input, const tpi_layout *layout, bool is_plane)
{
    const tpi_layout *const held = &input->layout;
    if (!input->writable || input->taken || held->is_sparse ||
        (uintptr_t)input->pointer % layout->align)
        return false;
    if (!is_plane)
        return held->rows == 1;
    return layout->least_pitch <= held->pitch && held->pitch <= layout->greatest_pitch &&
           held->pitch % layout->pitch_step == 0 &&
           (layout->backwards == held->backwards || (layout->backwards && !layout->is_tied));
}

/* Paints the bytes that an input's entry has come to guard since it had the layout `old`. */
static void paint_the_rest(tpi_buffer *input, const tpi_layout *old)
{
    tpi_layout *const held = &input->layout;
    tpi_set_margins(held, input->region->size);
    memset(input->region->start + held->first, input->paint, old->first - held->first);
    memset(input->region->start + old->last, input->paint, held->last - old->last);
}

static void take_rows(tpi_layout *layout, const tpi_layout *held, bool is_plane)
{
    if (is_plane)
        layout->pitch = held->pitch;
    layout->backwards = held->backwards;
    layout->is_sparse = false;
    layout->span = layout->rows ? (layout->rows - 1) * layout->pitch + layout->row : 0;
}

/* Starts an output where an input starts, if it fits there. */
static bool share(tpi_buffer *input, const tpi_item *item, tpi_layout *layout)
{
    const bool is_plane = item->is_plane;
    tpi_layout *const held = &input->layout;
    if (layout->before > held->low ||
        held->low + layout->span + layout->after > input->region->size ||
        (is_plane && layout->rows != held->rows))
        return false;

    /* The input's entry now guards the union of the two. */
    const tpi_layout old = *held;
    held->before = layout->before > held->before ? layout->before : held->before;
    held->after = layout->after > held->after ? layout->after : held->after;
    held->has_read_only_padding = layout->has_read_only_padding;
    if (layout->row > held->row) {
        held->span += held->rows ? layout->row - held->row : 0;
        held->row = layout->row;
    }
    if (held->low + held->span + held->after > input->region->size) {
        *held = old;
        return false;
    }
    paint_the_rest(input, &old);
    take_rows(layout, held, is_plane);
    /* An element that was part input and part poison would differ between the sides unwritten. */
    const size_t whole = tpi_min(tpi_round_up(old.row, item->site->size), held->row);
    for (size_t row = 0; whole > old.row && row < held->rows; row++)
        memset(input->region->start + tpi_row_offset(held, row) + old.row, 0, whole - old.row);
    return true;
}

/* The case's overlap, in whole steps and short of where the two would lie apart; or 0. */
static int64_t shift_for(const tpi_layout *held, const tpi_layout *layout, size_t step)
{
    const int64_t wanted = tpi_context.current->overlap;
    const size_t span = wanted < 0 ? layout->span : held->span;
    if (span <= step || !held->span || !layout->span)
        return 0;
    const size_t steps = (tpi_max((size_t)llabs(wanted) / step, 1) - 1) % ((span - 1) / step) + 1;
    return (int64_t)(steps * step) * (wanted < 0 ? -1 : 1);
}

/* Starts an output before or after the start of an input, if it fits there. Returns its first row.
 */
static unsigned char *overlap(tpi_buffer *input, tpi_item *item, tpi_layout *output)
{
    tpi_layout *const held = &input->layout;
    tpi_layout layout = *output;
    take_rows(&layout, held, item->is_plane);
    const int64_t shift = shift_for(held, &layout, tpi_max(layout.align, item->site->size));
    layout.low = held->low + (size_t)shift;
    const size_t start = layout.low - layout.before;
    const size_t end = layout.low + layout.span + layout.after;
    if (!shift || (int64_t)start < 0 || end > input->region->size)
        return NULL;

    /* The input's entry now guards the union of the two, as one row. */
    const tpi_layout old = *held;
    const size_t old_end = old.low + old.span;
    held->low = tpi_min(old.low - old.before, start);
    held->row = held->pitch = held->span = tpi_max(old_end + old.after, end) - held->low;
    held->rows = 1;
    held->before = held->after = 0;
    paint_the_rest(input, &old);
    if (input->site->kind == TPI_SITE_IN) {
        input->exposed_site = input->site;
        input->exposed[0] = (struct tpi_exposed){old.low, start};
        input->exposed[1] = (struct tpi_exposed){end, old_end};
        input->digest = tpi_digest_exposed(input);
    }
    *output = layout;
    unsigned char *const pointer = input->region->start + tpi_row_offset(&layout, 0);
    item->overlap = (int32_t)(pointer - input->pointer);
    return pointer;
}

/* The number of the buffer that an option names, or -1 if it is not set. */
static int16_t number_of(const tpi_item *item, const void *pointer, const char *option)
{
    const tpi_buffer *const input = pointer ? tpi_buffer_at(pointer) : NULL;
    if (pointer &&
        (!input || input->declared_as == TPI_SITE_OUT || input->declared_as == TPI_SITE_DERIVED))
        tpi_refuse(item->site, "%s must be an input that is declared earlier", option);
    return (int16_t)(input ? input - tpi_context.buffers : -1);
}

/* The input with this number, if the case wants the output on it and that can be. */
static tpi_buffer *wanted_input(int number, const tpi_item *item, const tpi_layout *layout)
{
    if (number < 0 || !(tpi_context.current->in_place >> (unsigned)number % TPI_CASE_LAYOUTS & 1))
        return NULL;
    tpi_buffer *const input = &tpi_context.buffers[number];
    return can_share(input, layout, item->is_plane) ? input : NULL;
}

static unsigned char *lay_over(tpi_buffer *input, tpi_item *item, tpi_layout *layout,
                               bool may_shift)
{
    if (!input)
        return NULL;
    const size_t input_row = input->layout.row;
    unsigned char *pointer = may_shift ? overlap(input, item, layout) : NULL;
    /* Outside the input, the output starts from the input's paint. */
    const bool is_painted = pointer || layout->row > input_row;
    if (!pointer && share(input, item, layout))
        pointer = input->pointer;
    if (!pointer)
        return NULL;
    item->aliased = input->taken = true;
    item->may_alias = (int16_t)(input - tpi_context.buffers);
    item->poisoned = is_painted;
    item->poison = input->paint;
    input->site = item->site;
    return pointer;
}

unsigned char *tpi_try_alias(tpi_item *item, tpi_layout *layout, const tp_options_ *options)
{
    item->may_alias = number_of(item, options->may_alias, ".may_alias");
    item->may_overlap = number_of(item, options->may_overlap, ".may_overlap");
    const bool shifts = tpi_context.current->overlap != 0;
    unsigned char *const pointer =
        shifts && item->may_overlap >= 0
            ? NULL
            : lay_over(wanted_input(item->may_alias, item, layout), item, layout, false);
    return pointer ? pointer
                   : lay_over(wanted_input(item->may_overlap, item, layout), item, layout, shifts);
}
