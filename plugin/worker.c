/* One tier of one test, in the process that Criterion starts for it. */
#include "worker.h"

#include "assertion.h"
#include "board.h"
#include "detach.h"
#include "emulator.h"
#include "engine/search.h"
#include "record.h"
#include "registry.h"
#include "report/sweep.h"
#include "report/verdict.h"
#include "route.h"
#include "tier/list.h"

#include <criterion/criterion.h>
#include <errno.h>
#include <math.h>
#include <time.h>
#include <unistd.h>

enum {
    TIMEOUT_GRACE_SECONDS = 3
};

/* Present only in a program built with LeakSanitizer. */
extern int __lsan_do_recoverable_leak_check(void) __attribute__((weak));

static struct {
    const tp_test_ *test;
    size_t index;
    tp_tier tier;
    void *parameter;
    size_t parameter_size;
} worker;

static void send_verdict(const tpi_verdict *verdict)
{
    const char *const program = getenv(TPI_PROGRAM_VARIABLE);
    const tpi_invocation invocation = {program ? program : "", true};
    if (tpi_skipped(verdict))
        criterion_skip_test("%s", verdict->outcome == TPI_SKIPPED_BY_TEST
                                      ? verdict->text
                                      : tpi_verdict_cell(verdict).text);
    if (verdict->outcome == TPI_PASSED)
        cri_asserts_passed_incr();
    if (!tpi_failed(verdict) || verdict->outcome == TPI_FAILED_ELSEWHERE)
        return;

    const tpi_fault *const fault = &verdict->failure.fault;
    const bool located = verdict->outcome == TPI_FAILED_CASE && fault->line;
    char *const text = tpi_verdict_text(verdict, &invocation);
    criterion_send_assert(&(struct criterion_assert_stats){
        .message = text ? text : "failed",
        .file = located ? fault->file : worker.test->file,
        .line = located ? fault->line : worker.test->line,
    });
    free(text);
}

static void decide(tpi_block *block, tpi_slot *slot)
{
    const ParityTest_options *const options = &worker.test->options;
    tpi_settings settings;
    slot->escaped = !tpi_on_runners_cpu(slot->verdict.text);
    if (slot->escaped || !tpi_read_settings(&settings, slot->verdict.text)) {
        slot->verdict.outcome = TPI_CANNOT_RUN;
        return;
    }
    /* Criterion wants each test to raise its own signal, and a route hides which code runs. */
    const bool may_share = !options->signal && !options->exit_code && !options->via;
    if (may_share && tpi_share_lower_verdict(block, worker.tier))
        return;
    const tpi_job job = {
        .body = {.test = worker.test,
                 .parameter = worker.parameter,
                 .progress = &slot->progress,
                 .strict = settings.strict,
                 .debugging = criterion_options.debug != CR_DBG_NONE},
        .open_side = tpi_open_local_side,
        .settings = &settings,
        .others = block->running & ~tpi_tier_bit(worker.tier),
        .sensitive = may_share ? &slot->sensitive : NULL,
        .portion = tpi_portion_of_test(
            &settings,
            worker.index + (worker.test->parameters ? (size_t)slot->verdict.parameter : 0)),
        .detach = tpi_detach_from_runner,
        .show_progress = tpi_show_progress,
    };
    if (options->via) {
        tpi_search_routes(job, worker.index, worker.parameter_size, block, &slot->verdict);
        return;
    }
    tpi_search(&job, &slot->verdict);
    tpi_use_records(&job, block, &slot->verdict);
}

static void run_block(size_t number, int32_t parameter)
{
    tpi_block *const block = tpi_map_block(number);
    if (!block) {
        criterion_test_die("tierparity cannot reach its runner: %s", strerror(errno));
        return;
    }
    tpi_slot *const slot = &block->slots[worker.tier];
    tpi_verdict *const verdict = &slot->verdict;
    tpi_test_tiers tiers = {0};
    char error[TPI_TEXT_SIZE];
    const bool valid = tpi_tiers_of_test(worker.test, &tiers, error);
    tpi_start_verdict(verdict, worker.test, parameter, worker.tier, tiers.reference,
                      valid ? TPI_UNDECIDED : TPI_CANNOT_RUN);
    __atomic_store_n(&slot->worker, getpid(), __ATOMIC_RELAXED);
    if (valid)
        decide(block, slot);
    else
        TPI_SET_TEXT(verdict->text, error);

    if (tpi_assertion_was_sent() && verdict->outcome != TPI_FAILED_CASE)
        verdict->outcome = TPI_FAILED_ELSEWHERE;
    if (verdict->outcome == TPI_PASSED && __lsan_do_recoverable_leak_check &&
        __lsan_do_recoverable_leak_check())
        verdict->outcome = TPI_LEAKED;
    __atomic_store_n(&slot->done, true, __ATOMIC_RELEASE);
    send_verdict(verdict);
}

static void run_plain(void)
{
    run_block(worker.index, -1);
}

/* Criterion's copy of the parameter is not aligned. */
static void run_parameterized(const unsigned char *copy)
{
    const size_t alignment = 64;
    tpi_numbered_parameter numbered;
    memcpy(&numbered, copy, sizeof numbered);
    if (posix_memalign(&worker.parameter, alignment, numbered.size + 1) != 0)
        criterion_test_die("tierparity: out of memory");
    memcpy(worker.parameter, copy + sizeof numbered, numbered.size);
    worker.parameter_size = numbered.size;
    run_block(numbered.block, (int32_t)numbered.index);
    free(worker.parameter);
}

/* With several jobs, Criterion 2.4 can forget a test's timeout when a later test has a shorter one.
 */
static void back_up_timeout(double seconds)
{
    const double longest = 1e9;
    const struct itimerspec when = {.it_value.tv_sec =
                                        (time_t)fmin(seconds, longest) + TIMEOUT_GRACE_SECONDS};
    timer_t timer;
    if (seconds > 0 && criterion_options.debug == CR_DBG_NONE &&
        timer_create(CLOCK_MONOTONIC, NULL, &timer) == 0)
        timer_settime(timer, 0, &when, NULL);
}

void tpi_run_worker(void)
{
    const struct criterion_test *const current = criterion_current_test;
    worker.index = tpi_find_entry(current->category, current->name);
    worker.test = tpi_entries[worker.index]->test;
    char error[TPI_MESSAGE_SIZE];
    tpi_tier_set tier;
    worker.tier = tpi_parse_tiers(strrchr(current->name, '/') + 1, &tier, error)
                      ? tpi_best_tier(tier)
                      : TP_TIER_SCALAR;

    back_up_timeout(worker.test->options.timeout);
    tpi_enter_tier(tpi_tier_closure(worker.tier));
    criterion_internal_test_setup();
    criterion_internal_test_main(worker.test->parameters ? (void (*)(void))run_parameterized
                                                         : run_plain);
    criterion_internal_test_teardown();
}
