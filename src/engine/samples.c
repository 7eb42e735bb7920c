/* Picks the few cases on which a routed test's code is surveyed. */
#include "engine/samples.h"

#include <xxhash.h>

enum {
    /* Long enough for a vector loop, and quick to run. */
    VARIED_SIZE = 128,
    MOST_BYTES = 8 << 20,
};

/* The product of the lengths, or for a body with none the most that it declared of anything. */
static uint64_t size_of_case(const tpi_observation *seen)
{
    uint64_t product = 1;
    uint64_t most = seen->draw_count > seen->result_count ? seen->draw_count : seen->result_count;
    bool has_lengths = false;
    for (const tpi_item *item = seen->items; item < seen->items + seen->item_count; item++) {

        has_lengths |= item->site->kind == TPI_SITE_LENGTH;
        if (item->site->kind == TPI_SITE_LENGTH)
            product *= item->value;
        else if (tpi_elements(item) > most)
            most = tpi_elements(item);
    }
    return has_lengths ? product : most;
}

/* Keeps the largest case below the limit, or failing that the smallest. */
static void offer(tpi_sample *sample, const tpi_case *tried, uint64_t size, uint64_t limit)
{
    const bool is_better =
        sample->size < limit ? size < limit && size > sample->size : size < sample->size;
    if (sample->is_taken && !is_better)
        return;
    sample->is_taken = true;
    sample->size = size;
    tpi_copy_case(&sample->chosen, tried);
}

void tpi_sample_case(tpi_samples *samples, const tpi_case *tried, const tpi_observation *seen)
{
    /* A short call may be scalar on every route, and a long one may have a kernel of its own. */
    static const uint64_t limits[TPI_SIZE_SAMPLES] = {8, 128, 2048, 300000};
    const uint64_t size = size_of_case(seen);
    size_t class = 0;
    while (class + 1 < TPI_SIZE_SAMPLES && size >= limits[class])
        class ++;
    offer(&samples->by_size[class], tried, size, limits[class]);
    const uint64_t variety = XXH3_64bits(tried->choices, sizeof tried->choices) + tried->pattern;
    if (size < VARIED_SIZE || !samples->varied[variety % TPI_VARIED_SAMPLES].is_taken)
        offer(&samples->varied[variety % TPI_VARIED_SAMPLES], tried, size, VARIED_SIZE);
}

void tpi_sample_new_code(tpi_samples *samples, const tpi_case *tried, uint64_t number,
                         const tpi_finding *finding)
{
    const tpi_observation *const reference = finding->seen[TPI_REFERENCE];
    const tpi_observation *const tested = finding->seen[TPI_TESTED];
    if ((!reference->reached_new_code && !tested->reached_new_code) || reference->fault ||
        tested->fault || finding->ending != TPI_FINISHED || reference->bytes > MOST_BYTES ||
        samples->new_code_count == TPI_NEW_CODE_SAMPLES)
        return;
    for (size_t i = 0; i < samples->new_code_count; i++)
        if (samples->new_code_numbers[i] == number)
            return;
    samples->new_code_numbers[samples->new_code_count] = number;
    tpi_copy_case(&samples->new_code[samples->new_code_count++], tried);
}

size_t tpi_list_samples(const tpi_samples *samples, bool deeply, tpi_case cases[TPI_MOST_SAMPLES])
{
    size_t count = 0;
    for (size_t i = 0; i < TPI_SIZE_SAMPLES; i++)
        if (samples->by_size[i].is_taken)
            tpi_copy_case(&cases[count++], &samples->by_size[i].chosen);
    for (size_t i = 0; deeply && i < TPI_VARIED_SAMPLES; i++)
        if (samples->varied[i].is_taken)
            tpi_copy_case(&cases[count++], &samples->varied[i].chosen);
    /* Some kernels are taken only when every pointer is aligned. */
    for (size_t i = 1; i < count; i += 2)
        memset(cases[i].places, TPI_PLACE_ALIGNED, sizeof cases[i].places);
    for (size_t i = 0; i < samples->new_code_count; i++)
        tpi_copy_case(&cases[count++], &samples->new_code[i]);
    return count;
}
