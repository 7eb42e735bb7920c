/* Finds the basic blocks of a function. */
#include "side/coverage/blocks.h"

typedef struct search {
    tpi_blocks *blocks;
    tpi_code_segment *code;
    uintptr_t function;
    bool has_met_data; /* in what it had taken for code */
} search;

static void add_block(const search *self, uintptr_t address)
{
    tpi_blocks *const blocks = self->blocks;
    blocks->is_incomplete |= blocks->count == TPI_MOST_BLOCKS;
    if (blocks->count == TPI_MOST_BLOCKS || tpi_spot_is(self->code, address, TPI_SPOT_STARTS_BLOCK))
        return;
    tpi_spot_at(self->code, address)->flags |= TPI_SPOT_STARTS_BLOCK;
    blocks->list[blocks->count++] = (tpi_block){address, self->function};
}

static void note_instruction(search *self, uintptr_t address, const tpi_instruction *it)
{
    tpi_spot *const spots = tpi_spot_at(self->code, address);
    spots->length = it->length;
    spots->flags |= TPI_SPOT_KNOWN | (it->flow == TPI_GOES_ON ? 0 : TPI_SPOT_ENDS_BLOCK) |
                    (it->is_padding ? TPI_SPOT_PADDING : 0);
    /* Two instructions overlap where a branch jumps over a prefix. */
    for (size_t i = 1; i < it->length; i++) {
        spots[i].flags |= TPI_SPOT_INSIDE;
        if (spots[i].flags & TPI_SPOT_PLANTED)
            tpi_remove_breakpoint(self->code, address + i);
    }
    if (!tpi_holds(self->code->loaded.span, it->data))
        return;
    tpi_spot *const referred = tpi_spot_at(self->code, it->data);
    self->has_met_data |= (referred->flags & (TPI_SPOT_KNOWN | TPI_SPOT_INSIDE)) &&
                          !(referred->flags & (TPI_SPOT_DATA | TPI_SPOT_ACCEPTED));
    referred->flags |= TPI_SPOT_DATA;
}

/* Assembly may use a call only to learn the address of the data that follows it. */
static bool may_return(const search *self, const tpi_instruction *call)
{
    tpi_instruction first;
    return !tpi_holds(self->code->loaded.span, call->target) ||
           !tpi_read_instruction(self->code, call->target, NULL, &first) ||
           !first.takes_return_address;
}

/* A compiler moves a function's unlikely part away from the rest, with bounds of its own. But a
 * conditional branch may also be a tail call of something that must not be patched. */
static bool is_followed(const search *self, const tpi_instruction *it, tpi_span function)
{
    const tpi_code_segment *const code = self->code;
    if (it->is_indirect || it->flow == TPI_CALLS || !tpi_holds(code->loaded.span, it->target))
        return false;
    return tpi_holds(function, it->target) ||
           (it->flow == TPI_BRANCHES && tpi_owner_at(code, it->target) == code->owner &&
            !tpi_slot_of_stub(it->target, code->loaded.span.end - it->target));
}

static void follow_branch(const search *self, uintptr_t address, const tpi_instruction *it,
                          tpi_span function)
{
    const uintptr_t next = address + it->length;
    const bool follows = is_followed(self, it, function);
    if (follows)
        add_block(self, it->target);
    if (follows ? self->blocks->isolates_loops && it->target <= address : it->flow != TPI_BRANCHES)
        add_block(self, address);
    /* A call need not return, and a branch may always be taken. */
    if (it->flow != TPI_JUMPS && next != function.end && next != self->code->loaded.span.end &&
        !tpi_spot_is(self->code, next, TPI_SPOT_DATA) &&
        (it->flow == TPI_BRANCHES || may_return(self, it)))
        add_block(self, next);
}

static void decode_block(search *self, uintptr_t address)
{
    const tpi_span function = tpi_function_at(self->code, address, NULL);
    for (tpi_instruction it; !tpi_spot_is(self->code, address, TPI_SPOT_KNOWN);
         address += it.length) {
        if (!tpi_read_instruction(self->code, address, NULL, &it)) {
            self->blocks->is_incomplete = true;
            return;
        }
        note_instruction(self, address, &it);
        if (it.flow == TPI_RETURNS || it.flow == TPI_TRAPS)
            return;
        if (it.flow != TPI_GOES_ON) {
            follow_branch(self, address, &it, function);
            return;
        }
    }
    add_block(self, address);
}

/* False if it has met data. */
static bool search_from(tpi_blocks *blocks, tpi_code_segment *code, uintptr_t address)
{
    const uintptr_t begin = tpi_function_at(code, address, NULL).begin;
    search self = {blocks, code, begin ? begin : address, false};
    size_t next = blocks->count;
    for (add_block(&self, address); next < blocks->count; next++)
        decode_block(&self, blocks->list[next].address);
    return !self.has_met_data;
}

void tpi_find_blocks(tpi_blocks *blocks, tpi_code_segment *code, uintptr_t address)
{
    /* The next try knows of that data from its start. */
    const bool was_incomplete = blocks->is_incomplete;
    for (const size_t first = blocks->count; !search_from(blocks, code, address);) {
        tpi_forget_blocks(blocks, first, TPI_SPOT_ACCEPTED);
        blocks->is_incomplete = was_incomplete;
    }
}

/* The first byte that is neither known code, padding, nor part of something that looks like data;
 * or the end. */
static uintptr_t next_gap(const tpi_code_segment *code, tpi_span rest, bool *has_data)
{
    bool in_data = false;
    for (tpi_instruction it; rest.begin < rest.end; rest.begin += it.length) {
        const bool is_known = tpi_spot_is(code, rest.begin, TPI_SPOT_KNOWN | TPI_SPOT_INSIDE);
        in_data = !is_known && (in_data || tpi_spot_is(code, rest.begin, TPI_SPOT_DATA) ||
                                !tpi_read_instruction(code, rest.begin, NULL, &it));
        *has_data |= in_data;
        if (is_known || in_data)
            it.length = 1;
        else if (!it.is_padding)
            return rest.begin;
    }
    return rest.end;
}

bool tpi_has_gap(const tpi_code_segment *code, tpi_span function)
{
    return next_gap(code, function, &(bool){false}) < function.end;
}

bool tpi_guess_blocks(tpi_blocks *blocks, tpi_code_segment *code, tpi_span function)
{
    const bool was_incomplete = blocks->is_incomplete;
    bool has_data = blocks->is_incomplete = false;
    for (; (function.begin = next_gap(code, function, &has_data)) < function.end; function.begin++)
        has_data |= !search_from(blocks, code, function.begin);
    has_data |= blocks->is_incomplete;
    blocks->is_incomplete = was_incomplete;
    return !has_data;
}

void tpi_forget_blocks(tpi_blocks *blocks, size_t first, unsigned kept)
{
    while (blocks->count > first) {
        uintptr_t address = blocks->list[--blocks->count].address;
        const tpi_code_segment *const code = tpi_known_code_at(address);
        tpi_spot_at(code, address)->flags &= (uint16_t) ~(TPI_SPOT_STARTS_BLOCK);
        while (address && tpi_spot_is(code, address, TPI_SPOT_KNOWN) &&
               !tpi_spot_is(code, address, kept)) {
            tpi_spot *const spots = tpi_spot_at(code, address);
            if (spots->flags & TPI_SPOT_PLANTED)
                tpi_remove_breakpoint(code, address);
            address = tpi_next_in_block(code, address);
            for (size_t i = 0; i < spots->length; i++)
                spots[i].flags &= (uint16_t)(i ? ~TPI_SPOT_INSIDE : TPI_SPOT_DATA | TPI_SPOT_SAVED);
        }
    }
}
