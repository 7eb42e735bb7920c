/* Puts hostile values just outside a read-only input. */
#include "case/surround.h"

#include "base/arithmetic.h"
#include "base/random.h"
#include "case/context.h"

enum {
    /* Added to the case's seed, so that this use gets random numbers of its own. */
    SURROUND_STREAM = 0x600,
};

/* Fills both margins with copies of `size` bytes, one of which ends where the buffer starts, and
 * one of which starts where it ends. */
static void put_copies(const tpi_buffer *self, const void *bytes, size_t size)
{
    const tpi_layout *const layout = &self->layout;
    unsigned char *const region = self->region->start;
    const size_t end = layout->low + layout->span;
    memcpy(region + end, bytes, tpi_min(size, layout->last - end));
    tpi_repeat(region + end, size, layout->last - end);

    const size_t before = layout->low - layout->first;
    const size_t part = before % size;
    memcpy(region + layout->first, (const unsigned char *)bytes + size - part, part);
    if (before > part) {
        memcpy(region + layout->first + part, bytes, size);
        tpi_repeat(region + layout->first + part, size, before - part);
    }
}

/* An element is the low bytes of its bits, which takes a little-endian CPU. */
static void put_element(const tpi_buffer *self, uint64_t bits)
{
    put_copies(self, &bits, tpi_size_of(self->site->type));
}

/* The reference keeps its paint, so a result that depends on these bytes differs between the sides.
 * Long inputs are left alone, since the sides share them. */
static bool can_surround(const tpi_buffer *self)
{
    return tpi_context.role == TPI_TESTED && !(tpi_context.current->gentle & TPI_SAME_PADDING) &&
           self->site && !self->writable && self->region->view != self->region->start;
}

void tpi_surround(tpi_buffer *self, const tpi_item *input)
{
    const tpi_case *const current = tpi_context.current;
    if (!can_surround(self))
        return;
    if (current->surroundings == TPI_ROUND_ZEROS)
        put_element(self, 0);
    else if (current->surroundings == TPI_ROUND_COPIES && self->layout.span)
        put_copies(self, self->region->start + self->layout.low, self->layout.span);
    else if (current->surroundings == TPI_ROUND_SCALAR && tpi_context.counts.scalars)
        put_element(self, tpi_context.counts.surrounding_scalar);
    else if (current->surroundings >= TPI_ROUND_SCALAR)
        put_element(self, tpi_special(tpi_whole_domain(input->type),
                                      tpi_random(current->seed + SURROUND_STREAM, 0)));
}

void tpi_surround_with_scalar(uint64_t bits)
{
    /* Each of a body's scalars is as likely as the others to be the one that stays. */
    tpi_counts *const counts = &tpi_context.counts;
    counts->scalars++;
    if (tpi_below(tpi_random(tpi_context.current->seed + SURROUND_STREAM, counts->scalars),
                  counts->scalars))
        return;
    counts->surrounding_scalar = bits;
    for (const tpi_buffer *self = tpi_context.buffers; self < tpi_context.buffers + counts->buffers;
         self++)
        if (can_surround(self))
            put_element(self, bits);
}
