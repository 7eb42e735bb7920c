/* The plugin's part in Criterion's runner: it starts the driver, and reports the run. */
#include "runner.h"

#include "arguments.h"
#include "core/caller.h"
#include "core/outputs.h"
#include "hooks.h"
#include "listing.h"
#include "os/scheduler.h"
#include "output.h"
#include "publish.h"
#include "registry.h"
#include "report/matrix.h"
#include "report/summary.h"
#include "report/sweep.h"

#include <criterion/criterion.h>
#include <criterion/options.h>
#include <criterion/output.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Present only in a program built with LeakSanitizer. */
extern void __lsan_disable(void) __attribute__((weak));
extern void __lsan_enable(void) __attribute__((weak));

static struct {
    bool ignores_leaks;
    struct criterion_logger *original_logger;
    struct criterion_logger logger;
    char debugger[TPI_PATH_SIZE];
    tpi_driver driver;
    tpi_listing listing;
} run;

/* The shell words for --debug, as tpi_side_options wants them. */
static const char *debugger_words(void)
{
    const enum criterion_debugger chosen = criterion_options.debug;
    if (chosen == CR_DBG_NONE)
        return NULL;
    if (chosen == CR_DBG_IDLE ||
        (chosen == CR_DBG_NATIVE && system("command -v gdbserver >/dev/null") != 0))
        return "";
    snprintf(run.debugger, sizeof run.debugger,
             chosen == CR_DBG_LLDB ? "lldb-server gdbserver localhost:%u --"
                                   : "gdbserver localhost:%u",
             criterion_options.debug_port);
    return run.debugger;
}

/* An item of TIERPARITY_OUTPUTS, which is checked with those of Criterion's own options. */
static bool add_output(char *request, void *unused __attribute__((unused)))
{
    char *const colon = strchr(request, ':');
    if (colon)
        *colon = '\0';
    return criterion_add_output(request, colon ? colon + 1 : "") >= 0;
}

static void drive(const struct criterion_test_set *set)
{
    tpi_driver *const driver = &run.driver;
    char *const error = driver->report.run.error;
    *driver = (tpi_driver){
        .worker_count = criterion_options.jobs ? criterion_options.jobs : tpi_core_count(),
        .stops_at_failure = criterion_options.fail_fast,
        .extent = criterion_options.pattern ? TPI_FILTERED : TPI_WHOLE_PROGRAM,
        .may_run_nothing = getenv(TPI_NO_MATRIX_VARIABLE) != NULL,
        .debugger = debugger_words(),
        .show_progress = tpi_show_progress,
    };
    if (tpi_open_driver(driver) && tpi_check_outputs(error))
        tpi_list_tests(&run.listing, driver, set);
    const size_t count = run.listing.tests.size / sizeof(tpi_listed_test);
    if (!tpi_start_publishing(driver, count * TP_TIER_COUNT, run.original_logger) ||
        !tpi_prepare_workers(driver))
        tpi_fail_with(error, "cannot set up the run: %s", tp_status_text(TP_ERROR_MEMORY));
    if (!tpi_find_hooks(tpi_after_suite, tpi_after_all))
        tpi_fail_with(
            error,
            "this version of Criterion does not keep its hooks where tierparity looks for them");
    tpi_drive(driver, (tpi_listed_test *)run.listing.tests.bytes, count);
    tpi_release_parameters(&run.listing);
}

/* Criterion calls this after every PRE_ALL hook, which may have prepared something for the tests.
 */
static void log_before_all(struct criterion_test_set *set)
{
    if (run.original_logger->log_pre_all)
        run.original_logger->log_pre_all(set);
    drive(set);
    const tpi_report *const report = &run.driver.report;
    if (!report->run.error[0] && (!criterion_options.fail_fast || tpi_report_passed(report)))
        return;
    /* To exit here would leave Criterion's socket behind. */
    TPI_EACH_SUITE(suite, set)
        FOREACH_SET(struct criterion_test *test, suite->tests)
            test->data->disabled = true;
}

/* This comes after every POST_ALL hook, and after --quiet has ended. */
static void log_after_all(struct criterion_global_stats *stats)
{
    tpi_write_outputs(stats, &run.driver.report);
    tpi_write_summary(stderr, &run.driver,
                      criterion_options.logging_threshold == CRITERION_LOG_LEVEL_QUIET ? TPI_QUIET
                      : criterion_options.logging_threshold <= CRITERION_INFO          ? TPI_VERBOSE
                                                                                       : TPI_USUAL,
                      criterion_options.color);
    criterion_options.logger = run.original_logger;
    if (run.original_logger->log_post_all)
        run.original_logger->log_post_all(stats);
    tpi_stop_publishing(stats);
    tpi_close_driver(&run.driver);
    free(run.listing.tests.bytes);
    run.listing = (tpi_listing){0};
}

void tpi_before_arguments(void)
{
    run.ignores_leaks = __lsan_disable;
    if (run.ignores_leaks)
        __lsan_disable();
}

void tpi_before_all(void *test_set __attribute__((unused)))
{
    if (run.ignores_leaks)
        __lsan_enable();
    run.ignores_leaks = false;
    tpi_accept_arguments();
    run.original_logger = criterion_options.logger;
    run.logger = *criterion_options.logger;
    run.logger.log_pre_all = log_before_all;
    run.logger.log_pre_suite = tpi_withhold_tests;
    run.logger.log_post_all = log_after_all;
    criterion_options.logger = &run.logger;
    tpi_register_outputs();
    tpi_visit_listed_outputs(add_output, NULL);
    /* A TP_CHECK in a plain test would write the same files. */
    unsetenv(TPI_OUTPUTS_VARIABLE);
}

void tpi_after_suite(void *suite_stats)
{
    tpi_publish_suite(suite_stats);
}

void tpi_after_all(void *global_stats)
{
    struct criterion_global_stats *const stats = global_stats;
    tpi_run *const whole = &run.driver.report.run;
    tpi_publish_totals(stats);
    tpi_finish_run(&run.driver, stats->tests_failed || stats->errors);
    whole->failed_tests = stats->tests_failed;
    if (tpi_report_passed(&run.driver.report) &&
        (stats->errors || (stats->warnings && !criterion_options.ignore_warnings)))
        tpi_fail_with(whole->error, "%s was logged, which fails a run of Criterion",
                      stats->errors ? "an error" : "a warning");
    /* Whatever Criterion has been told of the tests, a failed verdict fails the run. */
    stats->errors +=
        whole->error[0] || (!stats->tests_failed && !tpi_report_passed(&run.driver.report));
}
