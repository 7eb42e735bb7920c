/* The memory that each of a body's buffers keeps from run to run. */
#include "case/slot.h"

#include "case/buffer.h"
#include "case/context.h"

/* Large regions that earlier cases left are given back before the total passes this. */
static const size_t kept_memory = (size_t)340 << 20;

tpi_buffer tpi_slots[TPI_MOST_BUFFERS];
size_t tpi_slots_used;

static void release_stale(size_t wanted)
{
    size_t total = wanted;
    for (size_t i = 0; i < tpi_slots_used * TPI_HOME_COUNT; i++)
        total += tpi_slots[i / TPI_HOME_COUNT].large[i % TPI_HOME_COUNT].size;
    /* The run before this one may be the other side of the same case. */
    for (size_t i = 0; total > kept_memory && i < tpi_slots_used * TPI_HOME_COUNT; i++) {
        tpi_buffer *const owner = &tpi_slots[i / TPI_HOME_COUNT];
        if (owner->large_serial[i % TPI_HOME_COUNT] + tpi_context.follows_reference <
            tpi_context.serial) {
            total -= owner->large[i % TPI_HOME_COUNT].size;
            tpi_unmap_region(&owner->large[i % TPI_HOME_COUNT]);
        }
    }
}

tpi_region *tpi_region_for(tpi_buffer *self, const tp_site_ *site, size_t home, size_t room)
{
    const bool small = room <= TPI_SMALL_REGION;
    tpi_region *const region = small ? &self->small[home] : &self->large[home];
    if (!small)
        self->large_serial[home] = tpi_context.serial;
    if (region->size < room) {
        release_stale(room - region->size);
        if (!tpi_map_region(region, room, home == TPI_SHARED))
            tpi_refuse(site, "the system refused %zu bytes of guarded memory", room);
    }
    return region;
}

tpi_buffer *tpi_buffer_at(const void *pointer)
{
    for (size_t i = 0; i < tpi_context.counts.buffers; i++)
        if (tpi_slots[i].site && tpi_slots[i].pointer == pointer)
            return &tpi_slots[i];
    return NULL;
}

void tpi_release_buffers(void)
{
    for (tpi_buffer *self = tpi_slots; self < tpi_slots + tpi_slots_used; self++) {
        for (size_t home = 0; home < TPI_HOME_COUNT; home++) {
            tpi_unmap_region(&self->small[home]);
            tpi_unmap_region(&self->large[home]);
        }
        self->site = NULL;
    }
    tpi_slots_used = 0;
}
