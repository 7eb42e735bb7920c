/* Turns Criterion's set of tests into the driver's list. */
#include "listing.h"

#include "arguments.h"
#include "context.h"
#include "core/caller.h"
#include "engine/shard.h"
#include "registry.h"
#include "side/serve.h"

#include <criterion/options.h>
#include <math.h>
#include <stdlib.h>
#include <xxhash.h>

/* What the listed tests of one entry point into. */
typedef struct resource {
    struct criterion_test_params parameters;
    tpi_bytes framework_data;
} resource;

/* As Criterion has it, --timeout can shorten a timeout but not add one. */
static double timeout_of(const tpi_entry *entry)
{
    const struct criterion_test_extra_data *const suite = entry->suite->suite.data;
    const double own = entry->test->options.timeout;
    const double timeout = own > 0 || !suite ? own : suite->timeout;
    return criterion_options.timeout > 0 ? fmin(timeout, criterion_options.timeout) : timeout;
}

/* Criterion's filter saw only the tiers that a test lists. */
static void filter_unlisted_tiers(tpi_listed_test *listed)
{
    const tpi_entry *const entry = listed->context;
    const struct criterion_test_extra_data *const suite = entry->suite->suite.data;
    if (!entry->test->options.disabled && !(suite && suite->disabled))
        tpi_filter_tiers(listed, criterion_options.pattern);
}

static void list_entry(tpi_listing *listing, tpi_driver *driver, size_t number)
{
    tpi_entry *const entry = tpi_entries[number];
    const tp_test_ *const test = entry->test;
    resource own = {0};
    tpi_listed_test listed = {.test.written = *test,
                              .selected = entry->selected,
                              .number = listing->entry_count++,
                              .timeout = timeout_of(entry),
                              .context = entry};
    filter_unlisted_tiers(&listed);
    listing->has_demanded |= listed.demanded != 0;
    if (test->parameters && tpi_would_run(driver, &listed)) {
        own.parameters = test->parameters();
        if (!own.parameters.length)
            tpi_fail_with(driver->report.run.error, "%s/%s: it must have at least one parameter",
                          test->suite, test->name);
    }
    tpi_describe_test(&listed.test, number, &own.parameters, &own.framework_data);
    for (size_t i = 0; i == 0 || i < own.parameters.length; i++) {
        if (own.parameters.length) {
            listed.number += i > 0;
            listed.test.parameter_number = (int32_t)i;
            listed.test.parameter = (char *)own.parameters.params + i * own.parameters.size;
            listed.test.parameter_size = own.parameters.size;
        }
        tpi_put_bytes(&listing->tests, &listed, sizeof listed);
    }
    tpi_put_bytes(&listing->resources, &own, sizeof own);
    listing->resources.failed |= own.framework_data.failed;
}

/* What a run has selected so far. */
typedef struct selection {
    size_t registered; /* of Criterion's tests, so with one for each tier */
    size_t selected;
    size_t plain_tests;
    uint64_t digest;
} selection;

/* Criterion has applied the filter by disabling tests. */
static void select_tests(selection *self, struct criterion_suite_set *suite, tpi_driver *driver)
{
    const bool is_disabled = suite->suite.data && suite->suite.data->disabled;
    FOREACH_SET(struct criterion_test *test, suite->tests) {
        const tpi_instance *const instance = tpi_instance_of(test);
        const bool is_selected = !is_disabled && !test->data->disabled;
        self->registered++;
        self->selected += is_selected;
        self->digest = XXH64(test->category, strlen(test->category), self->digest + is_selected);
        self->digest = XXH64(test->name, strlen(test->name), self->digest);
        if (instance) {
            instance->entry->selected |= is_selected ? tpi_tier_bit(instance->tier) : 0;
            continue;
        }
        const size_t number = tpi_entry_count + self->plain_tests++;
        test->data->disabled |= tpi_portion_of_test(&driver->settings, number).index != 0;
        driver->has_other_tests |= is_selected;
    }
}

/* Criterion sorts its suites and tests by name, so their numbers do not depend on the link order.
 */
void tpi_list_tests(tpi_listing *listing, tpi_driver *driver, const struct criterion_test_set *set)
{
    char *const error = driver->report.run.error;
    selection tests = {0};
    for (size_t i = 0; i < tpi_entry_count; i++) {
        tpi_entries[i]->suite = NULL;
        tpi_entries[i]->selected = 0;
    }
    TPI_EACH_SUITE(suite, set) {
        select_tests(&tests, suite, driver);
        FOREACH_SET(const struct criterion_test *test, suite->tests) {
            const tpi_instance *const instance = tpi_instance_of(test);
            if (!instance || instance->entry->suite)
                continue;
            instance->entry->suite = suite;
            list_entry(listing, driver, instance->entry->number);
        }
    }
    driver->report.run.selection = tests.digest;
    tests.selected += listing->has_demanded;
    if (tpi_has_run_criterions_main() && tpi_linked_frameworks())
        tpi_fail_with(error, "this is Criterion's main, which would run no test of GoogleTest or "
                             "Catch2. Link tierparity-core in place of tierparity");
    else if (!tests.selected)
        tpi_refuse_empty_selection(tests.registered, criterion_options.pattern, error);
    if (listing->tests.failed || listing->resources.failed)
        tpi_fail_with(error, "cannot list the tests: %s", tp_status_text(TP_ERROR_MEMORY));
}

void tpi_release_parameters(tpi_listing *listing)
{
    resource *const resources = (resource *)listing->resources.bytes;
    for (size_t i = 0; i < listing->resources.size / sizeof *resources; i++) {
        if (resources[i].parameters.cleanup)
            resources[i].parameters.cleanup(&resources[i].parameters);
        free(resources[i].framework_data.bytes);
    }
    free(resources);
    listing->resources = (tpi_bytes){0};
}
