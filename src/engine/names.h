/* The names that a search has met, and how each has fared on each tier. */
#ifndef TPI_ENGINE_NAMES_H
#define TPI_ENGINE_NAMES_H

#include "base/bytes.h"
#include "judge/judge.h"
#include "result/verdict.h"

typedef struct tpi_met_name {
    uint64_t key;
    bool is_selected; /* by TIERPARITY_ONLY */
    tpi_tier_set ran;
    tpi_tier_set failed;
    /* For each tier, a digest of the functions that its first case called; 0 if they are unknown.
     */
    uint64_t code[TP_TIER_COUNT];
    char text[TPI_TITLE_SIZE];
} tpi_met_name;

/* The caller sets the first two, and leaves the rest as zeros. */
typedef struct tpi_name_table {
    const char *fallback; /* for a case that has no name */
    const char *only;     /* globs; empty for all */

    tpi_met_name *names; /* in the order of meeting */
    size_t count;
    uint32_t *slots; /* twice as many as there is room for names; each is a number + 1, or 0 */
    size_t slot_count;
    tpi_tier_set selected_tiers; /* that have run a selected name */
    bool names_may_vary;         /* with more than a case's choices */
} tpi_name_table;

/* The entry of a finding's name, valid until the next call. Null if there is no room for it. */
tpi_met_name *tpi_meet_name(tpi_name_table *table, const tpi_finding *finding);

/* Notes that these tiers have run the case. */
void tpi_count_name(tpi_name_table *table, tpi_met_name *name, tpi_tier_set tiers,
                    const tpi_finding *finding);

/* Gives a verdict the names that its tier has run. */
void tpi_list_names(const tpi_name_table *table, tpi_verdict *verdict);

void tpi_free_names(tpi_name_table *table);

#endif
