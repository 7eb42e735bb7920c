/* Criterion's JSON, with its text escaped. */
#include "base/escape.h"
#include "base/json_tree.h"
#include "output.h"
#include "output_test.h"

#include <stdlib.h>

static json_t *make_messages(const struct criterion_test_stats *test)
{
    if (test->test_status == CR_STATUS_SKIPPED)
        return json_pack("[o]",
                         tpi_json_text(test->message ? test->message : "The test was skipped."));
    json_t *messages = json_pack("[s*]", tpi_error_of(test));
    TPI_EACH_FAILED(assertion, test)
    for (const char *line = assertion->message; line; line = tpi_next_line(line)) {
        char *const text = tpi_located_line(assertion, line, "  ");
        messages = tpi_json_append(messages, text ? tpi_json_text(text) : NULL);
        free(text);
    }
    return messages;
}

static json_t *make_test(const struct criterion_test_stats *test)
{
    json_t *const object =
        json_pack("{so si ss}", "name", tpi_json_text(test->test->name), "assertions",
                  test->passed_asserts + test->failed_asserts, "status", tpi_status_of(test));
    if (test->test_status == CR_STATUS_PASSED && !tpi_error_of(test))
        return object;
    return tpi_json_put(object, "messages", make_messages(test));
}

/* The statistics of a suite and of the run have these members in common. */
#define MAKE_TOTALS(key, name, stats)                                                         \
    json_pack("{so sI sI sI sI}", key, tpi_json_text(name), "passed",                         \
              (json_int_t)(stats)->tests_passed, "failed", (json_int_t)(stats)->tests_failed, \
              "errored", (json_int_t)(stats)->tests_crashed, "skipped",                       \
              (json_int_t)(stats)->tests_skipped)

static json_t *make_suite(const struct criterion_suite_stats *suite)
{
    json_t *tests = json_array();
    for (const struct criterion_test_stats *test = suite->tests; test; test = test->next)
        tests = tpi_json_append(tests, make_test(test));
    return tpi_json_put(MAKE_TOTALS("name", suite->suite->name, suite), "tests", tests);
}

bool tpi_write_criterion_json(FILE *out, const struct criterion_global_stats *stats)
{
    json_t *suites = json_array();
    for (const struct criterion_suite_stats *suite = stats->suites; suite; suite = suite->next)
        suites = tpi_json_append(suites, make_suite(suite));
    json_t *const totals = MAKE_TOTALS("id", "Criterion v" TPI_CRITERION_VERSION, stats);
    return tpi_json_finish(out, tpi_json_put(totals, "test_suites", suites));
}
