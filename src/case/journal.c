/* Writes a side's journal. */
#include "case/journal.h"

#include "base/arithmetic.h"
#include "base/paint.h"
#include "base/random.h"
#include "case/context.h"
#include "case/input.h"
#include "case/limits.h"
#include "compare/rule.h"
#include "os/module.h"

#include <math.h>
#include <xxhash.h>

enum {
    /* After its first runs, one of a declaration's values in so many runs is looked at for NaN. */
    FIRST_SAMPLED_RUNS = 32,
    SAMPLING_PERIOD = 16,
    /* With these facts, more values of a declaration have nothing to add. */
    SETTLED = TPI_WAS_WRITTEN | TPI_HAD_OTHER_VALUE | TPI_WOULD_FAIL_AS_ZERO,
    /* A longer buffer is mostly pages that were never touched. */
    LONGEST_READ = 1 << 26,
};

uint64_t tpi_identify_function(tp_function_ function)
{
    const uintptr_t address = (uintptr_t)function;
    tpi_loaded_segment segment;
    if (!tpi_find_segment(address, &segment))
        return tpi_random(address, 0) | 1;
    return XXH64(segment.path, strlen(segment.path), address - segment.base) | 1;
}

void tpi_note_entries(tpi_journal *journal, const tp_kernel_ *kernel,
                      const tp_kernel_entry_ *chosen)
{
    const tp_kernel_entry_ *const end = kernel->entries + kernel->count;
    for (const tp_kernel_entry_ *entry = kernel->entries; entry < end; entry++) {
        const uint32_t index = __atomic_fetch_add(&journal->counts.entries, 1, __ATOMIC_RELAXED);
        if (index < TPI_JOURNAL_ENTRIES)
            journal->entries[index] = (tpi_entry_note){tpi_identify_function(entry->function),
                                                       entry->tier, entry == chosen};
        else
            __atomic_fetch_or(&journal->counts.lost_tiers, tpi_tier_bit(entry->tier),
                              __ATOMIC_RELAXED);
    }
}

static tpi_output_note *add_note(tpi_journal *journal, const tp_site_ *site)
{
    const uint64_t identity =
        XXH64(site->name, strlen(site->name),
              XXH64(site->file, strlen(site->file),
                    (uint64_t)site->line << 16 | site->kind << 8 | site->type));
    tpi_output_note *note = journal->outputs;
    while (note < journal->outputs + journal->counts.outputs && note->site != identity)
        note++;
    if (note == journal->outputs + TPI_JOURNAL_OUTPUTS)
        return NULL;
    if (note == journal->outputs + journal->counts.outputs) {
        *note = (tpi_output_note){
            .site = identity, .kind = site->form & TPI_FORM_SCALAR ? TPI_SITE_RESULT : site->kind};
        tpi_name_site(note->name, site);
        __atomic_fetch_add(&journal->counts.outputs, 1, __ATOMIC_RELEASE);
    }
    return note;
}

/* Counts a run of the declaration. Null if the journal is full. */
static tpi_output_note *start_note(tpi_journal *journal, const tp_site_ *site,
                                   const tp_tolerance *tolerance, unsigned facts)
{
    struct tpi_noted_site *const noted =
        &tpi_context.remembered.sites[(uintptr_t)site / sizeof *site % TPI_REMEMBERED_SITES];
    if (noted->site != site)
        *noted = (struct tpi_noted_site){site, add_note(journal, site)};
    if (noted->note) {
        noted->note->runs++;
        noted->note->facts |= facts | (isinf(tolerance->abs) ? 0 : TPI_WAS_BOUNDED);
    }
    return noted->note;
}

static bool is_settled(const tpi_output_note *note)
{
    return (note->facts & SETTLED) == SETTLED;
}

/* `bits` has the element's components, with 0 for one that was not written. */
static void note_value(tpi_output_note *note, tp_type element, const tp_tolerance *tolerance,
                       const uint64_t bits[2])
{
    const uint64_t both = bits[0] ^ (bits[1] ? tpi_random(bits[1], 0) : 0);
    if (!(note->facts & TPI_HAD_VALUE))
        note->first_bits = both;
    note->facts |= TPI_HAD_VALUE | (both != note->first_bits ? TPI_HAD_OTHER_VALUE : 0);
    if (note->facts & TPI_WOULD_FAIL_AS_ZERO)
        return;
    const tp_type type = tpi_component_of(element);
    const uint64_t zeros[2] = {0};
    uint64_t numbers[2] = {0};
    for (size_t part = 0; part < 2; part++)
        if (tpi_is_finite(type, bits[part]) &&
            (tpi_is_float(type) ? tpi_magnitude_bits(type, bits[part]) : bits[part]))
            tpi_store(type, numbers, part, bits[part]);
    if (!numbers[0] && !numbers[1])
        return;
    tp_comparison result;
    tp_compare(element, numbers, zeros, 1, tolerance, &result);
    note->facts |= TPI_WAS_NOT_ZERO | (result.mismatches ? TPI_WOULD_FAIL_AS_ZERO : 0);
}

static bool wants_sample(const tpi_output_note *note)
{
    return note->runs <= FIRST_SAMPLED_RUNS || note->runs % SAMPLING_PERIOD == 0;
}

static void note_sample(tpi_output_note *note, tp_type type, uint64_t bits)
{
    note->samples++;
    note->nans += tpi_is_nan(type, bits);
}

static bool is_poison(const tpi_item *item, uint64_t bits)
{
    return item->poisoned && bits == tpi_poison_bits(item);
}

static bool has_changed(const tpi_item *inout)
{
    const size_t size = tpi_size_of(inout->type);
    unsigned char *const original = tpi_context.storage.band;
    for (size_t row = 0; row < inout->height; row++)
        for (size_t first = 0; first < inout->width; first += TPI_BAND_SIZE / size) {
            const size_t count = tpi_min(inout->width - first, TPI_BAND_SIZE / size);
            tpi_fill_input(tpi_context.current, inout, row * inout->width + first, count, original);
            if (memcmp(original, (const char *)tpi_row_of(inout, row) + first * size,
                       count * size) != 0)
                return true;
        }
    return false;
}

static void note_row(tpi_output_note *note, const tpi_item *item, const tp_tolerance *limits,
                     size_t row)
{
    const unsigned char *const values = tpi_row_of(item, row);
    const size_t parts = tpi_parts_of(item->site);
    const size_t size = tpi_size_of(item->type);
    const bool is_uniform = !limits->abs_each && memcmp(values, values + parts * size,
                                                        (item->width - parts) * size) == 0;
    for (size_t i = 0; i < (is_uniform ? 1 : item->width) && !is_settled(note); i += parts) {
        uint64_t bits[2] = {0};
        bool is_written = false;
        for (size_t part = 0; part < parts; part++) {
            const uint64_t held = tpi_load(item->type, values, i + part);
            bits[part] = is_poison(item, held) ? 0 : held;
            is_written |= !is_poison(item, held);
        }
        if (!is_written)
            continue;
        const tp_tolerance tolerance = tpi_limits_from(item, limits, row * item->width + i);
        note->facts |= TPI_WAS_WRITTEN;
        note_value(note, tpi_element_type(item), &tolerance, bits);
    }
}

/* `axis` is 0 for a part of the columns, and 1 for a part of the rows. */
static bool is_part_written(const tpi_item *item, size_t axis, size_t part)
{
    const size_t size = tpi_size_of(item->type);
    size_t from[] = {0, 0};
    size_t to[] = {item->width, item->height};
    from[axis] = (to[axis] * part + TPI_OUTPUT_PARTS - 1) / TPI_OUTPUT_PARTS;
    to[axis] = (to[axis] * (part + 1) + TPI_OUTPUT_PARTS - 1) / TPI_OUTPUT_PARTS;
    for (size_t row = from[1]; row < to[1]; row++)
        if (!tpi_is_painted((const unsigned char *)tpi_row_of(item, row) + from[0] * size,
                            (to[0] - from[0]) * size, item->poison))
            return true;
    return false;
}

static void note_written_parts(tpi_output_note *note, const tpi_item *item)
{
    for (size_t axis = 0; axis < 2; axis++) {
        if ((axis ? item->height : item->width) < TPI_OUTPUT_PARTS ||
            __builtin_popcount(note->written_parts[axis]) >= TPI_ENOUGH_WRITTEN_PARTS)
            continue;
        note->divided_runs[axis]++;
        for (size_t part = 0; part < TPI_OUTPUT_PARTS; part++)
            if (!(note->written_parts[axis] >> part & 1) && is_part_written(item, axis, part))
                note->written_parts[axis] |= (uint8_t)(1U << part);
    }
}

static void note_item(tpi_output_note *note, const tpi_item *item)
{
    if (item->site->kind == TPI_SITE_INOUT && !(note->facts & TPI_WAS_WRITTEN) &&
        !has_changed(item))
        return;
    if (item->site->kind == TPI_SITE_OUT)
        note_written_parts(note, item);
    if (!is_settled(note)) {
        const tp_tolerance limits = tpi_limits_of((const tpi_item *[]){item, item});
        for (size_t row = 0; row < item->height && !is_settled(note); row++)
            note_row(note, item, &limits, row);
    }
    if (!wants_sample(note))
        return;
    const uint64_t word = tpi_random(0, note->runs);
    const uint64_t bits =
        tpi_load(item->type, tpi_row_of(item, tpi_below(word << 32, item->height)),
                 tpi_below(word, item->width));
    if (!is_poison(item, bits))
        note_sample(note, item->type, bits);
}

static void note_result(tpi_journal *journal, const tpi_result *result, unsigned facts)
{
    tpi_output_note *const note =
        start_note(journal, result->site, &result->tolerance, facts | TPI_WAS_WRITTEN);
    if (note && !is_settled(note))
        note_value(note, result->site->type, &result->tolerance, (uint64_t[]){result->bits, 0});
    if (note && wants_sample(note))
        note_sample(note, result->site->type, result->bits);
}

void tpi_note_outputs(tpi_journal *journal)
{
    const tpi_observation *const seen = tpi_context.seen;
    const tpi_counts *const counts = &tpi_context.counts;
    const bool has_inputs =
        counts->lengths || counts->choices || counts->operands || seen->draw_count;
    const unsigned facts = (has_inputs ? TPI_HAD_INPUTS : 0) | (seen->checks ? TPI_HAD_CHECKS : 0);
    /* An output that lies over an input holds values whether or not they were written. */
    for (const tpi_item *item = seen->items; item < seen->items + seen->item_count; item++) {
        if (!tpi_is_compared(item) || item->aliased || !tpi_elements(item) ||
            tpi_elements(item) > LONGEST_READ)
            continue;
        tpi_output_note *const note = start_note(journal, item->site, &item->tolerance, facts);
        if (note)
            note_item(note, item);
    }
    for (size_t i = 0; i < seen->result_count; i++)
        note_result(journal, &seen->results[i], facts);
}

void tpi_note_expectation(tpi_journal *journal, const tpi_result *checked)
{
    note_result(journal, checked, 0);
}
