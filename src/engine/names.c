/* The names that a search has met, and how each has fared on each tier. */
#include "engine/names.h"

#include "base/random.h"
#include "case/name.h"

#include <stdlib.h>

enum {
    FIRST_SLOTS = 4
};

static uint32_t *slot_of(const tpi_name_table *table, uint64_t key)
{
    size_t index = key;
    for (uint32_t number; (number = table->slots[index &= table->slot_count - 1]) &&
                          table->names[number - 1].key != key;)
        index++;
    return &table->slots[index];
}

static bool grow(tpi_name_table *table)
{
    const size_t slot_count = table->slot_count ? 2 * table->slot_count : FIRST_SLOTS;
    tpi_met_name *const names = slot_count / 2 <= TPI_MOST_NAMES
                                    ? reallocarray(table->names, slot_count / 2, sizeof *names)
                                    : NULL;
    table->names = names ? names : table->names;
    uint32_t *const slots = names ? calloc(slot_count, sizeof *slots) : NULL;
    if (!slots)
        return false;
    free(table->slots);
    table->slots = slots;
    table->slot_count = slot_count;
    for (uint32_t i = 0; i < table->count; i++)
        *slot_of(table, names[i].key) = i + 1;
    return true;
}

tpi_met_name *tpi_meet_name(tpi_name_table *table, const tpi_finding *finding)
{
    const tpi_observation *const seen = tpi_naming_side(finding);
    const uint32_t number = table->slots ? *slot_of(table, seen->name_key) : 0;
    table->names_may_vary |= seen->name_may_vary;
    if (number)
        return &table->names[number - 1];
    if ((!table->slots || 2 * table->count == table->slot_count) && !grow(table))
        return NULL;
    tpi_met_name *const name = &table->names[table->count++];
    *slot_of(table, seen->name_key) = (uint32_t)table->count;
    *name = (tpi_met_name){.key = seen->name_key};
    TPI_SET_TEXT(name->text, seen->name ? seen->name : table->fallback);
    name->is_selected = !*table->only || tpi_matches_globs(table->only, name->text);
    return name;
}

void tpi_count_name(tpi_name_table *table, tpi_met_name *name, tpi_tier_set tiers,
                    const tpi_finding *finding)
{
    const tpi_usage *const usage = &finding->seen[TPI_TESTED]->usage;
    const bool is_known =
        !usage->asked_in_call && (usage->pointers || (usage->owners && !usage->asked));
    TPI_EACH_TIER(tier, tiers & ~name->ran)
        name->code[tier] = is_known ? tpi_random(usage->pointers, usage->owners) | 1 : 0;
    name->ran |= tiers;
    table->selected_tiers |= tiers;
}

static tp_tier first_tier_with_same_code(const tpi_met_name *name, tp_tier own)
{
    TPI_EACH_TIER(tier, name->ran & tpi_tier_closure(own) & ~tpi_tier_bit(own))
        if (name->code[own] && name->code[tier] == name->code[own])
            return tier;
    return (tp_tier)TPI_NO_TIER;
}

void tpi_list_names(const tpi_name_table *table, tpi_verdict *verdict)
{
    const tpi_tier_set tier = tpi_tier_bit(verdict->tier);
    free(verdict->names);
    verdict->name_count = 0;
    verdict->names = calloc(table->count + 1, sizeof *verdict->names);
    for (size_t i = 0; verdict->names && i < table->count; i++) {
        const tpi_met_name *const name = &table->names[i];
        if (!(name->ran & tier))
            continue;
        tpi_named_result *const result = &verdict->names[verdict->name_count++];
        TPI_SET_TEXT(result->name, name->text);
        result->status = name->failed & tier ? TPI_STATUS_FAILED : TPI_STATUS_PASSED;
        result->same_as = first_tier_with_same_code(name, verdict->tier);
    }
}

void tpi_free_names(tpi_name_table *table)
{
    free(table->names);
    free(table->slots);
}
