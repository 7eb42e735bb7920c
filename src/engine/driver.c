/* The driver runs a list of tests, and hands their results to a sink. */
#include "engine/driver.h"

#include "engine/shard.h"
#include "engine/slower.h"
#include "engine/worker.h"
#include "os/emulation.h"
#include "tier/list.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>

/* A .timeout is this many times as long under an emulator. */
static const double emulated_slowdown = 100;

bool tpi_open_driver(tpi_driver *driver)
{
    driver->callers_modes = tpi_read_modes();
    tpi_write_modes(tpi_default_modes());
    char error[TPI_TEXT_SIZE] = "";
    if (tpi_read_settings(&driver->settings, error))
        tpi_open_records(&driver->records, &driver->settings, error);
    tpi_start_run(&driver->report.run, &driver->settings);
    TPI_SET_TEXT(driver->report.run.error, error);
    return !error[0];
}

/* Verdicts */

bool tpi_would_run(const tpi_driver *driver, const tp_test_ *test, tpi_tier_set tiers)
{
    tpi_test_tiers own;
    if (!tpi_tiers_of_test(test, &own, (char[TPI_TEXT_SIZE]){""}))
        return false;
    TPI_EACH_TIER(tier, tiers & own.named)
        if (tpi_skip_reason(tier, own.reference, &driver->settings) == TPI_UNDECIDED)
            return true;
    return false;
}

static void start_verdicts(tpi_driver *driver, tpi_listed_test *listed)
{
    tpi_test_tiers tiers;
    char error[TPI_TEXT_SIZE];
    const bool is_valid = tpi_tiers_of_test(&listed->test.written, &tiers, error);
    listed->selected &= is_valid ? tiers.named : tpi_tier_bit(TP_TIER_SCALAR);
    listed->verdicts = &driver->report.verdicts[driver->report.count];
    TPI_EACH_TIER(tier, listed->selected) {
        tpi_verdict *const verdict = &listed->verdicts[listed->verdict_count++];
        tpi_start_verdict(verdict, &listed->test, tier, is_valid ? tiers.reference : tier,
                          &driver->settings);
        if (!is_valid)
            tpi_refuse_verdict(verdict, error);
        listed->running |= verdict->outcome == TPI_UNDECIDED ? tpi_tier_bit(tier) : 0;
    }
    driver->report.count += listed->verdict_count;
}

/* Returns whether the run goes on. */
static bool finish(const tpi_driver *driver, tpi_listed_test *listed)
{
    bool failed = false;
    for (size_t i = 0; i < listed->verdict_count; i++)
        failed = failed || tpi_failed(&listed->verdicts[i]);
    tpi_mark_same_code(listed->verdicts, listed->verdict_count);
    tpi_mark_slower(listed->verdicts, listed->verdict_count);
    if (driver->sink.finished)
        driver->sink.finished(listed);
    return !failed || !driver->stops_at_failure;
}

/* Gives the tiers that were to run one outcome, for a job that has no result. */
static void lose_job(const tpi_listed_test *listed, tpi_outcome outcome, const char *text)
{
    for (tpi_verdict *verdict = listed->verdicts;
         verdict < listed->verdicts + listed->verdict_count; verdict++)
        if (listed->running & tpi_tier_bit(verdict->tier)) {
            verdict->outcome = outcome;
            TPI_SET_TEXT(verdict->text, text);
        }
}

static void keep_result(tpi_driver *driver, tpi_listed_test *listed, tpi_job_result *result)
{
    for (tpi_verdict *verdict = listed->verdicts;
         verdict < listed->verdicts + listed->verdict_count; verdict++) {
        if (!(listed->running & tpi_tier_bit(verdict->tier)))
            continue;
        if (result->error[0]) {
            tpi_free_verdict(&result->verdicts[verdict->tier]);
            tpi_refuse_verdict(verdict, result->error);
            continue;
        }
        *verdict = result->verdicts[verdict->tier];
        verdict->emulated = tpi_emulator();
        /* It would otherwise count as not run, which fails nothing. */
        if (verdict->outcome == TPI_UNDECIDED)
            tpi_refuse_verdict(verdict, "the engine left it without a verdict.");
    }
    memcpy(listed->figures, result->figures, sizeof listed->figures);
    driver->logged.warnings += result->logged.warnings;
    driver->logged.errors += result->logged.errors;
    tpi_keep_track(&driver->records, &result->track);
    free(result->track.bytes);
}

/* Jobs */

/* Runs the job, unless there is a worker to give it to. Returns whether the worker has it. */
static bool start(tpi_driver *driver, tpi_listed_test *listed, tpi_worker *worker)
{
    if (driver->sink.started)
        driver->sink.started(listed);
    if (!listed->running)
        return false;
    tpi_bytes recorded = {0};
    char error[TPI_TEXT_SIZE];
    bool is_ready = tpi_read_track(&driver->records, &listed->test, &recorded, error);
    const tpi_job job = {
        .test = &listed->test,
        .settings = &driver->settings,
        .running = listed->running,
        .reference = listed->verdicts->reference,
        .portion = tpi_portion_of_test(&driver->settings, listed->number),
        .timeout =
            driver->debugger ? 0 : listed->timeout * (tpi_emulator() ? emulated_slowdown : 1),
        .debugger = driver->debugger,
        .show_progress = driver->show_progress,
        .recorded = tpi_cursor_of(&recorded),
    };
    if (is_ready && worker) {
        is_ready = tpi_give_job(worker, &job, error);
    } else if (is_ready) {
        tpi_job_result result = {0};
        tpi_run_job(&job, &result);
        keep_result(driver, listed, &result);
    }
    free(recorded.bytes);
    if (!is_ready)
        lose_job(listed, TPI_CANNOT_RUN, error);
    return is_ready && worker;
}

static void hear_worker(tpi_driver *driver, tpi_worker *worker, tpi_listed_test *listed)
{
    tpi_job_result result = {0};
    char how[TPI_TEXT_SIZE];
    if (tpi_take_result(worker, listed->running, &result, how))
        keep_result(driver, listed, &result);
    else
        lose_job(listed, TPI_NO_VERDICT, how);
}

/* Returns the number of a worker that has something to say, or `count` if none has a job. */
static size_t await_worker(const tpi_worker *workers, tpi_listed_test *const *jobs, size_t count)
{
    struct pollfd sockets[count + 1];
    bool is_busy = false;
    for (size_t i = 0; i < count; i++) {
        sockets[i] = (struct pollfd){.fd = jobs[i] ? workers[i].socket : -1, .events = POLLIN};
        is_busy = is_busy || jobs[i];
    }
    while (is_busy && poll(sockets, count, -1) < 0)
        continue;
    size_t ready = 0;
    while (ready < count && !sockets[ready].revents)
        ready++;
    return ready;
}

static void run_tests(tpi_driver *driver, size_t count)
{
    tpi_worker workers[count + 1];
    tpi_listed_test *jobs[count + 1];
    memset(workers, 0, sizeof workers);
    memset(jobs, 0, sizeof jobs);
    bool goes_on = true;
    for (tpi_listed_test *next = driver->tests; goes_on;) {
        size_t i = 0;
        while (i < count && jobs[i])
            i++;
        if (next < driver->tests + driver->test_count && (i < count || !count)) {
            if (next->selected && start(driver, next, count ? &workers[i] : NULL))
                jobs[i] = next;
            else if (next->selected)
                goes_on = finish(driver, next);
            next++;
        } else if ((i = await_worker(workers, jobs, count)) < count) {
            hear_worker(driver, &workers[i], jobs[i]);
            goes_on = finish(driver, jobs[i]);
            jobs[i] = NULL;
        } else {
            goes_on = false;
        }
    }
    for (size_t i = 0; i < count; i++)
        tpi_end_worker(&workers[i]);
}

void tpi_drive(tpi_driver *driver, tpi_listed_test *tests, size_t count)
{
    tpi_report *const report = &driver->report;
    size_t most = 1;
    for (size_t i = 0; i < count; i++)
        most += (size_t)__builtin_popcount(tests[i].selected);
    if (report->run.error[0])
        return;
    report->verdicts = calloc(most, sizeof *report->verdicts);
    if (!report->verdicts) {
        TPI_SET_TEXT(report->run.error, tp_status_text(TP_ERROR_MEMORY));
        return;
    }
    driver->tests = tests;
    driver->test_count = count;
    tpi_tier_set selected = 0;
    for (size_t i = 0; i < count; i++) {
        start_verdicts(driver, &tests[i]);
        selected |= tests[i].selected;
    }
    if (driver->settings.tiers && selected && !(driver->settings.tiers & selected)) {
        char names[TPI_MESSAGE_SIZE];
        tpi_name_tiers(selected, names);
        tpi_fail_with(report->run.error, "TIERPARITY_TIERS matches no test; the tests have %s",
                      names);
        tpi_free_report(report);
        driver->test_count = 0;
        return;
    }
    /* Another test beside it would disturb a timing. */
    run_tests(driver, tpi_min(driver->worker_count, driver->settings.bench ? 1 : count));
}

/* The run as a whole */

static size_t count_running_tests(const tpi_driver *driver)
{
    size_t count = 0;
    for (size_t i = 0; i < driver->test_count; i++)
        count += driver->tests[i].running && driver->tests[i].test.parameter_number <= 0;
    return count;
}

bool tpi_ran_nothing(const tpi_driver *driver)
{
    bool has_own_test = false;
    for (size_t i = 0; i < driver->test_count; i++) {
        const tpi_listed_test *const listed = &driver->tests[i];
        if (listed->running)
            return false;
        has_own_test |=
            listed->selected && !tpi_portion_of_test(&driver->settings, listed->number).index;
    }
    /* Whoever names tiers wants parity tests, whatever else has run. */
    return has_own_test && (driver->settings.tiers || !driver->has_other_tests);
}

static void refuse_empty_run(tpi_report *report)
{
    tpi_tier_set tiers = 0;
    for (size_t i = 0; i < report->count; i++)
        if (report->verdicts[i].outcome != TPI_NOT_SELECTED)
            tiers |= tpi_tier_bit(report->verdicts[i].tier);
    char names[TPI_MESSAGE_SIZE];
    tpi_name_tiers(report->run.tiers ? tiers & report->run.tiers : tiers, names);
    report->run.ran_nothing = true;
    tpi_fail_with(report->run.error,
                  "nothing ran: this CPU lacks each selected tier (%s), or its reference", names);
}

void tpi_finish_run(tpi_driver *driver, bool others_failed)
{
    char *const error = driver->report.run.error;
    if (error[0])
        return;
    const bool failed = others_failed || !tpi_report_passed(&driver->report);
    char missing[TPI_MESSAGE_SIZE];
    tpi_name_tiers(tpi_missing_tiers(&driver->report, driver->settings.required), missing);
    if (missing[0])
        tpi_fail_with(error, "TIERPARITY_REQUIRE names tiers that no test ran: %s", missing);
    else if (!failed && !driver->may_run_nothing && tpi_ran_nothing(driver))
        refuse_empty_run(&driver->report);
    /* A replay is of one test. Several that pass by it show that the variable was left set. */
    else if (driver->settings.replaying && !failed && count_running_tests(driver) > 1)
        tpi_fail_with(error, "TIERPARITY_REPLAY ran one case of each test, which proves nothing; "
                             "unset it, or give the --filter of its test");
    else
        tpi_finish_records(
            &driver->records,
            &(tpi_finished_run){driver->tests, driver->test_count, driver->extent, failed}, error);
}

void tpi_close_driver(tpi_driver *driver)
{
    tpi_write_modes(driver->callers_modes);
    tpi_close_records(&driver->records);
    tpi_free_report(&driver->report);
}
