/* Writes observations into a track, as values or as digests. */
#include "base/element.h"
#include "side/record/sums.h"
#include "side/record/track.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

enum {
    /* An output up to this many bytes is always stored as values. */
    SMALL_OUTPUT = 32,
    /* Of larger ones, about one byte in so many is. Under a tolerance the others have sums, which
     * show only a large difference. */
    EXACT_SHARE = 256,
    TOLERANT_SHARE = 128,
    FIRST_CREDIT = 4 << 10,
    /* A test whose outputs are all large gets the values of one, up to this size. */
    LARGEST_OUTPUT = 1 << 20,
};

static bool deserves_values(tpi_recorder *self, size_t bytes, bool tolerant)
{
    if (bytes <= SMALL_OUTPUT) {
        self->has_values = self->has_values || (tolerant && bytes);
        return true;
    }
    self->earned += bytes / (tolerant ? TOLERANT_SHARE : EXACT_SHARE);
    const bool is_first = tolerant && !self->has_values;
    if (bytes > LARGEST_OUTPUT || (!is_first && self->spent + bytes > FIRST_CREDIT + self->earned))
        return false;
    self->spent += bytes;
    self->has_values = self->has_values || tolerant;
    return true;
}

static void put_digest(tpi_bytes *out, tpi_digest digest)
{
    tpi_put_bytes(out, &digest.rule, sizeof digest.rule);
    tpi_put_bytes(out, &digest.value, sizeof digest.value);
}

static void put_sums(tpi_recorder *self)
{
    self->entry.failed |= self->sums.failed || self->results.failed;
    tpi_put_block(&self->entry, self->sums.bytes, self->sums.size);
    self->sums.size = 0;
}

static void put_sums_of_results(tpi_recorder *self, const tpi_observation *seen)
{
    for (tp_type type = 0; type < TP_TYPE_COUNT; type++) {
        const tpi_series series = tpi_series_of_results(seen, type, &self->results);
        if (series.count)
            tpi_put_sums(&self->sums, &series);
    }
    put_sums(self);
}

static void put_results(tpi_recorder *self, const tpi_observation *const runs[TPI_ROLE_COUNT])
{
    const tpi_result *const results = runs[TPI_REFERENCE]->results;
    const size_t count = runs[TPI_REFERENCE]->result_count;
    size_t bytes = 0;
    bool tolerant = false;
    for (size_t i = 0; i < count; i++) {
        bytes += tpi_size_of(results[i].site->type);
        tolerant = tolerant || tpi_is_tolerant(&results[i].tolerance);
    }
    if (!deserves_values(self, bytes, tolerant)) {
        tpi_put_number(&self->entry, tolerant ? TPI_STORED_SUMS : TPI_STORED_DIGEST);
        put_digest(&self->entry, tpi_digest_results(runs, TPI_REFERENCE, false));
        put_digest(&self->entry, tpi_digest_results(runs, TPI_REFERENCE, true));
        if (tolerant)
            put_sums_of_results(self, runs[TPI_REFERENCE]);
        return;
    }
    tpi_put_number(&self->entry, TPI_STORED_VALUES);
    for (size_t i = 0; i < count; i++)
        tpi_put_bytes(&self->entry, &results[i].bits, tpi_size_of(results[i].site->type));
}

static bool has_untouched(const tpi_item *const runs[TPI_ROLE_COUNT])
{
    const tpi_item *const item = runs[TPI_REFERENCE];
    for (size_t i = 0; i < tpi_elements(item); i++)
        if (tpi_is_untouched(runs, i / item->width, i % item->width))
            return true;
    return false;
}

static void put_untouched(tpi_bytes *out, const tpi_item *const runs[TPI_ROLE_COUNT])
{
    const tpi_item *const item = runs[TPI_REFERENCE];
    for (size_t first = 0; first < tpi_elements(item); first += CHAR_BIT) {
        unsigned bits = 0;
        for (size_t i = first; i < first + CHAR_BIT && i < tpi_elements(item); i++)
            bits |= (unsigned)tpi_is_untouched(runs, i / item->width, i % item->width)
                    << i % CHAR_BIT;
        tpi_put_bytes(out, &bits, 1);
    }
}

static void put_output(tpi_recorder *self, const tpi_item *const runs[TPI_ROLE_COUNT])
{
    const tpi_item *const item = runs[TPI_REFERENCE];
    const size_t row_size = item->width * tpi_size_of(item->type);
    const bool tolerant = tpi_is_tolerant(&item->tolerance) && !isinf(item->tolerance.abs);
    tpi_stored_form form = tolerant ? TPI_STORED_SUMS : TPI_STORED_DIGEST;
    if (deserves_values(self, row_size * item->height, tolerant))
        form = has_untouched(runs) ? TPI_STORED_SOME_VALUES : TPI_STORED_VALUES;
    if (item->site->kind == TPI_SITE_ARRAY)
        tpi_put_number(&self->entry, item->width);
    tpi_put_number(&self->entry, form + (item->aliased ? TPI_STORED_IN_PLACE : 0));
    if (form >= TPI_STORED_DIGEST) {
        put_digest(&self->entry, tpi_digest_output(runs, TPI_REFERENCE));
        if (form == TPI_STORED_SUMS) {
            const tpi_series series = tpi_series_of_output(runs);
            tpi_put_sums(&self->sums, &series);
            put_sums(self);
        }
        return;
    }
    if (form == TPI_STORED_SOME_VALUES)
        put_untouched(&self->entry, runs);
    for (size_t row = 0; row < item->height && row_size; row++)
        tpi_put_bytes(&self->entry, tpi_row_of(item, row), row_size);
}

void tpi_record_case(tpi_recorder *self, const tpi_case *recorded,
                     const tpi_observation *const runs[TPI_ROLE_COUNT])
{
    const tpi_observation *const seen = runs[TPI_REFERENCE];
    self->entry.size = 0;
    if (seen->ending == TPI_FINISHED) {
        const uint32_t declarations = tpi_digest_declarations(seen);
        tpi_put_bytes(&self->entry, &declarations, sizeof declarations);
        put_results(self, runs);
        for (size_t i = 0; i < seen->item_count; i++)
            if (tpi_is_compared(&seen->items[i]))
                put_output(self,
                           (const tpi_item *[]){&seen->items[i], &runs[TPI_TESTED]->items[i]});
    }
    self->track.failed = self->track.failed || self->entry.failed;
    tpi_put_case(&self->track, recorded);
    tpi_put_number(&self->track, self->entry.size);
    tpi_put_bytes(&self->track, self->entry.bytes, self->entry.size);
}

void tpi_free_recorder(tpi_recorder *self)
{
    free(self->track.bytes);
    free(self->entry.bytes);
    free(self->sums.bytes);
    free(self->results.bytes);
}
