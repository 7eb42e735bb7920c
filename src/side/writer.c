/* Writes a side's observations into its channel.
 *
 * Most of a correct tier's observations have the reference's declarations and the reference's bits.
 * The side finds that out while its outputs are still in the cache, and then writes only that. */
#include "side/writer.h"

#include "base/paint.h"

#include <xxhash.h>

enum {
    ALIGNMENT = 16,
    /* A side that writes more than this into one page gains from huge pages. */
    LONG_PAGE = 32 << 10,
    NAME_SLOTS = 1 << TPI_SHARED_NAME_BITS,
};

/* After it come the bits of the results and the rows of the outputs, which are all that a tested
 * side reads of it; and then the lists that the observation points to. */
typedef struct entry {
    tpi_observation seen;
    uint64_t declarations; /* a digest; 0 if no other observation can be the same as this one */
    _Alignas(ALIGNMENT) unsigned char values[];
} entry;

/* In the channel's names. */
typedef struct name {
    uint64_t identity;
    size_t next; /* as in the channel's `first_names` */
    _Alignas(tp_site_) unsigned char bytes[];
} name;

static void *in_engine(const tpi_writer *self, const void *address)
{
    return (void *)(self->channel->start.own.engines_view +
                    ((uintptr_t)address - (uintptr_t)self->channel));
}

/* Names */

/* Null if there is no room. */
static const void *copy_name(const tpi_writer *self, uint64_t identity, const void *bytes,
                             size_t size)
{
    tpi_channel *const channel = self->channel;
    size_t *const first = &channel->first_names[identity % TPI_NAME_CHAINS];
    name *each;
    for (size_t link = *first; link; link = each->next) {
        each = (name *)(channel->names + link - 1);
        if (each->identity == identity)
            return in_engine(self, each->bytes);
    }
    const size_t rounded = tpi_round_up(size, _Alignof(name));
    if (channel->names_size + sizeof *each + rounded > sizeof channel->names)
        return NULL;
    each = (name *)(channel->names + channel->names_size);
    *each = (name){identity, *first};
    memcpy(each->bytes, bytes, size);
    const size_t link = channel->names_size + 1;
    channel->names_size += sizeof *each + rounded;
    __atomic_store_n(first, link, __ATOMIC_RELEASE);
    return in_engine(self, each->bytes);
}

static tpi_shared_name copy_text(const tpi_writer *self, const void *text)
{
    const size_t size = strlen(text) + 1;
    const uint64_t identity = XXH64(text, size, 0);
    return (tpi_shared_name){text, copy_name(self, identity, text, size), identity};
}

static tpi_shared_name copy_site(const tpi_writer *self, const void *own)
{
    tp_site_ site = *(const tp_site_ *)own;
    const tpi_shared_name title = copy_text(self, site.name);
    const tpi_shared_name file = copy_text(self, site.file);
    const uint64_t facts[] = {site.kind, site.type,      site.size,
                              site.line, title.identity, file.identity};
    site.identity = XXH64(facts, sizeof facts, 1);
    site.name = title.copy;
    site.file = file.copy;
    const bool has_texts = title.copy && file.copy;
    return (tpi_shared_name){
        own, has_texts ? copy_name(self, site.identity, &site, sizeof site) : NULL, site.identity};
}

typedef tpi_shared_name name_copier(const tpi_writer *self, const void *own);

static inline tpi_shared_name share(tpi_writer *self, const void *own, name_copier *copy)
{
    /* Sites lie close together, so this keeps the table's used part to a page or two. */
    size_t index = (uintptr_t)own / sizeof(tp_site_) % NAME_SLOTS;
    while (self->names[index].own && self->names[index].own != own)
        index = (index + 1) % NAME_SLOTS;
    if (__builtin_expect(self->names[index].own == own, 1))
        return self->names[index];
    const tpi_shared_name shared = copy(self, own);
    if (shared.copy && self->name_count < NAME_SLOTS / 2) {
        self->name_count++;
        self->names[index] = shared;
    }
    return shared;
}

/* Only a kernel's own name is at an address that always has that text. Once there is no room for
 * more names, cases go without. */
static tpi_shared_name share_name(tpi_writer *self, const tpi_observation *seen)
{
    if (!seen->name || self->channel->names_size > TPI_NAMES_SIZE - TPI_NAMES_SIZE / 8)
        return (tpi_shared_name){0};
    return seen->is_named || seen->usage.pointers ? copy_text(self, seen->name)
                                                  : share(self, seen->name, copy_text);
}

/* Comparing with the reference's entry */

static inline uint64_t mix(uint64_t digest, uint64_t word)
{
    digest = (digest ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return digest ^ digest >> 32;
}

static bool has_rows(const tpi_item *item)
{
    return tpi_is_compared(item) && tpi_elements(item);
}

static size_t row_size_of(const tpi_item *item)
{
    return item->width * tpi_element_size(item);
}

/* What decides the form of an entry. */
typedef struct form {
    uint64_t declarations;
    size_t values_size;
} form;

static uint64_t word_of(const tp_site_ *site)
{
    return (uint64_t)site->line << 16 | (uint64_t)site->kind << 8 | site->type;
}

static form form_of(const tpi_observation *seen)
{
    const uint64_t odd = UINT64_C(0xd6e8feb86659fd93);
    uint64_t digest = 2 * seen->ending + seen->declared;
    size_t size = tpi_round_up(seen->result_count * sizeof(uint64_t), ALIGNMENT);
    bool is_whole = !seen->fault && seen->ending <= TPI_DROPPED;
    for (size_t i = 0; i < seen->result_count; i++)
        digest = mix(digest, word_of(seen->results[i].site));
    for (const tpi_item *item = seen->items; item < seen->items + seen->item_count; item++) {
        uint64_t word = word_of(item->site) + (item->width << 32 ^ item->height) * odd;
        if (has_rows(item)) {
            word = ~word;
            is_whole = is_whole && !item->in_arena;
            size += item->in_arena ? 0 : tpi_round_up(row_size_of(item) * item->height, ALIGNMENT);
        }
        digest = mix(digest, word);
    }
    return (form){is_whole ? digest | 1 : 0, size};
}

static bool has_values(const tpi_observation *seen, const unsigned char *values)
{
    for (size_t i = 0; i < seen->result_count; i++)
        if (memcmp(values + i * sizeof(uint64_t), &seen->results[i].bits, sizeof(uint64_t)) != 0)
            return false;
    values += tpi_round_up(seen->result_count * sizeof(uint64_t), ALIGNMENT);
    for (const tpi_item *item = seen->items; item < seen->items + seen->item_count; item++) {
        if (!has_rows(item))
            continue;
        const size_t size = row_size_of(item);
        if (!tpi_rows_are_equal(values, item->data,
                                item->data_stride * (ptrdiff_t)tpi_element_size(item), size,
                                item->height))
            return false;
        values += tpi_round_up(size * item->height, ALIGNMENT);
    }
    return true;
}

static bool is_same(const tpi_writer *self, const tpi_observation *seen, uint64_t declarations,
                    const tpi_observation *reference)
{
    const uintptr_t offset = (uintptr_t)reference - self->channel->start.reference.engines_view;
    if (!declarations || offset >= sizeof(tpi_channel))
        return false;
    const entry *const expected = (const entry *)((const char *)self->reference + offset);
    return expected->declarations == declarations && has_values(seen, expected->values);
}

/* Writing an entry */

/* Hands out the parts of one entry, each at two addresses. */
typedef struct entry_space {
    unsigned char *next;
    uintptr_t to_engine; /* added to an address here */
    bool failed;
} entry_space;

static void *in_engine_of(const entry_space *space, const void *address)
{
    return (void *)((uintptr_t)address + space->to_engine);
}

static void *take_space(entry_space *space, size_t size)
{
    void *const part = space->next;
    space->next += tpi_round_up(size, ALIGNMENT);
    return part;
}

static void *copy_list(entry_space *space, const void *list, size_t size)
{
    void *const copy = take_space(space, size);
    if (size)
        memcpy(copy, list, size);
    return in_engine_of(space, copy);
}

static const void *shared_copy(tpi_writer *self, entry_space *space, const void *own,
                               name_copier *copy)
{
    const void *const shared = own ? share(self, own, copy).copy : NULL;
    space->failed |= own && !shared;
    return shared;
}

/* `values` and `lists` are two parts of the entry. */
static void write_results(tpi_writer *self, const tpi_observation *seen, entry_space *values,
                          entry_space *lists, tpi_observation *copy)
{
    uint64_t *const bits = take_space(values, seen->result_count * sizeof *bits);
    tpi_result *const results = take_space(lists, seen->result_count * sizeof *results);
    for (size_t i = 0; i < seen->result_count; i++) {
        bits[i] = seen->results[i].bits;
        results[i] = seen->results[i];
        results[i].site = shared_copy(self, lists, results[i].site, copy_site);
    }
    copy->results = in_engine_of(lists, results);
}

static void write_items(tpi_writer *self, const tpi_observation *seen, entry_space *values,
                        entry_space *lists, tpi_observation *copy)
{
    tpi_item *const items = take_space(lists, seen->item_count * sizeof *items);
    for (size_t i = 0; i < seen->item_count; i++) {
        const tpi_item *const item = &seen->items[i];
        items[i] = *item;
        items[i].site = shared_copy(self, lists, item->site, copy_site);
        if (item->site->kind <= TPI_SITE_IN || item->in_arena)
            continue;
        const size_t size = has_rows(item) ? row_size_of(item) : 0;
        unsigned char *const rows = take_space(values, size * item->height);
        if (size)
            tpi_pack_rows(rows, item->data, item->data_stride * (ptrdiff_t)tpi_element_size(item),
                          size, item->height);
        items[i].data = item->compared ? in_engine_of(values, rows) : NULL;
        items[i].data_stride = (ptrdiff_t)item->width;
    }
    copy->items = in_engine_of(lists, items);
    if (!seen->bound_count)
        return;
    copy->bounds = copy_list(lists, seen->bounds, seen->bound_count * sizeof *seen->bounds);
    for (size_t i = 0; i < seen->item_count; i++)
        if (tpi_is_compared(&seen->items[i]) && items[i].tolerance.abs_each)
            items[i].tolerance.abs_each =
                copy->bounds + (items[i].tolerance.abs_each - seen->bounds);
}

static size_t draws_size_of(const tpi_observation *seen)
{
    return tpi_min(seen->draw_count, TPI_SHOWN_DRAWS) * sizeof *seen->draws;
}

static size_t known_elements_size_of(const tpi_observation *seen)
{
    return seen->known_element_count * sizeof *seen->known_elements;
}

static size_t reason_size_of(const tpi_observation *seen)
{
    return seen->reason ? TPI_TEXT_SIZE : 0;
}

static void write_entry(tpi_writer *self, const tpi_observation *seen, form shape,
                        entry_space *space)
{
    entry *const written = take_space(space, sizeof *written + shape.values_size);
    entry_space values = {written->values, space->to_engine, false};
    tpi_observation *const copy = &written->seen;
    *copy = *seen;
    const tpi_shared_name title = share_name(self, seen);
    copy->name = title.copy;
    copy->name_key = title.identity;
    written->declarations = shape.declarations;
    write_results(self, seen, &values, space, copy);
    write_items(self, seen, &values, space, copy);
    tpi_known *const known = take_space(space, seen->known_count * sizeof *known);
    for (size_t i = 0; i < seen->known_count; i++) {
        known[i] = seen->known[i];
        known[i].site = shared_copy(self, space, known[i].site, copy_site);
        known[i].why = shared_copy(self, space, known[i].why, copy_text);
    }
    copy->known = in_engine_of(space, known);
    copy->known_elements = copy_list(space, seen->known_elements, known_elements_size_of(seen));
    copy->draws = copy_list(space, seen->draws, draws_size_of(seen));
    copy->dirty_upper = shared_copy(self, space, seen->dirty_upper, copy_text);
    if (seen->fault)
        copy->fault = copy_list(space, seen->fault, seen->fault_count * sizeof *seen->fault);
    if (seen->reason)
        copy->reason = copy_list(space, seen->reason, reason_size_of(seen));
}

static size_t entry_size_of(const tpi_observation *seen, form shape)
{
    const size_t list_count = 8;
    return sizeof(entry) + shape.values_size + seen->result_count * sizeof *seen->results +
           seen->item_count * sizeof *seen->items + seen->known_count * sizeof *seen->known +
           known_elements_size_of(seen) + draws_size_of(seen) +
           seen->bound_count * sizeof *seen->bounds + seen->fault_count * sizeof *seen->fault +
           reason_size_of(seen) + list_count * ALIGNMENT;
}

static const tpi_observation *write_to_arena(tpi_writer *self, const tpi_observation *seen,
                                             form shape)
{
    tpi_region region;
    const size_t offset = tpi_take_from_arena(self->arena, &region, entry_size_of(seen, shape), 0);
    if (!offset)
        return NULL;
    const uintptr_t address = self->arena->creators_view + offset;
    entry_space space = {region.start, address - (uintptr_t)region.start, false};
    write_entry(self, seen, shape, &space);
    tpi_unmap_region(&region);

    return space.failed ? NULL : (const tpi_observation *)address;
}

static const tpi_observation *write_to_page(tpi_writer *self, const tpi_observation *seen,
                                            form shape)
{
    unsigned char *const start = self->page->entries + self->used;
    entry_space space = {start, (uintptr_t)in_engine(self, start) - (uintptr_t)start, false};
    write_entry(self, seen, shape, &space);
    self->used += (size_t)(space.next - start);
    if (self->used > LONG_PAGE && !self->channel->has_huge_pages) {
        self->channel->has_huge_pages = true;
        for (size_t at = TPI_HUGE_PAGE; at < TPI_PAGES_END; at += TPI_HUGE_PAGE)
            __atomic_fetch_add((unsigned char *)self->channel + at, 0, __ATOMIC_RELAXED);
        tpi_prefer_huge_pages(self->channel, TPI_PAGES_END);
    }
    return space.failed ? NULL : in_engine(self, start);
}

/* Cases in a row seldom differ in what is left to say, and then share one copy. */
static const tpi_observation *write_same(tpi_writer *self, const tpi_observation *seen)
{
    const char *const dirty_upper =
        seen->dirty_upper ? share(self, seen->dirty_upper, copy_text).copy : NULL;
    const tpi_shared_name title = share_name(self, seen);
    const tpi_observation *const last = self->last_same;
    if (last && last->ending == seen->ending && last->checks == seen->checks &&
        last->has_oracle == seen->has_oracle && last->oracle_error == seen->oracle_error &&
        last->dirty_upper == dirty_upper && last->name == title.copy &&
        last->reached_new_code == seen->reached_new_code &&
        tpi_same_usage(&last->usage, &seen->usage))
        return in_engine(self, last);
    tpi_observation *const copy = (tpi_observation *)(self->page->entries + self->used);
    *copy = (tpi_observation){.ending = seen->ending,
                              .declared = seen->declared,
                              .has_returned = seen->ending == TPI_FINISHED,
                              .has_oracle = seen->has_oracle,
                              .same_as_reference = true,
                              .reached_new_code = seen->reached_new_code,
                              .name_may_vary = seen->name_may_vary,
                              .name = title.copy,
                              .name_key = title.identity,
                              .usage = seen->usage,
                              .checks = seen->checks,
                              .oracle_error = seen->oracle_error,
                              .dirty_upper = dirty_upper};
    self->used += tpi_round_up(sizeof *copy, ALIGNMENT);
    self->last_same = copy;
    return in_engine(self, copy);
}

void tpi_start_page(tpi_writer *writer, tpi_page *page)
{
    writer->page = page;
    writer->used = 0;

    writer->last_same = NULL;
}

const tpi_observation *tpi_write_observation(tpi_writer *writer, const tpi_observation *seen,
                                             const tpi_observation *reference)
{
    const form shape = form_of(seen);
    if (reference && is_same(writer, seen, shape.declarations, reference))
        return write_same(writer, seen);
    return writer->used + entry_size_of(seen, shape) <= TPI_ENTRIES_SIZE
               ? write_to_page(writer, seen, shape)
               : write_to_arena(writer, seen, shape);
}
