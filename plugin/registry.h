/* The program's parity tests, and the Criterion test that stands for each of their tiers. */
#ifndef TPI_PLUGIN_REGISTRY_H
#define TPI_PLUGIN_REGISTRY_H

#include "tier/table.h"

#include <criterion/types.h>
#include <tierparity/internal/test.h>

typedef struct tpi_entry {
    const tp_test_ *test;
    size_t number; /* in tpi_entries */

    /* The rest is set only in the runner. A test with bad options has one instance, in scalar's
     * place, to report them. */
    struct criterion_test *instances[TP_TIER_COUNT];
    struct criterion_suite_set *suite;
    tpi_tier_set selected; /* by the filter */
} tpi_entry;

/* One tier of one test. Criterion keeps a pointer to `data`, which leads back here. */
typedef struct tpi_instance {
    struct criterion_test_extra_data data;
    struct criterion_test test;
    tpi_entry *entry;
    tp_tier tier;
    char identifier[]; /* suite/name/tier */
} tpi_instance;

/* In the order of registration, which is the same in every start of the program. */
extern tpi_entry **tpi_entries;
extern size_t tpi_entry_count;

/* Criterion's description of a tier of an entry. It is never freed. */
struct criterion_test *tpi_make_instance(size_t entry_number, tp_tier tier, const char *suffix);

/* Null for a test that is not one of ours. */
tpi_instance *tpi_instance_of(const struct criterion_test *test);

#endif
