/* Turns Criterion's set of tests into the driver's list. */
#ifndef TPI_PLUGIN_LISTING_H
#define TPI_PLUGIN_LISTING_H

#include "engine/driver.h"

#include <criterion/internal/ordered-set.h>
#include <criterion/types.h>

#define TPI_EACH_SUITE(suite, set)                                \
    FOREACH_SET(struct criterion_suite_set *suite, (set)->suites) \
        if (suite->tests)

/* It starts as zeros. Each listed test has its tpi_entry as its context. */
typedef struct tpi_listing {
    tpi_bytes tests;     /* of tpi_listed_test */
    tpi_bytes resources; /* that they point into */
    bool has_demanded;   /* the filter is the name of a tier that its test does not list */
    size_t entry_count;  /* listed so far */
} tpi_listing;

/* Lists every parity test, in Criterion's order, and disables the plain tests of other shards. If
 * it cannot, the driver's report has an error. */
void tpi_list_tests(tpi_listing *listing, tpi_driver *driver, const struct criterion_test_set *set);

/* Calls each list of parameters' cleanup. The tests must not be run afterwards. */
void tpi_release_parameters(tpi_listing *listing);

#endif
