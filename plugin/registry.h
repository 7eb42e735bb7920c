/* The program's parity tests, and the Criterion test that stands for each of their tiers. */
#ifndef TPI_PLUGIN_REGISTRY_H
#define TPI_PLUGIN_REGISTRY_H

#include "engine/job.h"

#include <criterion/types.h>

/* The name, in place of a tier's, of the one Criterion test that reports a test's bad options. */
#define TPI_INVALID_NAME "invalid"

struct tpi_entry;

/* One tier of one test. Criterion keeps a pointer to `data`, which leads back here. */
typedef struct tpi_instance {
    struct criterion_test_extra_data data;
    struct criterion_test test;
    struct tpi_entry *entry;
    tp_tier tier;
    char identifier[]; /* suite/name/tier */
} tpi_instance;

typedef struct tpi_entry {
    const tp_test_ *test;

    /* The rest is set only in the runner. */
    tpi_test_tiers tiers;
    tpi_instance *instances[TP_TIER_COUNT];
    tpi_tier_set selected; /* by the filter */
    tpi_tier_set running;
    size_t first_block; /* on the board, which has one for each parameter */
    size_t block_count;
    size_t first_verdict; /* in the report */
} tpi_entry;

/* In the order of registration, which is the same in the runner and in its workers. */
extern tpi_entry **tpi_entries;
extern size_t tpi_entry_count;

/* Null for a test that is not one of ours. Only for the runner. */
tpi_instance *tpi_instance_of(const struct criterion_test *test);

/* The number of the entry with this suite, and this name up to any "/"; tpi_entry_count if none. */
size_t tpi_find_entry(const char *suite, const char *name);

#endif
