/* Criterion's JUnit XML, with its text escaped and with the reasons for skips. */
#include "base/escape.h"
#include "output.h"
#include "output_test.h"

#include <stdlib.h>

static bool write_assertions(FILE *out, const struct criterion_test_stats *test)
{
    TPI_EACH_FAILED(assertion, test)
    for (const char *line = assertion->message; line; line = tpi_next_line(line)) {
        char *const text = tpi_located_line(assertion, line, "        ");
        if (!text)
            return false;
        tpi_write_markup(out, text);
        fputc('\n', out);
        free(text);
    }
    return true;
}

static bool write_failure(FILE *out, const struct criterion_test_stats *test)
{
    const char *const error = tpi_error_of(test);
    if (error)
        fprintf(out, "      <error type=\"%s\" message=\"%s\">",
                test->crashed ? "crash" : "timeout", error);
    else
        fprintf(out, "      <failure type=\"assert\" message=\"%d assertion(s) failed.\">",
                test->failed_asserts);
    const bool written = write_assertions(out, test);
    fputs(error ? "</error>\n" : "</failure>\n", out);
    return written;
}

static void write_attribute(FILE *out, const char *name, const char *text)
{
    fprintf(out, " %s=\"", name);
    tpi_write_markup(out, text);
    fputc('"', out);
}

static bool write_test(FILE *out, const struct criterion_test_stats *test)
{
    fputs("    <testcase", out);
    write_attribute(out, "name", test->test->name);
    write_attribute(out, "classname", test->test->category);
    fprintf(out, " assertions=\"%d\" status=\"%s\" time=\"%.3f\">\n",
            test->passed_asserts + test->failed_asserts, tpi_status_of(test),
            (double)test->elapsed_time);
    bool written = true;
    if (test->test_status == CR_STATUS_SKIPPED) {
        fputs("      <skipped", out);
        if (test->message)
            write_attribute(out, "message", test->message);
        fputs("/>\n", out);
    } else if (test->test_status == CR_STATUS_FAILED || tpi_error_of(test)) {
        written = write_failure(out, test);
    }
    fputs("    </testcase>\n", out);
    return written;
}

/* The statistics of a suite and of the run have these members in common. */
#define WRITE_TOTALS(out, stats)                                                    \
    fprintf(out, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" disabled=\"%zu\"", \
            (stats)->nb_tests, (stats)->tests_failed, (stats)->tests_crashed,       \
            (stats)->tests_skipped)

static bool write_suite(FILE *out, const struct criterion_suite_stats *suite)
{
    double seconds = 0;
    for (const struct criterion_test_stats *test = suite->tests; test; test = test->next)
        seconds += (double)test->elapsed_time;
    fputs("  <testsuite", out);
    write_attribute(out, "name", suite->suite->name);
    WRITE_TOTALS(out, suite);
    fprintf(out, " skipped=\"%zu\" time=\"%.3f\">\n", suite->tests_skipped, seconds);
    for (const struct criterion_test_stats *test = suite->tests; test; test = test->next)
        if (!write_test(out, test))
            return false;
    fputs("  </testsuite>\n", out);
    return true;
}

bool tpi_write_criterion_xml(FILE *out, const struct criterion_global_stats *stats)
{
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"Criterion Tests\"", out);
    WRITE_TOTALS(out, stats);
    fputs(">\n", out);
    for (const struct criterion_suite_stats *suite = stats->suites; suite; suite = suite->next)
        if (!write_suite(out, suite))
            return false;
    fputs("</testsuites>\n", out);
    return true;
}
