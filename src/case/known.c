/* The declarations that expect a failure: tp_known, tp_known_at and tp_known_fault. */
#include "case/known.h"

#include "base/arithmetic.h"
#include "case/context.h"
#include "tier/list.h"

#include <stdlib.h>

enum {
    /* In the bytes by which a plan is budgeted. */
    PLACE_COST = 16,
    /* Of one struct, that one tp_known_at can excuse. */
    MOST_FIELDS = 64
};

/* Parses a list of tiers, remembering the last few since a body repeats them for every case. */
static tpi_tier_set known_tiers(const tp_site_ *site, const char *list)
{
    struct tpi_known_tiers *const parsed =
        &tpi_context.remembered.known_tiers[tpi_context.seen->known_count];
    if (parsed->tiers && list && strcmp(parsed->list, list) == 0)
        return parsed->tiers;

    char error[TPI_MESSAGE_SIZE];
    tpi_tier_set tiers;
    if (!tpi_parse_tiers(list ? list : "", &tiers, error))
        tpi_refuse(site, "%s", error);
    if (!tiers)
        tpi_refuse(site, "it names no tier");
    TPI_SET_TEXT(parsed->list, list);
    parsed->tiers = tiers;
    return tiers;
}

/* Returns its number in the run's list, where a declaration that repeats has one place. */
static uint32_t add_known(tpi_known known, const char *tiers)
{
    tpi_declaring(known.site);
    tpi_observation *const seen = tpi_context.seen;
    tpi_known *const list = tpi_context.storage.known;
    for (uint32_t i = 0; i < seen->known_count; i++)
        if (list[i].site == known.site && list[i].why == known.why && tiers &&
            strncmp(tpi_context.remembered.known_tiers[i].list, tiers, TPI_NAME_SIZE - 1) == 0) {
            list[i].holds |= known.holds;
            return i;
        }
    if (seen->known_count == TPI_MOST_KNOWN)
        tpi_refuse(known.site, "a body may have %d of them", TPI_MOST_KNOWN);
    known.tiers = known_tiers(known.site, tiers);
    list[seen->known_count] = known;
    return seen->known_count++;
}

void tp_declare_known_(const tp_site_ *site, tp_known_kind_ kind, const char *tiers, bool holds,
                       const char *why)
{
    TPI_HARNESS_WORK;
    add_known((tpi_known){.site = site, .why = why, .kind = kind, .holds = holds}, tiers);
}

void tp_declare_known_at_(const tp_site_ *site, const char *tiers, const void *out, size_t index,
                          const char *why)
{
    TPI_HARNESS_WORK;
    const uint32_t known = add_known(
        (tpi_known){.site = site, .why = why, .kind = TPI_KNOWN_ELEMENT, .holds = true}, tiers);
    tpi_charge(site, PLACE_COST);
    tpi_storage *const storage = &tpi_context.storage;
    size_t *const count = &tpi_context.counts.known_places;
    if (*count == storage->known_place_capacity)
        storage->known_places = tpi_grow(storage->known_places, &storage->known_place_capacity,
                                         *count + 1, sizeof(tpi_known_place));
    storage->known_places[(*count)++] =
        (tpi_known_place){(uintptr_t)out, index, known, (uint32_t)tpi_context.seen->item_count};
}

/* Finds the number, counted row by row, of the element that the body has at this address. */
static bool find_element(const tpi_item *item, uintptr_t address, size_t *number)
{
    const bool is_array = item->site->kind == TPI_SITE_ARRAY;
    const ptrdiff_t size = (ptrdiff_t)tpi_element_size(item);
    const ptrdiff_t offset =
        (ptrdiff_t)(address - (is_array ? item->source : (uintptr_t)item->data));
    const ptrdiff_t pitch = item->height > 1 ? item->data_stride * size : 0;
    ptrdiff_t row = pitch ? offset / pitch : 0;
    /* Rows that run backwards start at ever lower addresses. */
    row += pitch < 0 && offset < row * pitch;
    const size_t column = (size_t)(offset - row * pitch) / (size_t)size;
    *number = (size_t)row * item->width + column;
    return (size_t)row < item->height && column < item->width;
}

static void add_elements(const tpi_known_place *place, size_t item_number, size_t first,
                         size_t count)
{
    tpi_storage *const storage = &tpi_context.storage;
    tpi_observation *const seen = tpi_context.seen;
    if (seen->known_element_count + count > storage->known_element_capacity)
        storage->known_elements =
            tpi_grow(storage->known_elements, &storage->known_element_capacity,
                     seen->known_element_count + count, sizeof(tpi_known_element));
    for (size_t i = 0; i < count; i++)
        storage->known_elements[seen->known_element_count++] =
            (tpi_known_element){first + i, (uint32_t)item_number, place->known};
    seen->known_elements = storage->known_elements;
}

static bool is_field(const tpi_item *item)
{
    return item->site->kind == TPI_SITE_ARRAY && item->stride != (ptrdiff_t)item->site->size;
}

/* For a TP_RESULT_FIELD, where `out` is the structs or a member of one. False if the element that
 * it names has no part in the field. */
static bool excuse_in_field(const tpi_known_place *place, size_t item_number)
{
    const tpi_item *const item = &tpi_context.seen->items[item_number];
    const size_t named = tpi_context.storage.known[place->known].site->size;
    const size_t size = tpi_element_size(item);
    const size_t end = place->out + (place->index + 1) * named - item->source;
    const size_t step = (size_t)item->stride;
    const size_t first = (end - 1) / step * (item->site->size / size);
    const size_t reach = (end - 1) % step + 1;
    const size_t from = tpi_excess(reach, named);
    if ((end - 1) / step >= item->width * size / item->site->size || from >= item->site->size)
        return false;
    add_elements(place, item_number, first + from / size,
                 (tpi_min(reach, item->site->size) + size - 1) / size - from / size);
    return true;
}

/* False if the item does not hold `out`. An element of `out`, such as a struct, may be several of
 * the item's. */
static bool excuse_in_item(const tpi_known_place *place, size_t item_number)
{
    const tpi_item *const item = &tpi_context.seen->items[item_number];
    const tp_site_ *const site = tpi_context.storage.known[place->known].site;
    size_t start;
    if (!tpi_is_compared(item) || !find_element(item, place->out, &start))
        return false;
    const size_t size = tpi_element_size(item);
    const size_t left = (tpi_elements(item) - start) * size / site->size;
    if (place->index >= left)
        tpi_refuse(site,
                   "the index %td is outside the %zu elements of `%s`; in a plane it is row * "
                   "width + column",
                   (ptrdiff_t)place->index, left, item->site->name);
    add_elements(place, item_number, start + place->index * site->size / size,
                 (site->size + size - 1) / size);
    return true;
}

/* A body may reuse one array for several TP_RESULT_ARRAYs. The one that is meant is the next after
 * the tp_known_at, or else the last before it. That holds for each TP_RESULT_FIELD's member too. */
static void excuse(const tpi_known_place *place)
{
    const tpi_observation *const seen = tpi_context.seen;
    bool in_buffer = false;
    bool in_array = false;
    uintptr_t fields[MOST_FIELDS];
    size_t field_count = 0;
    for (size_t i = 0; i < seen->item_count; i++) {
        const size_t later = seen->item_count - place->items_before;
        const size_t number = i < later ? place->items_before + i : seen->item_count - 1 - i;
        const tpi_item *const item = &seen->items[number];
        if (item->site->kind != TPI_SITE_ARRAY) {
            in_buffer |= excuse_in_item(place, number);
        } else if (is_field(item)) {
            size_t same = 0;
            while (same < field_count && fields[same] != item->source)
                same++;
            if (same == field_count && same < MOST_FIELDS && excuse_in_field(place, number))
                fields[field_count++] = item->source;
        } else if (!in_array && !(item->site->form & TPI_FORM_SCALAR)) {
            in_array = excuse_in_item(place, number);
        }
    }
    if (!in_buffer && !in_array && !field_count)
        tpi_refuse(tpi_context.storage.known[place->known].site,
                   "its pointer is not in an output that the case compares");
}

static int compare_elements(const void *left, const void *right)
{
    const tpi_known_element *const a = left;
    const tpi_known_element *const b = right;
    return a->item != b->item ? (a->item > b->item) - (a->item < b->item)
                              : (a->index > b->index) - (a->index < b->index);
}

void tpi_find_known_elements(void)
{
    tpi_storage *const storage = &tpi_context.storage;
    for (size_t i = 0; i < tpi_context.counts.known_places; i++)
        excuse(&storage->known_places[i]);
    qsort(storage->known_elements, tpi_context.seen->known_element_count,
          sizeof *storage->known_elements, compare_elements);
}
