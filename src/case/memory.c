/* Where a buffer lies: a short one in this process's own memory, and a long one in the arena. */
#include "base/arithmetic.h"
#include "case/context.h"
#include "case/token.h"
#include "os/emulation.h"

#include <xxhash.h>

enum {
    /* Each side keeps its private regions, so a case with many buffers must not fill them all. */
    CROWDED_CASE = 4 << 20,
    ROOM_IN_A_CROWDED_CASE = 32 << 10,
};

/* Stands for all that decides the bytes in and round an input. It is never 0. */
static uint64_t key_of(const tpi_buffer *self, const tpi_item *item)
{
    const tpi_layout *const layout = &self->layout;
    const uint64_t facts[] = {
        item->site->kind, item->type,    item->buffer,   layout->row,   layout->rows,
        layout->pitch,    layout->align, layout->before, layout->after, layout->backwards,
    };
    char token[TPI_TOKEN_SIZE];
    tpi_encode_case(tpi_context.current, token);
    const uint64_t key = XXH64(token, strlen(token), XXH64(facts, sizeof facts, 0));
    if (!tpi_is_input(item))
        return key | 1;
    const uint64_t values[] = {item->operand, item->divisor, item->domain.low, item->domain.high,
                               item->domain.non_finite};
    return XXH64(values, sizeof values, key) | 1;
}

static _Noreturn void refuse(const tpi_item *item, size_t room)
{
    tpi_refuse(item->site, "the system refused %zu bytes of guarded memory", room);
}

void tpi_give_up_buffer(const tpi_item *item, size_t size)
{
    if (!tpi_context.current->optional)
        refuse(item, size);
    tpi_context.seen->item_count--;
    tpi_leave_body(TPI_TOO_LARGE);
}

void tpi_reserve_vast(tpi_buffer *self, const tpi_item *item, size_t size)
{
    /* An emulator takes time and memory for each page that a program reserves. */
    const size_t greatest = (size_t)1 << (tpi_emulator() ? 35 : 39);
    tpi_context.vast_buffers = tpi_context.counts.buffers + 1;
    self->region = &self->vast;
    if (size > greatest || !tpi_reserve_region(self->region, size))
        tpi_give_up_buffer(item, size);
}

void tpi_release_vast(void)
{
    while (tpi_context.vast_buffers)
        tpi_unmap_region(&tpi_context.buffers[--tpi_context.vast_buffers].vast);
}

bool tpi_find_in_shared_memory(tpi_buffer *self, const tpi_item *item, size_t room, bool is_input)
{
    const tpi_arena *const arena = tpi_context.body->arena;
    const uint64_t key = is_input ? key_of(self, item) : 0;
    const bool is_reference = tpi_context.role == TPI_REFERENCE;
    self->region = &self->in_arena;
    tpi_context.uses_arena = true;
    self->arena_offset =
        key && !is_reference ? tpi_find_in_arena(arena, self->region, room, key) : 0;
    if (self->arena_offset)
        return true;
    self->arena_offset = tpi_take_from_arena(arena, self->region, room, is_reference ? key : 0);
    if (!self->arena_offset)
        refuse(item, room);
    return false;
}

/* The first few buffers have their addresses in the order that the case asks for. */
static bool map_own_region(tpi_region *region, size_t buffer, bool with_view)
{
    const size_t slots = (size_t)2 * 2 * TPI_CASE_LAYOUTS;
    if (!tpi_context.ordered_space)
        tpi_context.ordered_space = tpi_reserve_addresses(slots * TPI_REGION_SPACE);
    if (buffer >= TPI_CASE_LAYOUTS || !tpi_context.ordered_space)
        return tpi_map_region(region, with_view);
    const size_t place =
        tpi_context.current->ascending ? TPI_CASE_LAYOUTS + buffer : TPI_CASE_LAYOUTS - 1 - buffer;
    return tpi_map_region_at(
        region, with_view, tpi_context.ordered_space + (2 * place + with_view) * TPI_REGION_SPACE);
}

bool tpi_find_memory(tpi_buffer *self, const tpi_item *item, size_t room, bool is_input)
{
    if (self->layout.is_sparse) {
        tpi_reserve_vast(self, item, tpi_round_up(room, TPI_LARGEST_BASE_PAGE));
        return false;
    }
    if (room >
        (tpi_context.seen->bytes > CROWDED_CASE ? ROOM_IN_A_CROWDED_CASE : TPI_PRIVATE_REGION))
        return tpi_find_in_shared_memory(self, item, room, is_input);
    const bool ascending = tpi_context.current->ascending && item->buffer < TPI_CASE_LAYOUTS;
    self->region = &self->own[ascending][is_input];
    if (!self->region->start && !map_own_region(self->region, item->buffer, is_input))
        refuse(item, room);
    return false;
}

void tpi_leave_arena(void)
{
    const tpi_observation *const seen = tpi_context.seen;
    tpi_buffer *const buffers = tpi_context.buffers;
    for (tpi_item *item = seen->items; item < seen->items + seen->item_count; item++) {
        if (!tpi_is_buffer(item) || !item->data)
            continue;
        const tpi_buffer *const holder = &buffers[item->aliased ? item->may_alias : item->buffer];
        item->in_arena = holder->region == &holder->in_arena;
        if (item->in_arena)
            item->data =
                (const void *)(tpi_context.body->arena->creators_view + holder->arena_offset +
                               ((uintptr_t)item->data - (uintptr_t)holder->in_arena.start));
    }
    /* The run may have ended in the middle of one more declaration. */
    for (size_t i = 0; i <= tpi_context.counts.buffers && i < TPI_MOST_BUFFERS; i++)
        tpi_unmap_region(&buffers[i].in_arena);
    tpi_context.uses_arena = false;
}

tpi_buffer *tpi_buffer_at(const void *pointer)
{
    tpi_buffer *const buffers = tpi_context.buffers;
    for (tpi_buffer *self = buffers; self < buffers + tpi_context.counts.buffers; self++)
        if (self->site && self->pointer == pointer)
            return self;
    return NULL;
}
