/* A run of one test in forks of its caller: TP_CHECK, and a ParityTest under GoogleTest or Catch2.
 */
#include "core/caller.h"
#include "core/program.h"
#include "core/registry.h"
#include "os/process.h"
#include "report/soak.h"
#include "report/summary.h"
#include "report/sweep.h"
#include "report/verdict.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

/* The context of a listed test. */
typedef struct check {
    tp_reporter_ *report; /* null for TP_CHECK */
    const char *selector;
} check;

static void report_failures(tpi_listed_test *listed)
{
    const check *const self = listed->context;
    tpi_report_failures(listed, self->selector, self->report);
}

/* The failures have been reported as they were found. */
static void report_outcome(const tpi_report *whole, const tp_test_ *test, tp_reporter_ *report)
{
    if (whole->run.error[0])
        report(test, TPI_REPORT_FAILURE, whole->run.error);
    if (!tpi_report_passed(whole))
        return;
    for (size_t i = 0; i < whole->count; i++)
        if (whole->verdicts[i].outcome == TPI_PASSED) {
            report(test, TPI_REPORT_PASS, "");
            return;
        }
    char *const reason = whole->count ? tpi_verdict_text(whole->verdicts, NULL) : NULL;
    report(test, TPI_REPORT_SKIP, reason ? reason : "it has no tier");
    free(reason);
}

static bool run_test(const tp_test_ *test, tp_reporter_ *report, bool has_other_tests)
{
    tpi_enter_child_if_pending();
    const tp_framework_ *const framework = tpi_registered.framework;
    check self = {report, framework ? framework->selector() : ""};
    uint64_t name = XXH64(test->name, strlen(test->name), 0);
    name = *test->suite ? XXH64(test->suite, strlen(test->suite), name) : name;
    tpi_driver driver = {.extent = TPI_ONE_OF_MANY,
                         .has_other_tests = has_other_tests,
                         .may_run_nothing = true,
                         .is_judged_later = framework,
                         .show_progress = tpi_show_progress,
                         .sink = {.finished = report_failures, .soaking = tpi_show_soak_progress}};
    tpi_open_driver(&driver);
    tpi_begin_part(&driver);
    const bool uses_record = driver.settings.record[0] || driver.settings.against[0];
    tpi_listed_test listed = {
        .test = {.written = *test,
                 .parameter_number = uses_record && !report ? tpi_number_repetition(name) : -1},
        .selected = TPI_ALL_TIERS,
        .allowed = TPI_ALL_TIERS,
        .demanded = driver.settings.replaying ? driver.settings.tiers : 0,
        .number = (uint32_t)name,
        .timeout = test->options.timeout,
        .context = &self,
    };
    tpi_drive(&driver, &listed, 1);
    tpi_finish_run(&driver, false);
    tpi_write_summary(stderr, &driver, TPI_USUAL, false);
    if (report)
        report_outcome(&driver.report, test, report);
    const bool passed = tpi_report_passed(&driver.report);
    tpi_end_part(&driver);
    tpi_close_driver(&driver);
    return passed;
}

bool tp_check_(const tp_test_ *test)
{
    return run_test(test, NULL, false);
}

void tp_run_test_(const tp_test_ *test, tp_reporter_ *report, bool has_other_tests)
{
    if (test->options.disabled)
        report(test, TPI_REPORT_SKIP, "it is disabled");
    else
        run_test(test, report, has_other_tests);
}
