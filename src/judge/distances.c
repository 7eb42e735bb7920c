/* Adds the values of a case that passed to a histogram. */
#include "judge/distances.h"

#include "base/element.h"

#include <math.h>

static size_t part_of(size_t count, size_t part, size_t whole)
{
    return part == whole ? count : count * part / whole;
}

static void count_pair(tpi_histogram *histogram, tp_type type, uint64_t expected, uint64_t actual,
                       const tp_tolerance *tolerance)
{
    tp_comparison result = {0};
    if (expected != actual)
        tp_compare(type, &expected, &actual, 1, &(tp_tolerance){.mask = tolerance->mask}, &result);
    const bool infinite = result.max_ulp == TP_ULP_INFINITE && tpi_is_float(type);
    histogram->counts[infinite ? TPI_BUCKET_INFINITE : tpi_bucket_of(result.max_ulp)]++;
}

static bool is_poison(const tpi_item *item, uint64_t bits)
{
    return item->poisoned && bits == tpi_poison_bits(item);
}

static void count_item(tpi_histogram *histogram, const tpi_item *expected, const tpi_item *actual,
                       size_t count, bool all_written)
{
    const tp_type type = expected->type;
    for (size_t row = 0; count > 0; row++) {
        const size_t width = count < expected->width ? count : expected->width;
        const void *const rows[] = {tpi_row_of(expected, row), tpi_row_of(actual, row)};
        count -= width;
        if (all_written && !expected->tolerance.mask) {
            tpi_count_distances(type, rows[TPI_REFERENCE], rows[TPI_TESTED], width, histogram);
            continue;
        }
        for (size_t i = 0; i < width; i++) {
            const uint64_t bits[] = {tpi_load(type, rows[TPI_REFERENCE], i),
                                     tpi_load(type, rows[TPI_TESTED], i)};
            if (!is_poison(expected, bits[TPI_REFERENCE]) || !is_poison(actual, bits[TPI_TESTED]))
                count_pair(histogram, type, bits[TPI_REFERENCE], bits[TPI_TESTED],
                           &expected->tolerance);
        }
    }
}

static bool counts(const tpi_item *item)
{
    return tpi_is_compared(item) && !isinf(item->tolerance.abs);
}

void tpi_count_part(tpi_histogram *histogram, const tpi_finding *finding, size_t part, size_t whole)
{
    if (!finding->max_ulp) {
        histogram->counts[0] += part_of(finding->compared, part, whole);
        return;
    }
    const tpi_observation *const reference = finding->seen[TPI_REFERENCE];
    const tpi_observation *const tested = finding->seen[TPI_TESTED];
    size_t declared = reference->result_count;
    for (size_t i = 0; i < reference->item_count; i++)
        declared += tpi_is_compared(&reference->items[i]) ? tpi_elements(&reference->items[i]) : 0;
    const bool all_written = declared == finding->compared + finding->not_compared;

    for (size_t i = 0; i < reference->item_count; i++)
        if (counts(&reference->items[i]))
            count_item(histogram, &reference->items[i], &tested->items[i],
                       part_of(tpi_elements(&reference->items[i]), part, whole), all_written);
    for (size_t i = 0; i < part_of(reference->result_count, part, whole); i++) {
        const tpi_result *const expected = &reference->results[i];
        if (!isinf(expected->tolerance.abs))
            count_pair(histogram, expected->site->type, expected->bits, tested->results[i].bits,
                       &expected->tolerance);
    }
}
