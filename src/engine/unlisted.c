/* Finds the kernel entries that no test of a run lists, and the tests that should run them too. */
#include "engine/unlisted.h"

#include <stdlib.h>

tpi_tier_set tpi_addable_tiers(const tpi_listed_test *listed, const tpi_settings *settings)
{
    return listed->tiers.unlisted & listed->allowed & ~listed->selected &
           (settings->tiers ? settings->tiers : TPI_ALL_TIERS);
}

static int compare_functions(const void *left, const void *right)
{
    const uint64_t a = *(const uint64_t *)left;
    const uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

/* Those that a test has run on its cases, and those that a test which calls their kernel answers
 * for without running them. Sorted. */
static tpi_bytes list_settled_functions(const tpi_listed_test *tests, size_t count)
{
    tpi_bytes functions = {0};
    for (const tpi_listed_test *listed = tests; listed < tests + count; listed++) {
        const tpi_tier_set not_run =
            listed->tiers.left_out | (listed->tiers.named & ~listed->running);
        TPI_EACH_NOTE(const tpi_entry_note, entry, listed->notes.entries)
            if (entry->function &&
                ((entry->has_run && listed->declares) || (not_run & tpi_tier_bit(entry->tier))))
                tpi_put_bytes(&functions, &entry->function, sizeof entry->function);
        functions.failed |= listed->notes.entries.failed;
    }
    if (functions.size)
        qsort(functions.bytes, functions.size / sizeof(uint64_t), sizeof(uint64_t),
              compare_functions);
    return functions;
}

bool tpi_find_unlisted_tiers(tpi_listed_test *tests, size_t count, const tpi_settings *settings)
{
    const tpi_bytes settled = list_settled_functions(tests, count);
    for (tpi_listed_test *listed = tests; listed < tests + count; listed++) {
        const tpi_tier_set addable = listed->declares ? tpi_addable_tiers(listed, settings) : 0;
        listed->due = 0;
        TPI_EACH_NOTE(const tpi_entry_note, entry, listed->notes.entries)
            if ((addable & tpi_tier_bit(entry->tier)) &&
                !(settled.size &&
                  bsearch(&entry->function, settled.bytes, settled.size / sizeof(uint64_t),
                          sizeof(uint64_t), compare_functions)))
                listed->due |= tpi_tier_bit(entry->tier);
    }
    free(settled.bytes);
    return !settled.failed;
}
