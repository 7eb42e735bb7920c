/* Finds what a run did outside its buffers, or to a sealed one. */
#include "case/buffer.h"
#include "case/context.h"
#include "case/vast.h"

#include <xxhash.h>

static uint64_t digest_of(const tpi_buffer *self)
{
    return XXH3_64bits(self->region->start + self->layout.low, self->layout.span);
}

uint64_t tpi_digest_exposed(const tpi_buffer *input)
{
    uint64_t digest = 0;
    for (const struct tpi_exposed *part = input->exposed; part < input->exposed + 2; part++)
        if (part->from < part->to)
            digest = XXH3_64bits_withSeed(input->region->start + part->from, part->to - part->from,
                                          digest);
    return digest;
}

void *tp_seal_(const void *derived)
{
    TPI_HARNESS_WORK;
    tpi_declaring(NULL);
    tpi_buffer *const self = tpi_buffer_at(derived);
    if (!self || self->site->kind != TPI_SITE_DERIVED)
        tpi_refuse(NULL, "tp_seal takes a pointer as TP_DERIVED declared it");
    /* The digest catches a write through a copy of the old pointer. */
    self->digest = digest_of(self);
    self->sealed = true;
    tpi_lock_region(self->region, true);
    self->pointer = self->region->view + self->layout.low;
    return self->pointer;
}

void tpi_check_buffers(void)
{
    tpi_fault found;
    for (const tpi_buffer *self = tpi_context.buffers;
         self < tpi_context.buffers + tpi_context.counts.buffers; self++) {
        if (!self->site || !self->writable)
            continue;
        if (self->sealed && self->digest != digest_of(self)) {
            tpi_raise(TPI_INPUT_WRITTEN, self->site);
        } else if (self->taken && self->exposed_site && self->digest != tpi_digest_exposed(self)) {
            tpi_raise(TPI_INPUT_WRITTEN, self->exposed_site);
        } else if (tpi_find_stray_write(&self->layout, self->region->start, self->paint, &found)) {
            tpi_fault *const fault = tpi_raise(found.kind, self->site);
            if (fault) {
                fault->stray = found.stray;
            }
        }
    }
    if (tpi_context.vast_buffers && !tpi_context.seen->fault &&
        tpi_context.seen->ending == TPI_FINISHED)
        tpi_list_blank_outputs();
}

/* Fills `fault` if `offset`, from the start of one of the region's two maps, is in or near it. */
static bool blame(const tpi_buffer *self, intptr_t offset, tpi_access access, tpi_fault *fault)
{
    const intptr_t size = (intptr_t)self->region->size;
    if (offset < -TPI_GUARD_SIZE || offset >= size + TPI_GUARD_SIZE)
        return false;
    const tpi_layout *const layout = &self->layout;
    const intptr_t start = (intptr_t)(layout->low - layout->before);
    const intptr_t end = (intptr_t)(layout->low + layout->span + layout->after);
    /* Between the rows of a sparse plane, the address says little of which row was meant. */
    if (layout->is_sparse && offset >= start && offset < end &&
        (size_t)(offset - start) % layout->pitch >= layout->before + layout->row + layout->after)
        return false;
    tpi_start_fault(fault,
                    offset < start  ? TPI_BEFORE_START
                    : offset >= end ? TPI_PAST_END
                                    : TPI_INPUT_WRITTEN,
                    self->site);
    fault->stray.bytes = offset < start ? start - offset : offset - end + 1;
    fault->stray.at_guard = offset < 0 || offset >= size;
    fault->stray.access = fault->stray.at_guard ? access : TPI_WROTE;
    return true;
}

void tpi_blame_buffer(tpi_fault *fault, uintptr_t address, tpi_access access)
{
    for (const tpi_buffer *self = tpi_context.buffers;
         self < tpi_context.buffers + tpi_context.counts.buffers; self++)
        if (self->site &&
            (blame(self, (intptr_t)(address - (uintptr_t)self->region->view), access, fault) ||
             blame(self, (intptr_t)(address - (uintptr_t)self->region->start), access, fault)))
            return;
}
