/* Lays an output over an input, for .may_alias. */
#include "case/context.h"

/* Lays an output over an input, if this case has made that writable and the output fits there. */
static bool share(tpi_buffer *input, tpi_layout *layout, bool is_plane)
{
    tpi_layout *const held = &input->layout;
    const size_t end = held->low + layout->span + layout->after;
    if (!input->writable || input->taken || input->site->kind == TPI_SITE_DERIVED ||
        (uintptr_t)input->pointer % layout->align || layout->before > held->low ||
        end > input->region->size)
        return false;
    if (is_plane &&
        (layout->rows != held->rows || layout->before + layout->row + layout->after > held->pitch ||
         held->pitch % layout->align || (held->backwards && !layout->backwards)))
        return false;
    if (!is_plane && held->rows != 1)
        return false;

    /* The input's entry now guards the union of the two. */
    const tpi_layout old = *held;
    held->before = layout->before > held->before ? layout->before : held->before;
    held->after = layout->after > held->after ? layout->after : held->after;
    if (layout->row > held->row) {
        held->span += held->rows ? layout->row - held->row : 0;
        held->row = layout->row;
    }
    if (held->low + held->span + held->after > input->region->size) {
        *held = old;
        return false;
    }
    tpi_set_margins(held, input->region->size);
    memset(input->region->start + held->first, input->paint, old.first - held->first);
    memset(input->region->start + old.last, input->paint, held->last - old.last);
    if (is_plane)
        layout->pitch = held->pitch;
    layout->backwards = held->backwards;
    input->taken = true;
    return true;
}

unsigned char *tpi_try_alias(tpi_item *item, tpi_layout *layout, const void *may_alias)
{
    tpi_buffer *const input = tpi_buffer_at(may_alias);
    if (!input || input->site->kind == TPI_SITE_OUT || input->site->kind == TPI_SITE_DERIVED)
        tpi_refuse(item->site, ".may_alias must be an input that is declared earlier");
    item->may_alias = (int16_t)(input - tpi_context.buffers);
    const bool wanted =
        tpi_context.current->in_place >> (size_t)item->may_alias % TPI_CASE_LAYOUTS & 1;
    const size_t input_row = input->layout.row;
    if (!wanted || !share(input, layout, item->is_plane))
        return NULL;
    item->aliased = true;
    /* Past the input's end, the two sides' bytes differ as poison does. */
    item->poisoned = layout->row > input_row;
    item->poison = input->paint;
    input->site = item->site;
    return input->pointer;
}
