/* The test runner of tierparity-core. Its options are spelled as Criterion's are. */
#include "core/caller.h"
#include "core/outputs.h"
#include "core/program.h"
#include "core/registry.h"
#include "os/process.h"
#include "os/scheduler.h"
#include "report/matrix.h"
#include "report/soak.h"
#include "report/summary.h"
#include "report/sweep.h"
#include "side/serve.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

static const char usage[] =
    "A suite that is linked with tierparity-core. Its options are:\n"
    "      --filter PATTERN         runs only the tests whose suite/name/tier matches\n"
    "  -l, --list                   prints the names of the tests\n"
    "  -j, --jobs N                 runs N tests at a time; the default is one for each core\n"
    "  -f, --fail-fast              starts no test after a failure\n"
    "  -q, --quiet                  prints no matrix\n"
    "      --verbose                prints every name of every test\n"
    "  -O, --output PROVIDER:FILE   writes a report: tierparity-json, tierparity-html or tap\n"
    "      --tap[=FILE]             the same as -O tap:FILE; the default is the standard output\n"
    "Variables such as TIERPARITY_TIERS and TIERPARITY_SEED give the other settings.\n";

typedef struct runner {
    const char *pattern;
    bool only_lists;
    bool only_helps;
    tpi_verbosity verbosity;
    tpi_bytes outputs;
    tpi_driver driver;
} runner;

/* The process that has registered tests, until its runner starts; or 0. */
static pid_t waiting_process;

/* Registration */

void tp_register_test_(const tp_test_ *test, struct criterion_test **slots __attribute__((unused)))
{
    waiting_process = tpi_is_child() ? 0 : getpid();
    tpi_register_test(test);
}

/* A program that makes its checks with TP_CHECK may link a kernel with a ParityKernel beside it. */
__attribute__((destructor)) static void name_forgotten_tests(void)
{
    if (waiting_process != getpid() || tpi_registered.framework)
        return;
    const tp_test_ *const first = tpi_registered.tests[0];
    const bool has_checked = tpi_count_parts();
    fprintf(
        stderr,
        "tierparity: %s: main ran none of the %zu parity tests, such as %s/%s. Call tp_main, or "
        "include <tierparity/gtest.h> or <tierparity/catch2.h> in one file.\n",
        has_checked ? "warning" : "error", tpi_registered.count, first->suite, first->name);
    if (has_checked)
        return;
    fflush(NULL);
    _exit(EXIT_FAILURE);
}

/* Arguments */

static bool read_option(runner *self, int option, const char *word, char error[TPI_TEXT_SIZE])
{
    char text[PATH_MAX];
    char *end;
    switch (option) {
    case 'p':
        self->pattern = optarg;
        return true;
    case 'l':
        return self->only_lists = true;
    case 'h':
        return self->only_helps = true;
    case 'q':
    case 'v':
        self->verbosity = option == 'q' ? TPI_QUIET : TPI_VERBOSE;
        return true;
    case 'f':
        return self->driver.stops_at_failure = true;
    case 'j':
        self->driver.worker_count = strtoul(optarg, &end, 10);
        return (*optarg >= '0' && *optarg <= '9' && !*end) ||
               tpi_fail_with(error, "--jobs takes a number, but not '%.200s'", optarg);
    case 't':
        snprintf(text, sizeof text, "tap:%s", optarg ? optarg : "-");
        return tpi_request_output(&self->outputs, text, error);
    case 'O':
        return tpi_request_output(&self->outputs, optarg, error);
    case ':':
        return tpi_fail_with(error, "%.200s needs a value", word);
    default:
        return tpi_fail_with(error, "unknown option in '%.200s'; see --help", word);
    }
}

static bool read_arguments(runner *self, int argc, char *argv[], char error[TPI_TEXT_SIZE])
{
    static const struct option options[] = {
        {"filter", required_argument, NULL, 'p'}, {"list", no_argument, NULL, 'l'},
        {"jobs", required_argument, NULL, 'j'},   {"fail-fast", no_argument, NULL, 'f'},
        {"quiet", no_argument, NULL, 'q'},        {"verbose", no_argument, NULL, 'v'},
        {"output", required_argument, NULL, 'O'}, {"tap", optional_argument, NULL, 't'},
        {"help", no_argument, NULL, 'h'},         {0},
    };
    self->verbosity = TPI_USUAL;
    optind = 0; /* makes getopt_long start afresh */
    for (int word = 1, option;
         (option = getopt_long(argc, argv, "+:lj:fqO:h", options, NULL)) != -1; word = optind)
        if (!read_option(self, option, argv[word], error))
            return false;
    if (optind < argc)
        return tpi_fail_with(error, "unexpected argument '%.200s'; see --help", argv[optind]);
    return tpi_request_listed_outputs(&self->outputs, error);
}

/* Tests */

static int compare_names(const void *a, const void *b)
{
    const tp_test_ *const first = &((const tpi_listed_test *)a)->test.written;
    const tp_test_ *const second = &((const tpi_listed_test *)b)->test.written;
    const int order = strcmp(first->suite, second->suite);
    return order ? order : strcmp(first->name, second->name);
}

/* In the order of their names, so that shards do not depend on the order of linking. */
static void list_tests(const runner *self, tpi_listed_test *tests, tpi_run *run)
{
    const size_t count = tpi_registered.count;
    for (size_t i = 0; i < count; i++)
        tests[i].test = (tpi_test){.written = *tpi_registered.tests[i], .parameter_number = -1};
    qsort(tests, count, sizeof *tests, compare_names);
    bool has_selected = false;
    for (size_t i = 0; i < count; i++) {
        const tp_test_ *const test = &tests[i].test.written;
        tests[i].number = i;
        tests[i].timeout = test->options.timeout;
        if (!test->options.disabled)
            tests[i].selected = tpi_filter_tiers(&tests[i], self->pattern);
        has_selected = has_selected || tests[i].selected || tests[i].demanded;
        run->selection =
            XXH64(test->suite, strlen(test->suite), run->selection + tests[i].selected);
        run->selection = XXH64(test->name, strlen(test->name), run->selection);
    }
    if (tpi_linked_frameworks())
        tpi_fail_with(run->error, "this is the main of tierparity-core, which would run no test of "
                                  "GoogleTest or Catch2. Include <tierparity/gtest.h> or "
                                  "<tierparity/catch2.h> in one file");
    else if (!has_selected)
        tpi_refuse_empty_selection(count, self->pattern, run->error);
}

static void print_names(const tpi_listed_test *tests)
{
    for (size_t i = 0; i < tpi_registered.count; i++) {
        const tp_test_ *const test = &tests[i].test.written;
        TPI_EACH_TIER(tier, tests[i].selected)
            printf("%s/%s/%s\n", test->suite, test->name, tp_tier_name(tier));
    }
}

static void print_failures(tpi_listed_test *listed)
{
    tpi_report_failures(listed, NULL, NULL);
}

static void run_tests(runner *self, tpi_listed_test *tests)
{
    tpi_driver *const driver = &self->driver;
    if (!tpi_prepare_workers(driver))
        TPI_SET_TEXT(driver->report.run.error, tp_status_text(TP_ERROR_MEMORY));
    tpi_drive(driver, tests, tpi_registered.count);
    tpi_finish_run(driver, false);
    tpi_write_requested(&self->outputs, &driver->report);
    tpi_write_summary(stderr, driver, self->verbosity,
                      isatty(STDERR_FILENO) && !getenv("NO_COLOR"));
    if (self->verbosity != TPI_QUIET && driver->report.count && !getenv(TPI_NO_MATRIX_VARIABLE))
        tpi_write_totals(stderr, &driver->report);
}

static bool run(runner *self)
{
    tpi_driver *const driver = &self->driver;
    char *const error = driver->report.run.error;
    tpi_listed_test *const tests = calloc(tpi_registered.count + 1, sizeof *tests);
    driver->worker_count = driver->worker_count ? driver->worker_count : tpi_core_count();
    driver->extent = self->pattern ? TPI_FILTERED : TPI_WHOLE_PROGRAM;
    if (!tests)
        TPI_SET_TEXT(error, tp_status_text(TP_ERROR_MEMORY));
    else if (tpi_open_driver(driver))
        list_tests(self, tests, &driver->report.run);
    if (tests && self->only_lists && !error[0])
        print_names(tests);
    else
        run_tests(self, tests);
    const bool passed = tpi_report_passed(&driver->report);
    tpi_close_driver(driver);
    free(tests);
    return passed;
}

int tp_main(int argc, char *argv[])
{
    tpi_enter_child_if_pending();
    waiting_process = 0;
    runner self = {.driver = {
                       .may_run_nothing = getenv(TPI_NO_MATRIX_VARIABLE) != NULL,
                       .show_progress = tpi_show_progress,
                       .sink = {.finished = print_failures, .soaking = tpi_show_soak_progress},
                   }};
    char error[TPI_TEXT_SIZE];
    bool passed = read_arguments(&self, argc, argv, error);
    if (!passed)
        fprintf(stderr, "tierparity: error: %s\n", error);
    else if (self.only_helps)
        fputs(usage, stdout);
    else
        passed = run(&self);
    free(self.outputs.bytes);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
