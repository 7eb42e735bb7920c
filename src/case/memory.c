/* Where a buffer lies: a short one in this process's own memory, and a long one in the arena. */
#include "case/context.h"
#include "case/token.h"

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

static bool find_in_arena(tpi_buffer *self, const tpi_item *item, size_t room, bool is_input)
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

bool tpi_find_memory(tpi_buffer *self, const tpi_item *item, size_t room, bool is_input)
{
    if (room >
        (tpi_context.seen->bytes > CROWDED_CASE ? ROOM_IN_A_CROWDED_CASE : TPI_PRIVATE_REGION))
        return find_in_arena(self, item, room, is_input);
    self->region = is_input ? &self->with_view : &self->without_view;
    if (!self->region->start && !tpi_map_region(self->region, is_input))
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
