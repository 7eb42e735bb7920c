/* The driver runs a list of tests, and hands their results to a sink. */
#include "engine/driver.h"

#include "base/clock.h"
#include "engine/shard.h"
#include "engine/soak.h"
#include "engine/unlisted.h"
#include "engine/worker.h"
#include "os/emulation.h"
#include "os/interrupt.h"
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

bool tpi_would_run(const tpi_driver *driver, const tpi_listed_test *listed)
{
    tpi_listed_test trial = *listed;
    tpi_choose_tiers(&trial, &driver->settings, (char[TPI_TEXT_SIZE]){""});
    return tpi_tiers_of_job(&trial);
}

/* Jobs */

static void keep_result(tpi_driver *driver, tpi_listed_test *listed, tpi_job_result *result)
{
    tpi_keep_verdicts(listed, result);
    driver->logged.warnings += listed->only_visits ? 0 : result->logged.warnings;
    driver->logged.errors += listed->only_visits ? 0 : result->logged.errors;
    tpi_keep_track(&driver->records, &result->track);
    free(result->track.bytes);
}

/* A tier that was added belongs to the shard of its test, with the whole of any sweep. */
static tpi_portion portion_of_job(const tpi_driver *driver, const tpi_listed_test *listed)
{
    if (listed->only_visits)
        return (tpi_portion){1, 2};
    return driver->is_adding ? (tpi_portion){0, 1}
                             : tpi_portion_of_test(&driver->settings, listed->number);
}

/* Runs the job, unless there is a worker to give it to. Returns whether the worker has it. */
static bool start(tpi_driver *driver, tpi_listed_test *listed, tpi_worker *worker)
{
    if (driver->sink.started)
        driver->sink.started(listed);
    if (!tpi_tiers_of_job(listed))
        return false;
    tpi_bytes recorded = {0};
    char error[TPI_TEXT_SIZE];
    bool is_ready = tpi_read_track(&driver->records, &listed->test, &recorded, error);
    const tpi_job job = {
        .test = &listed->test,
        .settings = &driver->settings,
        .running = tpi_tiers_of_job(listed),
        .reference = listed->tiers.reference,
        .portion = portion_of_job(driver, listed),
        .only_visits = listed->only_visits,
        .is_recorded = listed->running & ~listed->due,
        .timeout =
            driver->debugger ? 0 : listed->timeout * (tpi_emulator() ? emulated_slowdown : 1),
        .debugger = listed->only_visits ? NULL : driver->debugger,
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
        tpi_lose_job(listed, TPI_CANNOT_RUN, error);
    return is_ready && worker;
}

static void hear_worker(tpi_driver *driver, tpi_worker *worker, tpi_listed_test *listed)
{
    tpi_job_result result = {0};
    char how[TPI_TEXT_SIZE];
    if (tpi_take_result(worker, tpi_tiers_of_job(listed), &result, how))
        keep_result(driver, listed, &result);
    else
        tpi_lose_job(listed, TPI_NO_VERDICT, how);
}

/* Returns whether the run goes on. */
static bool publish(const tpi_driver *driver, tpi_listed_test *listed,
                    const tpi_listed_test *parameters, size_t count)
{
    tpi_conclude_verdicts(listed, parameters, count);
    listed->soaking |= tpi_tiers_to_soak(driver, listed);
    listed->due &= ~listed->soaking;
    if (driver->sink.finished)
        driver->sink.finished(listed);
    return !driver->stops_at_failure || !tpi_has_failed(listed);
}

static bool finish(const tpi_driver *driver, tpi_listed_test *listed)
{
    listed->only_visits = false;
    listed->is_waiting = tpi_needs_other_parameters(listed);
    return listed->is_waiting || publish(driver, listed, listed, 1);
}

/* If the run has stopped early, other parameters may be missing, and nothing can be concluded. */
static bool finish_waiting(const tpi_driver *driver, bool goes_on)
{
    tpi_listed_test *const end = driver->tests + driver->test_count;
    const bool is_whole = goes_on;
    for (tpi_listed_test *first = driver->tests, *next; first < end; first = next) {
        for (next = first + 1; next < end && next->test.parameter_number > 0;)
            next++;
        for (tpi_listed_test *listed = first; listed < next; listed++) {
            if (listed->is_waiting)
                goes_on &= publish(driver, listed, first, is_whole ? (size_t)(next - first) : 0);
            listed->is_waiting = false;
        }
    }
    return goes_on;
}

/* Returns the number of a worker that has something to say, or `count` if none has a job or the run
 * is interrupted. */
static size_t await_worker(const tpi_worker *workers, tpi_listed_test *const *jobs, size_t count)
{
    struct pollfd sockets[count + 1];
    bool is_busy = false;
    for (size_t i = 0; i < count; i++) {
        sockets[i] = (struct pollfd){.fd = jobs[i] ? workers[i].socket : -1, .events = POLLIN};
        is_busy = is_busy || jobs[i];
    }
    /* Another thread may be the one that gets a signal. */
    const int milliseconds = 250;
    while (is_busy && !tpi_is_interrupted() && poll(sockets, count, milliseconds) <= 0)
        continue;
    size_t ready = 0;
    while (ready < count && !(jobs[ready] && sockets[ready].revents))
        ready++;
    return ready;
}

/* Runs the due tiers of every test. Returns whether the run goes on. */
static bool run_round(tpi_driver *driver, tpi_worker *workers, size_t count)
{
    tpi_listed_test *jobs[count + 1];
    memset(jobs, 0, sizeof jobs);
    bool goes_on = true;
    for (tpi_listed_test *next = driver->tests; goes_on;) {
        size_t i = 0;
        while (i < count && jobs[i])
            i++;
        if (next < driver->tests + driver->test_count && (i < count || !count)) {
            if (next->due && start(driver, next, count ? &workers[i] : NULL))
                jobs[i] = next;
            else if (next->due)
                goes_on = finish(driver, next);
            next++;
        } else if ((i = await_worker(workers, jobs, count)) < count) {
            hear_worker(driver, &workers[i], jobs[i]);
            goes_on = finish(driver, jobs[i]);
            jobs[i] = NULL;
        } else {
            goes_on = !count || !tpi_is_interrupted();
            break;
        }
    }
    return finish_waiting(driver, goes_on);
}

/* Starts the verdicts of the entries that no test lists. Returns whether there are any. */
static bool add_unlisted_tiers(tpi_driver *driver)
{
    if (!tpi_find_unlisted_tiers(driver->tests, driver->test_count, &driver->settings))
        return tpi_fail_with(driver->report.run.error, "%s", tp_status_text(TP_ERROR_MEMORY));
    bool has_added = false;
    for (tpi_listed_test *listed = driver->tests; listed < driver->tests + driver->test_count;
         listed++) {
        if (tpi_portion_of_test(&driver->settings, listed->number).index)
            listed->due = 0;
        tpi_start_due_verdicts(listed, &driver->settings);
        has_added |= listed->due != 0;
    }
    driver->is_adding = true;
    return has_added;
}

/* An added tier may reach further kernels, so there can be several rounds. Returns whether the run
 * goes on. */
static bool run_rounds(tpi_driver *driver, size_t worker_count)
{
    tpi_worker workers[worker_count + 1];
    memset(workers, 0, sizeof workers);
    bool goes_on;
    while ((goes_on = run_round(driver, workers, worker_count)) && !driver->settings.replaying &&
           add_unlisted_tiers(driver))
        continue;
    for (size_t i = 0; i < worker_count; i++)
        tpi_end_worker(&workers[i]);
    return goes_on;
}

static void run_plans_and_soak(tpi_driver *driver, size_t worker_count)
{
    tpi_run *const run = &driver->report.run;
    const double end = tpi_wall_seconds() + run->soak_limit;
    /* Without workers, a side would inherit the handler, and no job could be stopped. */
    const bool catches_early = run->soak_limit > 0 && worker_count;
    if (catches_early)
        tpi_catch_interrupts();
    const bool goes_on = run_rounds(driver, worker_count);
    if (!goes_on && catches_early && tpi_is_interrupted())
        tpi_fail_with(run->error, "the run was interrupted before every test had had the plan");
    if (run->soak_limit > 0)
        tpi_soak(driver, goes_on ? end : 0);
    if (catches_early)
        tpi_release_interrupts();
}

static size_t room_for_verdicts(const tpi_listed_test *listed)
{
    return (size_t)__builtin_popcount(listed->selected | listed->tiers.unlisted);
}

/* Each test has room in the report for the tiers that may be added. */
static bool start_verdicts(tpi_driver *driver, tpi_listed_test *tests, size_t count)
{
    const tpi_settings *const settings = &driver->settings;
    tpi_verdict *room = driver->report.verdicts = calloc(count * TP_TIER_COUNT + 1, sizeof *room);
    for (tpi_listed_test *listed = tests; room && listed < tests + count; listed++) {
        char error[TPI_TEXT_SIZE];
        const bool is_valid = tpi_choose_tiers(listed, settings, error);
        listed->verdicts = room;
        room += room_for_verdicts(listed);
        tpi_start_due_verdicts(listed, settings);
        if (!is_valid && listed->selected) {
            tpi_refuse_verdict(listed->verdicts, error);
            listed->running = 0;
        }
    }
    return room || tpi_fail_with(driver->report.run.error, "%s", tp_status_text(TP_ERROR_MEMORY));
}

static void gather_verdicts(tpi_driver *driver)
{
    tpi_report *const report = &driver->report;
    tpi_tier_set selected = 0;
    for (tpi_listed_test *listed = driver->tests; listed < driver->tests + driver->test_count;
         listed++) {
        listed->verdicts = memmove(&report->verdicts[report->count], listed->verdicts,
                                   listed->verdict_count * sizeof *listed->verdicts);
        report->count += listed->verdict_count;
        selected |= listed->selected;
        tpi_free_notes(&listed->notes);
    }
    char names[TPI_MESSAGE_SIZE];
    tpi_name_tiers(selected, names);
    if (driver->settings.tiers && selected && !(driver->settings.tiers & selected) &&
        !driver->is_judged_later)
        tpi_fail_with(report->run.error, "TIERPARITY_TIERS matches no test; the tests have %s",
                      names);
}

void tpi_drive(tpi_driver *driver, tpi_listed_test *tests, size_t count)
{
    /* An empty list is not null, so that a loop may add its count to it. */
    static tpi_listed_test no_tests;
    tests = tests ? tests : &no_tests;
    if (driver->report.run.error[0] || !start_verdicts(driver, tests, count))
        return;
    driver->tests = tests;
    driver->test_count = count;
    /* Another test beside it would disturb a timing. */
    run_plans_and_soak(driver, tpi_min(driver->worker_count, driver->settings.bench ? 1 : count));
    gather_verdicts(driver);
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

/* Another shard, another TP_CHECK or another run of `tierparity matrix` may have the name. */
static bool has_no_selected_name(const tpi_driver *driver)
{
    for (size_t i = 0; i < driver->report.count; i++)
        if (tpi_was_started(&driver->report.verdicts[i]))
            return false;
    return driver->settings.only[0] && !driver->may_run_nothing;
}

void tpi_finish_run(tpi_driver *driver, bool others_failed)
{
    char *const error = driver->report.run.error;
    if (error[0])
        return;
    const bool failed = others_failed || !tpi_report_passed(&driver->report);
    if (!driver->is_judged_later && !tpi_check_required(&driver->report))
        return;
    if (!failed && has_no_selected_name(driver))
        tpi_fail_with(error, "TIERPARITY_ONLY matches no name; --verbose lists them");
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
