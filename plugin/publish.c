/* Tells Criterion of the driver's results, as if it had run the tests itself. */
#include "publish.h"

#include "base/arithmetic.h"
#include "hooks.h"
#include "registry.h"
#include "report/soak.h"
#include "report/verdict.h"

#include <criterion/internal/ordered-set.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define LOG(event, ...) \
    (state.logger->log_##event ? state.logger->log_##event(__VA_ARGS__) : (void)0)

/* One verdict, as Criterion's statistics. */
typedef struct published_test {
    struct criterion_test_stats stats;
    /* With a parameter, a copy of the tier's test whose name ends in the parameter's number. */
    struct criterion_test of_parameter;
    char name[TPI_TITLE_SIZE + TPI_NAME_SIZE];
    struct criterion_suite_set *suite;
    bool ran;
} published_test;

/* A suite that the driver has started. */
typedef struct published_suite {
    struct published_suite *next;
    struct criterion_suite_set *set;
    struct criterion_ordered_set_node *withheld;
    bool is_published;
    struct criterion_suite_stats own; /* of its parity tests alone */
} published_suite;

static struct {
    const tpi_driver *driver;
    const struct criterion_logger *logger;
    published_test *tests; /* in the order of their logging */
    size_t test_count;
    published_suite *suites;
} state;

static published_suite *find_suite(const struct criterion_suite *wanted)
{
    published_suite *suite = state.suites;
    while (suite && &suite->set->suite != wanted)
        suite = suite->next;
    return suite;
}

/* The log */

static void announce(tpi_listed_test *listed)
{
    const tpi_entry *const entry = listed->context;
    published_suite *const suite =
        find_suite(&entry->suite->suite) ? NULL : calloc(1, sizeof *suite);
    if (suite) {
        *suite = (published_suite){
            .next = state.suites, .set = entry->suite, .own.suite = &entry->suite->suite};
        state.suites = suite;
        LOG(pre_suite, entry->suite);
    }
    TPI_EACH_TIER(tier, listed->due)
        if (!entry->instances[tier])
            tpi_make_instance(entry->number, tier, tp_tier_name(tier));
    TPI_EACH_TIER(tier, listed->running & listed->due) {
        LOG(pre_init, &entry->suite->suite, entry->instances[tier]);
        LOG(pre_test, &entry->suite->suite, entry->instances[tier]);
    }
}

/* Each failure is an assertion of its own. */
static void add_assertion(struct criterion_test_stats *test, const tpi_verdict *verdict,
                          size_t index)
{
    tpi_verdict one = *verdict;
    one.more_may_remain &= index + 1 >= one.failure_count;
    one.failure_count = tpi_min(one.failure_count, 1);
    one.failures = one.failure_count ? &one.failures[index] : NULL;
    const tpi_fault *const fault = &tpi_worst_failure(&one)->fault;
    struct criterion_assert_stats *const assertion = calloc(1, sizeof *assertion);
    char *const message = tpi_verdict_text(&one, &(tpi_invocation){program_invocation_name, true});
    test->failed_asserts++;
    if (!assertion || !message) {
        free(assertion);
        free(message);
        return;
    }
    test->file = fault->line ? fault->file : test->test->data->file_;
    test->progress = fault->line ? fault->line : test->test->data->line_;
    *assertion =
        (struct criterion_assert_stats){message, false, test->progress, test->file, test->asserts};
    test->asserts = assertion;
    LOG(assert, assertion);
}

static void log_verdict(struct criterion_test_stats *test, const tpi_verdict *verdict,
                        const tpi_tier_figures *figures)
{
    const struct criterion_test_extra_data *const data = test->test->data;
    const bool passed = verdict->outcome == TPI_PASSED;
    test->test_status = passed                ? CR_STATUS_PASSED
                        : tpi_failed(verdict) ? CR_STATUS_FAILED
                                              : CR_STATUS_SKIPPED;
    test->passed_asserts = (int)tpi_min(figures->assertions + passed, INT_MAX);
    test->signal = passed ? data->signal : 0;
    test->exit_code = passed ? data->exit_code : 0;
    test->elapsed_time = (float)figures->seconds;
    test->timed_out = figures->timed_out;
    test->crashed = verdict->outcome == TPI_NO_VERDICT && !figures->timed_out;
    test->file = data->file_;
    test->progress = data->line_;
    if (tpi_skipped(verdict))
        test->message = tpi_verdict_text(verdict, NULL);
    for (size_t i = 0; tpi_failed(verdict) && (i == 0 || i < verdict->failure_count); i++)
        add_assertion(test, verdict, i);
    if (test->timed_out)
        LOG(test_timeout, test);
    else
        LOG(post_test, test);
    LOG(post_fini, test);
}

static void log_results(tpi_listed_test *listed)
{
    const tpi_entry *const entry = listed->context;
    TPI_EACH_VERDICT(verdict, listed) {
        const bool ran = tpi_failed(verdict) || (listed->running & tpi_tier_bit(verdict->tier));
        /* A tier that cannot run is one skipped test, however many parameters there are. */
        if (!(listed->due & tpi_tier_bit(verdict->tier)) || (!ran && verdict->parameter > 0))
            continue;
        for (size_t i = 0; i < verdict->failure_count; i++)
            if (verdict->failures[i].has_case)
                tpi_keep_command(&verdict->failures[i], program_invocation_name);
        published_test *const test = &state.tests[state.test_count++];
        *test = (published_test){
            .stats.test = entry->instances[verdict->tier], .suite = entry->suite, .ran = ran};
        if (ran && verdict->parameter >= 0) {
            snprintf(test->name, sizeof test->name, "%s[%" PRId32 "]", test->stats.test->name,
                     verdict->parameter);
            test->of_parameter = *test->stats.test;
            test->of_parameter.name = test->name;
            test->stats.test = &test->of_parameter;
        }
        log_verdict(&test->stats, verdict, &listed->figures[verdict->tier]);
    }
}

bool tpi_start_publishing(tpi_driver *driver, size_t most_verdicts,
                          const struct criterion_logger *logger)
{
    state.driver = driver;
    state.logger = logger;
    state.tests = calloc(most_verdicts + 1, sizeof *state.tests);

    driver->sink = (tpi_sink){announce, log_results, tpi_show_soak_progress};
    return state.tests;
}

void tpi_withhold_tests(struct criterion_suite_set *set)
{
    published_suite *const suite = find_suite(&set->suite);
    if (!suite) {
        LOG(pre_suite, set);
        return;
    }
    for (struct criterion_ordered_set_node **link = &set->tests->first; *link;) {
        struct criterion_ordered_set_node *const node = *link;
        const tpi_instance *const instance = tpi_instance_of((struct criterion_test *)(node + 1));
        if (!instance || !(instance->entry->selected & tpi_tier_bit(instance->tier))) {
            link = &node->next;
            continue;
        }
        *link = node->next;
        node->next = suite->withheld;
        suite->withheld = node;
    }
}

/* The statistics and the hooks */

#define ADD_TOTALS(total, part)                            \
    do {                                                   \
        (total)->nb_tests += (part)->nb_tests;             \
        (total)->nb_asserts += (part)->nb_asserts;         \
        (total)->tests_skipped += (part)->tests_skipped;   \
        (total)->tests_failed += (part)->tests_failed;     \
        (total)->tests_crashed += (part)->tests_crashed;   \
        (total)->tests_passed += (part)->tests_passed;     \
        (total)->asserts_failed += (part)->asserts_failed; \
        (total)->asserts_passed += (part)->asserts_passed; \
    } while (0)

static void count_test(struct criterion_suite_stats *suite, const struct criterion_test_stats *test)
{
    suite->nb_tests++;
    suite->nb_asserts += (size_t)test->passed_asserts;
    suite->tests_skipped += test->test_status == CR_STATUS_SKIPPED;
    suite->tests_failed += test->test_status == CR_STATUS_FAILED;
    suite->tests_crashed += test->crashed;
    suite->tests_passed += test->test_status == CR_STATUS_PASSED;
    suite->asserts_failed += (size_t)test->failed_asserts;
    suite->asserts_passed += (size_t)test->passed_asserts;
}

static void call_hooks(struct criterion_test_stats *test)
{
    tpi_call_hooks(PRE_INIT, test->test);
    tpi_call_hooks(PRE_TEST, test->test);
    for (struct criterion_assert_stats *assertion = test->asserts; assertion;
         assertion = assertion->next)
        tpi_call_hooks(ASSERT, assertion);
    tpi_call_hooks(test->crashed ? TEST_CRASH : POST_TEST, test);
    if (!test->crashed)
        tpi_call_hooks(POST_FINI, test);
}

void tpi_publish_suite(struct criterion_suite_stats *stats)
{
    published_suite *const suite = find_suite(stats->suite);
    if (!suite || suite->is_published)
        return;
    suite->is_published = true;
    for (published_test *test = state.tests; test < state.tests + state.test_count; test++) {
        if (test->suite != suite->set)
            continue;
        test->stats.next = stats->tests;
        stats->tests = &test->stats;
        count_test(&suite->own, &test->stats);
        if (test->ran)
            call_hooks(&test->stats);
    }
    if (stats != &suite->own)
        ADD_TOTALS(stats, &suite->own);
}

void tpi_publish_totals(struct criterion_global_stats *stats)
{
    /* After --fail-fast, Criterion has not ended every suite, nor begun them all. */
    for (struct criterion_suite_stats *begun = stats->suites; begun; begun = begun->next)
        tpi_publish_suite(begun);
    for (published_suite *suite = state.suites; suite; suite = suite->next) {
        if (!suite->is_published) {
            tpi_publish_suite(&suite->own);
            suite->own.next = stats->suites;
            stats->suites = &suite->own;
            stats->nb_suites++;
        }
        ADD_TOTALS(stats, &suite->own);
    }
    stats->warnings += state.driver->logged.warnings;
    stats->errors += state.driver->logged.errors;
}

/* The end */

static void take_back_tests(struct criterion_suite_stats *suite)
{
    for (struct criterion_test_stats **link = &suite->tests; *link;)
        if ((uintptr_t)*link - (uintptr_t)state.tests < state.test_count * sizeof *state.tests)
            *link = (*link)->next;
        else
            link = &(*link)->next;
}

static void free_test(struct criterion_test_stats *test)
{
    while (test->asserts) {
        struct criterion_assert_stats *const assertion = test->asserts;
        test->asserts = assertion->next;
        free((void *)(uintptr_t)assertion->message);
        free(assertion);
    }
    free((void *)(uintptr_t)test->message);
}

void tpi_stop_publishing(struct criterion_global_stats *stats)
{
    for (struct criterion_suite_stats **link = &stats->suites; *link;) {
        const published_suite *const suite = find_suite((*link)->suite);
        take_back_tests(*link);
        if (suite && *link == &suite->own)
            *link = (*link)->next;
        else
            link = &(*link)->next;
    }
    while (state.suites) {
        published_suite *const suite = state.suites;
        struct criterion_ordered_set_node **end = &suite->set->tests->first;
        while (*end)
            end = &(*end)->next;
        *end = suite->withheld;
        state.suites = suite->next;
        free(suite);
    }
    for (size_t i = 0; i < state.test_count; i++)
        free_test(&state.tests[i].stats);
    free(state.tests);
    memset(&state, 0, sizeof state);
}
