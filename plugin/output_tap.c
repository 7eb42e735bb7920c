/* Criterion's TAP, in which no text can start a line or a directive. */
#include "base/escape.h"
#include "output.h"
#include "output_test.h"

#include <criterion/options.h>
#include <string.h>

/* Unescaped, a "# TODO" in a description would turn a failure into a pass. */
static void write_words(FILE *out, const char *text)
{
    tpi_write_one_line(out, text, strlen(text), "#\\");
}

/* Perl's reader of YAML takes no space in a key. */
static void write_place(FILE *out, const struct criterion_assert_stats *assertion)
{
    fputs("  - \"", out);
    for (const char *rest = tpi_shown_file(assertion->file); *rest;) {
        const size_t size = strcspn(rest, " ");
        tpi_write_one_line(out, rest, size, "\"\\");
        fputs(rest[size] ? "\\x20" : "", out);
        rest += size + (rest[size] != '\0');
    }
    fprintf(out, ":%u\": |\n", assertion->line);
}

static void write_assertions(FILE *out, const struct criterion_test_stats *test)
{
    fprintf(out, "  ---\n  assertions: %d\n  failures:%s\n",
            test->passed_asserts + test->failed_asserts,
            tpi_first_failed(test->asserts) ? "" : " []");
    TPI_EACH_FAILED(assertion, test)
    {
        write_place(out, assertion);
        for (const char *line = assertion->message; line; line = tpi_next_line(line)) {
            fputs(line == assertion->message ? "      Assertion failed: " : "      ", out);
            tpi_write_one_line(out, line, strcspn(line, "\n"), "");
            fputc('\n', out);
        }
    }
    fputs("  ...\n", out);
}

/* What follows the test's name. */
static void write_remarks(FILE *out, const struct criterion_test_stats *test)
{
    const char *const description = test->test->data->description;
    if (test->crashed) {
        fputs("unexpected signal after ", out);
        write_words(out, tpi_shown_file(test->file));
        fprintf(out, ":%u", test->progress);
        return;
    }
    write_words(out, test->timed_out ? "timed out" : description ? description : "");
    if (test->test_status == CR_STATUS_SKIPPED) {
        const char *const reason = test->message ? test->message : "test was skipped";
        fputs(" # SKIP ", out);
        tpi_write_one_line(out, reason, strlen(reason), "");
    } else if (criterion_options.measure_time || test->timed_out) {
        fprintf(out, " (%.2fs)", (double)test->elapsed_time);
    }
}

static void write_test(FILE *out, const struct criterion_test_stats *test)
{
    const bool failed = test->test_status == CR_STATUS_FAILED || tpi_error_of(test);
    fputs(failed ? "not ok - " : "ok - ", out);
    write_words(out, test->test->category);
    fputs("::", out);
    write_words(out, test->test->name);
    fputc(' ', out);
    write_remarks(out, test);
    fputc('\n', out);
    if (failed && (!tpi_error_of(test) || tpi_first_failed(test->asserts)))
        write_assertions(out, test);
}

bool tpi_write_criterion_tap(FILE *out, const struct criterion_global_stats *stats)
{
    fprintf(out, "TAP version 13\n1..%zu\n# Criterion v" TPI_CRITERION_VERSION "\n",
            stats->nb_tests);
    for (const struct criterion_suite_stats *suite = stats->suites; suite; suite = suite->next) {
        fprintf(out, "#\n# Running %zu tests from ", suite->nb_tests);
        write_words(out, suite->suite->name);
        fputc('\n', out);
        for (const struct criterion_test_stats *test = suite->tests; test; test = test->next)
            write_test(out, test);
    }
    return true;
}
