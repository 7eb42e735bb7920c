/* Gives a plane the stride of an earlier one, for .stride_of. */
#include "base/arithmetic.h"
#include "case/context.h"

enum {
    /* Each start suits one more plane, unless the body takes its sizes from the stride. */
    MOST_RESTARTS = 64
};

static const tpi_item *find_plane(const tpi_item *item, const void *pointer)
{
    for (const tpi_item *each = tpi_context.seen->items; each < item; each++)
        if (tpi_is_buffer(each) && each->is_plane &&
            tpi_context.buffers[each->buffer].pointer == pointer)
            return each;
    tpi_refuse(item->site, ".stride_of must be a plane that is declared earlier");
}

static _Noreturn void start_again(const tpi_item *item, tpi_pitch_need *need,
                                  const tpi_layout *layout)
{
    if (tpi_context.restarts == MOST_RESTARTS)
        tpi_refuse(item->site, "its rows outgrow every stride that .stride_of is given");
    for (size_t i = 0; !tpi_context.restarts && i <= tpi_context.last_with_need; i++)
        tpi_context.buffers[i].need = (tpi_pitch_need){0};
    need->least = tpi_max(need->least, layout->least_pitch);
    need->step = tpi_max(need->step, layout->pitch_step);
    need->greatest = tpi_min(need->greatest ? need->greatest : SIZE_MAX, layout->greatest_pitch);
    tpi_context.starts_again = true;
    tpi_context.seen->item_count--;
    tpi_leave_body(TPI_DROPPED);
}

void tpi_tie_stride(tpi_buffer *self, const tpi_item *item, const void *stride_of)
{
    const tpi_item *const other = find_plane(item, stride_of);
    self->stride_owner = tpi_context.buffers[other->buffer].stride_owner;
    tpi_buffer *const owner = &tpi_context.buffers[self->stride_owner];
    tpi_layout *const layout = &self->layout;
    const size_t pitch = (size_t)llabs(other->stride) * other->site->size;
    if (pitch < layout->least_pitch || pitch > layout->greatest_pitch ||
        pitch % layout->pitch_step) {
        tpi_context.last_with_need = tpi_max(tpi_context.last_with_need, self->stride_owner);
        start_again(item, &owner->need, layout);
    }
    layout->is_sparse = owner->layout.is_sparse && tpi_leaves_pages(pitch, layout->least_pitch);
    layout->pitch = layout->least_pitch = layout->greatest_pitch = pitch;
    layout->backwards = other->stride < 0;
    layout->is_tied = true;
    if (tpi_set_span(layout))
        tpi_give_up_buffer(item, SIZE_MAX);
}
