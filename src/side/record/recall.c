/* Reads a track's entries back as observations, which the judge compares like any others. */
#include "base/element.h"
#include "side/record/sums.h"
#include "side/record/track.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

enum {
    ALIGNMENT = sizeof(uint64_t)
};

static const char corrupt[] = "the record's cases for this test are corrupt.";
static const tp_tolerance not_compared = {.abs = (double)INFINITY};

tpi_cursor tpi_take_entry(tpi_cursor *track, tpi_case *recorded)
{
    tpi_take_case(track, recorded);
    const size_t size = tpi_take_number(track);
    const unsigned char *const bytes = tpi_skip_bytes(track, size);
    return (tpi_cursor){bytes, size, track->failed};
}

/* The memory has been reserved, so nothing in it moves. */
static void *keep(tpi_recall *self, const void *bytes, size_t size)
{
    void *const copy = tpi_extend(&self->memory, (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT);
    return size ? memcpy(copy, bytes, size) : copy;
}

static tpi_digest take_digest(tpi_cursor *in)
{
    tpi_digest digest;
    tpi_take_bytes(in, &digest.rule, sizeof digest.rule);
    tpi_take_bytes(in, &digest.value, sizeof digest.value);
    return digest;
}

static tpi_cursor take_sums(tpi_cursor *in, uint64_t form)
{
    return form == TPI_STORED_SUMS ? tpi_take_block(in) : (tpi_cursor){0};
}

static const tpi_observation *give_fault(tpi_recall *self, tpi_fault_kind kind,
                                         const tp_site_ *site)
{
    tpi_start_fault(&self->fault, kind, site);
    self->seen.fault = &self->fault;
    self->seen.fault_count = 1;
    return &self->seen;
}

static const tpi_observation *refuse(tpi_recall *self, const char *reason)
{
    give_fault(self, TPI_MISUSE, NULL);
    TPI_SET_TEXT(self->fault.text, reason);
    return &self->seen;
}

static void find_difference(tpi_recall *self, const tp_site_ *site, size_t elements)
{
    if (self->seen.fault)
        return;
    give_fault(self, TPI_DIFFERENCE, site);
    self->fault.counts.reference = elements;
}

static tpi_agreement compare_result_sums(tpi_recall *self, tpi_cursor sums,
                                         const tpi_observation *own)
{
    tpi_agreement found = sums.size ? TPI_SUMS_AGREE : TPI_SUMS_UNFIT;
    for (tp_type type = 0; type < TP_TYPE_COUNT && found == TPI_SUMS_AGREE; type++) {
        const tpi_series series = tpi_series_of_results(own, type, &self->results);
        if (series.count)
            found = tpi_compare_sums(&sums, &series);
    }
    return self->results.failed ? TPI_SUMS_UNFIT : found;
}

static void recall_result_digest(tpi_recall *self, tpi_digest recorded, tpi_cursor sums,
                                 const tpi_observation *const runs[TPI_ROLE_COUNT], bool tolerant)
{
    const tpi_digest own = tpi_digest_results(runs, TPI_REFERENCE, tolerant);
    const tpi_agreement found = own.rule != recorded.rule     ? TPI_SUMS_UNFIT
                                : own.value == recorded.value ? TPI_SUMS_AGREE
                                : tolerant ? compare_result_sums(self, sums, runs[TPI_REFERENCE])
                                           : TPI_SUMS_DIFFER;
    if (found == TPI_SUMS_AGREE)
        return;
    const tpi_observation *const reference = runs[TPI_REFERENCE];
    const tp_site_ *site = NULL;
    size_t count = 0;
    for (size_t i = 0; i < reference->result_count; i++) {
        if (tpi_is_tolerant(&reference->results[i].tolerance) != tolerant)
            continue;
        site =
            count++ == 0 || site == reference->results[i].site ? reference->results[i].site : NULL;
        self->seen.results[i].tolerance = not_compared;
    }
    if (found == TPI_SUMS_UNFIT)
        return;
    static const tp_site_ several = {.kind = TPI_SITE_RESULT, .name = "a TP_RESULT", .file = ""};
    find_difference(self, site ? site : &several, count);
}

static void recall_results(tpi_recall *self, tpi_cursor *in,
                           const tpi_observation *const runs[TPI_ROLE_COUNT])
{
    const uint64_t form = tpi_take_number(in);
    if (form == TPI_STORED_DIGEST || form == TPI_STORED_SUMS) {
        const tpi_digest exact = take_digest(in);
        const tpi_digest tolerant = take_digest(in);
        const tpi_cursor sums = take_sums(in, form);
        recall_result_digest(self, exact, sums, runs, false);
        recall_result_digest(self, tolerant, sums, runs, true);
        return;
    }
    in->failed = in->failed || form != TPI_STORED_VALUES;
    for (size_t i = 0; i < self->seen.result_count; i++) {
        tpi_result *const result = &self->seen.results[i];
        result->bits = 0;
        tpi_take_bytes(in, &result->bits, tpi_size_of(result->site->type));
    }
}

static tpi_digest digest_as_bytes(const tpi_item *item)
{
    tpi_item bytes = *item;
    bytes.width *= tpi_size_of(item->type);
    bytes.type = TP_U8;
    return tpi_digest_output((const tpi_item *[]){&bytes, &bytes}, TPI_REFERENCE);
}

static tpi_agreement compare_output_sums(tpi_cursor sums,
                                         const tpi_item *const runs[TPI_ROLE_COUNT])
{
    const tpi_series series = tpi_series_of_output(runs);
    return tpi_compare_sums(&sums, &series);
}

static void recall_digest(tpi_recall *self, tpi_digest recorded, tpi_cursor sums, tpi_item *item,
                          const tpi_item *const runs[TPI_ROLE_COUNT])
{
    const tpi_digest own = self->is_old && tpi_was_bytes(item)
                               ? digest_as_bytes(item)
                               : tpi_digest_output(runs, TPI_REFERENCE);
    const tpi_agreement found =
        own.rule != recorded.rule || isinf(item->tolerance.abs) ? TPI_SUMS_UNFIT
        : own.value == recorded.value                           ? TPI_SUMS_AGREE
        : tpi_is_tolerant(&item->tolerance)                     ? compare_output_sums(sums, runs)
                                                                : TPI_SUMS_DIFFER;
    if (found == TPI_SUMS_DIFFER)
        find_difference(self, item->site, tpi_elements(item) / tpi_parts_of(item->site));
    if (found != TPI_SUMS_AGREE)
        item->tolerance = not_compared;
}

static void recall_values(tpi_recall *self, tpi_cursor *in, tpi_item *item, bool has_untouched)
{
    const size_t size = tpi_size_of(item->type);
    const size_t count = tpi_elements(item);
    const unsigned char *const untouched =
        has_untouched ? tpi_skip_bytes(in, (count + CHAR_BIT - 1) / CHAR_BIT) : NULL;
    const unsigned char *const stored = tpi_skip_bytes(in, count * size);
    if (!stored)
        return;
    unsigned char *const values = keep(self, stored, count * size);
    for (size_t i = 0; untouched && item->poisoned && i < count; i++)
        if (untouched[i / CHAR_BIT] >> i % CHAR_BIT & 1)
            memset(values + i * size, item->poison, size);
    item->data = values;
    item->data_stride = (ptrdiff_t)item->width;
}

static void recall_output(tpi_recall *self, tpi_cursor *in, tpi_item *item,
                          const tpi_item *const runs[TPI_ROLE_COUNT])
{
    if (item->site->kind == TPI_SITE_ARRAY) {
        item->width = tpi_take_number(in);
        in->failed = in->failed || item->width > UINT32_MAX;
        if (self->is_old && tpi_was_bytes(item))
            item->width /= tpi_size_of(item->type);
    }
    const uint64_t stored = tpi_take_number(in);
    const uint64_t form = stored % TPI_STORED_IN_PLACE;

    /* Whether an output fits over its input can depend on the size of a page. */
    if (item->aliased != (stored >= TPI_STORED_IN_PLACE))
        item->tolerance = not_compared;
    if (form < TPI_STORED_DIGEST) {
        recall_values(self, in, item, form == TPI_STORED_SOME_VALUES);
        return;
    }
    const tpi_digest digest = take_digest(in);
    const tpi_cursor sums = take_sums(in, form);
    if (item->width == runs[TPI_REFERENCE]->width)
        recall_digest(self, digest, sums, item, runs);
}

static bool declares_the_same(tpi_recall *self, tpi_cursor *entry, const tpi_observation *own)
{
    if (entry->size == 0 || own->ending != TPI_FINISHED)
        return entry->size == 0 && own->ending == TPI_DROPPED;
    uint32_t declarations;
    tpi_take_bytes(entry, &declarations, sizeof declarations);
    self->is_old = declarations != tpi_digest_declarations(own);
    return !self->is_old || declarations == tpi_digest_old_declarations(own);
}

/* Whether each output of one run can be looked up in the other. */
static bool have_one_form(const tpi_observation *a, const tpi_observation *b)
{
    bool same = a->ending == b->ending && a->item_count == b->item_count;
    for (size_t i = 0; i < a->item_count && same; i++)
        same = a->items[i].site->identity == b->items[i].site->identity &&
               a->items[i].width == b->items[i].width && a->items[i].height == b->items[i].height &&
               tpi_is_compared(&a->items[i]) == tpi_is_compared(&b->items[i]);
    return same;
}

const tpi_observation *tpi_recall_case(tpi_recall *self, tpi_cursor entry,
                                       const tpi_observation *const runs[TPI_ROLE_COUNT])
{
    const tpi_observation *const own = runs[TPI_REFERENCE];
    tpi_observation *const seen = &self->seen;
    for (tpi_role role = 0; role < TPI_ROLE_COUNT; role++)
        if (runs[role]->fault || runs[role]->ending > TPI_DROPPED)
            return runs[role];
    *seen = *own;
    if (!have_one_form(own, runs[TPI_TESTED]))
        return refuse(self, "the reference's declarations differ from run to run.");
    const bool is_same = declares_the_same(self, &entry, own);
    if (entry.failed)
        return refuse(self, corrupt);
    if (!is_same)
        return give_fault(self, TPI_DIVERGED, NULL);
    if (own->ending != TPI_FINISHED)
        return seen;

    const size_t items_size = own->item_count * sizeof *own->items;
    const size_t results_size = own->result_count * sizeof *own->results;
    self->memory.size = 0;
    if (!tpi_extend(&self->memory,
                    items_size + results_size + entry.size + own->item_count * ALIGNMENT))
        return refuse(self, tp_status_text(TP_ERROR_MEMORY));
    self->memory.size = 0;
    seen->items = keep(self, own->items, items_size);
    seen->results = keep(self, own->results, results_size);

    recall_results(self, &entry, runs);
    for (size_t i = 0; i < own->item_count; i++)
        if (tpi_is_compared(&own->items[i]))
            recall_output(self, &entry, &seen->items[i],
                          (const tpi_item *[]){&own->items[i], &runs[TPI_TESTED]->items[i]});
    return entry.failed || entry.size ? refuse(self, corrupt) : seen;
}

void tpi_free_recall(tpi_recall *self)
{
    free(self->memory.bytes);
    free(self->results.bytes);
}
