/* Tier names as people type them. */
#include "tier/list.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static const char separators[] = ", \t\r\n";

static bool spells(const char *word, size_t length, const char *name)
{
    return name && strlen(name) == length && strncasecmp(word, name, length) == 0;
}

static tpi_tier_set tier_spelled(const char *word, size_t length)
{
    for (tp_tier tier = 0; tier < TP_TIER_COUNT; tier++) {
        bool match = spells(word, length, tpi_tiers[tier].name);
        for (size_t i = 0; i < TPI_MAX_ALIASES; i++)
            match = match || spells(word, length, tpi_tiers[tier].aliases[i]);
        if (match)
            return tpi_tier_bit(tier);
    }
    return 0;
}

static void append(char text[TPI_MESSAGE_SIZE], const char *name)
{
    const size_t used = strlen(text);
    snprintf(text + used, TPI_MESSAGE_SIZE - used, "%s%s", used ? ", " : "", name);
}

bool tpi_parse_tier_list(const char *list, tpi_tier_list *parsed, char error[TPI_MESSAGE_SIZE])
{
    const size_t longest_quoted = 40;
    *parsed = (tpi_tier_list){0};
    for (list += strspn(list, separators); *list; list += strspn(list, separators)) {
        tpi_tier_set *const set = *list == '-' ? &parsed->left_out : &parsed->named;
        list += *list == '-' ? 1 + strspn(list + 1, " \t") : 0;
        const size_t length = strcspn(list, separators);
        const tpi_tier_set tier = tier_spelled(list, length);
        if (!tier) {
            char known[TPI_MESSAGE_SIZE];
            tpi_name_tiers(TPI_ALL_TIERS, known);
            snprintf(error, TPI_MESSAGE_SIZE, "unknown tier '%.*s'; the tiers are %.400s",
                     (int)(length < longest_quoted ? length : longest_quoted), list, known);
            return false;
        }
        *set |= tier;
        list += length;
    }
    const tpi_tier_set both = parsed->named & parsed->left_out;
    if (both)
        snprintf(error, TPI_MESSAGE_SIZE, "%s is both named and left out",
                 tpi_tiers[tpi_best_tier(both)].name);
    return !both;
}

bool tpi_parse_tiers(const char *list, tpi_tier_set *set, char error[TPI_MESSAGE_SIZE])
{
    tpi_tier_list parsed;
    const bool is_valid = tpi_parse_tier_list(list, &parsed, error);
    *set = tpi_tiers_in_list(parsed, TPI_ALL_TIERS);
    if (is_valid && parsed.left_out && !*set)
        snprintf(error, TPI_MESSAGE_SIZE, "every tier is left out");
    return is_valid && (*set || !parsed.left_out);
}

void tpi_name_tiers(tpi_tier_set set, char text[TPI_MESSAGE_SIZE])
{
    text[0] = '\0';
    for (tp_tier tier = 0; tier < TP_TIER_COUNT; tier++)
        if (set & tpi_tier_bit(tier))
            append(text, tpi_tiers[tier].name);
}

void tpi_name_missing(const tpi_cpu *cpu, tp_tier tier, char text[TPI_MESSAGE_SIZE])
{
    const tpi_tier_set needed = tpi_tier_closure(tier);
    text[0] = '\0';
    for (tp_tier step = 0; step < TP_TIER_COUNT; step++)
        for (const tpi_feature *feature = tpi_tiers[step].features; feature->name; feature++)
            if ((needed & tpi_tier_bit(step)) && !tpi_cpu_has_feature(cpu, feature))
                append(text, feature->name);
}
