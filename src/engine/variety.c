/* Watches the reference's results, and warns of those that a comparison learns little from. */
#include "engine/variety.h"

#include "base/element.h"
#include "base/random.h"

enum {
    /* Once every result has varied, one case in so many is looked at. */
    SAMPLING_PERIOD = 16,
    /* With fewer cases than this, a result may well be constant or NaN. */
    ENOUGH_CASES = 32,
    MOSTLY_NAN_PERCENT = 95,
};

static tpi_watched *watch(tpi_variety *variety, const tp_site_ *site, uint64_t bits)
{
    for (size_t i = 0; i < variety->watched_count; i++)
        if (variety->watched[i].site->identity == site->identity)
            return &variety->watched[i];
    if (variety->watched_count == TPI_WATCHED_RESULTS)
        return NULL;
    variety->unvaried_count++;
    variety->watched[variety->watched_count] = (tpi_watched){.site = site, .first_bits = bits};
    return &variety->watched[variety->watched_count++];
}

static void see_value(tpi_variety *variety, tpi_watched *watched, uint64_t bits)
{
    if (!watched->varied && bits != watched->first_bits) {
        watched->varied = true;
        variety->unvaried_count--;
    }
}

static void sample(tpi_watched *watched, tp_type type, uint64_t bits)
{
    watched->samples++;
    watched->nans += tpi_is_nan(type, bits);
}

static void watch_item(tpi_variety *variety, const tpi_item *item, uint64_t word)
{
    const uint64_t poison = tpi_poison_bits(item);
    tpi_watched *watched = NULL;
    for (size_t row = 0; row < item->height && !(watched && watched->varied); row++)
        for (size_t i = 0; i < item->width && !(watched && watched->varied); i++) {
            const uint64_t bits = tpi_load(item->type, tpi_row_of(item, row), i);
            if (item->poisoned && bits == poison)
                continue;
            watched = watched ? watched : watch(variety, item->site, bits);
            if (!watched)
                return;
            see_value(variety, watched, bits);
        }
    if (!watched)
        return;
    const uint64_t bits =
        tpi_load(item->type, tpi_row_of(item, tpi_below(word << 32, item->height)),
                 tpi_below(word, item->width));
    watched->cases++;
    if (!item->poisoned || bits != poison)
        sample(watched, item->type, bits);
}

static void watch_results(tpi_variety *variety, const tpi_observation *seen)
{
    const uint64_t word = tpi_random(0, variety->cases);
    for (const tpi_item *item = seen->items; item < seen->items + seen->item_count; item++) {
        variety->has_inputs = variety->has_inputs || item->site->kind != TPI_SITE_OUT;
        if (tpi_is_compared(item))
            watch_item(variety, item, word);
    }
    variety->has_inputs = variety->has_inputs || seen->draw_count;
    const size_t most_results = 4096;
    for (size_t i = 0; i < seen->result_count && i < most_results; i++) {
        const tpi_result *const result = &seen->results[i];
        tpi_watched *const watched = watch(variety, result->site, result->bits);
        if (watched) {
            watched->cases++;
            see_value(variety, watched, result->bits);
            sample(watched, result->site->type, result->bits);
        }
    }
}

void tpi_watch_variety(tpi_variety *variety, const tpi_observation *seen)
{
    variety->cases++;
    if (variety->unvaried_count || variety->cases < ENOUGH_CASES ||
        variety->cases % SAMPLING_PERIOD == 0)
        watch_results(variety, seen);
}

void tpi_warn_of_variety(const tpi_variety *variety, tpi_verdict *verdict)
{
    for (const tpi_watched *watched = variety->watched;
         watched < variety->watched + variety->watched_count; watched++) {
        char name[TPI_NAME_SIZE];
        tpi_name_site(name, watched->site);
        if (watched->samples >= ENOUGH_CASES &&
            watched->nans * 100 >= watched->samples * MOSTLY_NAN_PERCENT)
            tpi_warn(verdict, TPI_WARN_MOSTLY_NAN, name);
        else if (variety->has_inputs && watched->cases >= ENOUGH_CASES && !watched->varied)
            tpi_warn(verdict, TPI_WARN_CONSTANT, name);
    }
}
