/* A live side, seen from its own process. */
#include "side/serve.h"

#include "arch/fp.h"
#include "base/clock.h"
#include "os/emulation.h"
#include "os/file.h"
#include "os/patch.h"
#include "os/process.h"
#include "os/scheduler.h"
#include "side/coverage/coverage.h"
#include "side/coverage/survey.h"
#include "side/mask/mask.h"
#include "side/route.h"
#include "side/writer.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    /* The reference runs a batch before the plan has heard of any of it, so this bounds what it
     * runs in vain. */
    BATCH_BYTES = 6 << 20,
    CLOCK_PERIOD = 8,
};

/* The engine then hears of a slow kernel in good time. Where a reply ends changes no verdict. */
static const double batch_seconds = 0.25;

/* Present only in a program built with LeakSanitizer. */
extern int __lsan_do_recoverable_leak_check(void) __attribute__((weak));

/* Present only with GoogleTest, which calls the first for each failure, or with Catch2, which calls
 * the second for each assertion. */
extern void google_test_report(void) __asm__("_ZNK7testing8internal12AssertHelperaSERKNS_7MessageE")
    __attribute__((weak));
extern void catch2_report(void) __asm__("_ZN5Catch16AssertionHandler8completeEv")
    __attribute__((weak));

/* A process is one side at most, and a framework's assertions must be able to find it. */
static struct {
    pid_t process;
    tpi_channel *channel;
    const tpi_test *test;
    tpi_cursor packed_test;
    tpi_arena arena;
    tpi_body body;

    double cpu_seconds;    /* when it last ran cases */
    bool has_lost_threads; /* it is a fork, so what only they pointed to would seem leaked */
    bool is_quiet;
    int loud[2]; /* the standard output and error, while it is quiet */
    tpi_writer writer;
} side;

bool tpi_is_side(void)
{
    return side.channel;
}

static void post_reply(void)
{
    sem_post(&side.channel->replied);
}

static _Noreturn void leave_early(tpi_side_state state, const char *reason)
{
    /* A child of the body's has no say. */
    if (side.process != getpid())
        _exit(EXIT_FAILURE);
    TPI_SET_TEXT(side.channel->text, reason);
    side.channel->state = state;
    fflush(NULL);
    post_reply();
    _exit(EXIT_SUCCESS);
}

void tpi_fail_side(const char *reason)
{
    leave_early(TPI_SIDE_FAILED, reason);
}

void tpi_skip_side(const char *reason)
{
    leave_early(TPI_SIDE_SKIPPED, reason);
}

void tpi_count_logged_line(bool is_error)
{
    tpi_log_counts *const counts = &side.channel->logged;
    __atomic_fetch_add(is_error ? &counts->errors : &counts->warnings, 1, __ATOMIC_RELAXED);
}

void tp_fail_side_(const char *reason)
{
    tpi_fail_side(reason);
}

void tp_fail_assertion_(const char *file, unsigned line, const char *message)
{
    /* The report of a case names only the line, and the assertion may be in any file. */
    char text[TPI_TEXT_SIZE];
    snprintf(text, sizeof text, "%s:%u: %s", file, line, message);
    if (!tpi_in_body())
        tpi_fail_side(text);
    tpi_fail_assertion(file, line, text);
}

void tp_pass_assertion_(void)
{
    tpi_count_check();
}

unsigned tpi_linked_frameworks(void)
{
    return (google_test_report ? TPI_GOOGLE_TEST : 0) | (catch2_report ? TPI_CATCH2 : 0);
}

static void refuse_assertion(void)
{
    tpi_fail_side("an assertion of GoogleTest or Catch2 was reached. Those work only under a "
                  "TP_CHECK whose own file includes the framework's header.");
}

/* The test's file may know nothing of a framework that a function in another file asserts with. */
static void refuse_framework(unsigned framework, void (*report)(void))
{
    if (report && !(side.test->written.frameworks & framework))
        tpi_divert(report, refuse_assertion);
}

/* Starting */

static void check(const char *problem)
{
    if (problem)
        tpi_fail_side(problem);
}

static tpi_channel *map_channel(int file, bool read_only)
{
    tpi_region region;
    if (!tpi_map_shared_region(&region, file, 0, TPI_CHANNEL_SIZE)) {
        perror("tierparity: a side cannot reach the engine");
        _exit(EXIT_FAILURE);
    }
    tpi_lock_region(&region, read_only);
    return (tpi_channel *)region.start;
}

static void read_test(int file)
{
    const tpi_side_start *const start = &side.channel->start;
    check(tpi_map_file(file, &side.packed_test));
    tpi_skip_bytes(&side.packed_test, TPI_CHANNEL_SIZE);
    side.test = tpi_take_test(&side.packed_test);
    if (!side.test)
        tpi_fail_side("it cannot find the test's functions");
    check(tpi_masks_cpuid(&side.test->written) ? tpi_mask_verify(start->tier)
                                               : tpi_check_same_cpu(&start->engines_cpu));
    check(side.test->prepare_program ? side.test->prepare_program() : NULL);
}

static void connect_to_engine(int file)
{
    side.process = getpid();
    side.channel = map_channel(file, false);
    const tpi_side_start *const start = &side.channel->start;
    side.test = start->test;
    side.has_lost_threads = side.test && !tpi_has_one_thread();

    if (!side.test)
        read_test(file);
    close(file);
    if (!tpi_join_arena(&side.arena, start->arena.descriptor, start->arena.engines_view))
        tpi_fail_side(tp_status_text(TP_ERROR_MEMORY));
    fcntl(side.arena.file, F_SETFD, FD_CLOEXEC);
    side.writer.channel = side.channel;
    side.writer.arena = &side.arena;
    if (start->reference.descriptor >= 0) {
        side.writer.reference = map_channel(start->reference.descriptor, true);
        close(start->reference.descriptor);
    }
}

static void run_fixture(void (*fixture)(void))
{
    if (fixture)
        fixture();
}

static const tp_route *own_route(void)
{
    static const tp_route none;
    const tp_test_ *const test = &side.test->written;
    return test->options.via ? tpi_route_for(test, side.channel->start.tier) : &none;
}

/* The route comes before the fixtures, since what they open keeps its tier. */
static void set_up(void)
{
    const tpi_side_start *const start = &side.channel->start;
    const tpi_test *const test = side.test;
    check(test->prepare_side ? test->prepare_side(test, start->tier) : NULL);
    if (start->stops_for_debugger) {
        tpi_allow_debugger();
        raise(SIGSTOP);
    }
    /* Before the fixtures, for the threads that they start; and after, since they may load a
     * library that is linked with -ffast-math. */
    tpi_write_modes(tpi_default_modes());
    tpi_keep_journal(&side.channel->journal);
    tpi_enter_tier(start->tier, test->avoided);
    tpi_watch_forks();
    if (own_route()->enter)
        own_route()->enter(start->tier);
    run_fixture(test->suite_init);
    run_fixture(test->written.options.init);
    tpi_write_modes(tpi_default_modes());
    tpi_take_usage(&side.channel->fixtures_usage);
    side.body = (tpi_body){.test = &test->written,
                           .parameter = test->parameter,
                           .only = start->only[0] ? start->only : NULL,
                           .strict = start->strict,
                           .checks_reference_calls = start->checks_reference_calls,
                           .arena = &side.arena,
                           .seen = &side.channel->running};
    tpi_open_runs(&side.body);
    tpi_watch_calls(tpi_cover_function);
    if (start->covers)
        tpi_start_coverage(&(tpi_coverage_options){
            .body = test->written.options.via ? (tpi_function *)test->written.body : NULL,
            .log = &side.channel->coverage});
    side.cpu_seconds = tpi_own_cpu_seconds();
    side.channel->state = TPI_SIDE_READY;
}

/* Tasks */

static void set_quiet(bool is_quiet)
{
    if (is_quiet == side.is_quiet)
        return;
    side.is_quiet = is_quiet;
    fflush(NULL);
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    for (int i = 0; i < 2; i++) {
        if (is_quiet)
            side.loud[i] = fcntl(STDOUT_FILENO + i, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
        dup2(is_quiet ? nowhere : side.loud[i], STDOUT_FILENO + i);
        if (!is_quiet)
            close(side.loud[i]);
    }
    close(nowhere);
}

static const tpi_case *case_after(const tpi_case *self)
{
    return (const tpi_case *)((const char *)self + tpi_case_size(self));
}

static const tpi_case *first_case(void)
{
    const tpi_channel *const channel = side.channel;
    if (!channel->follows)
        return (const tpi_case *)channel->pages[channel->page].cases;
    const tpi_case *found =
        (const tpi_case *)side.writer.reference->pages[channel->reference_page].cases;
    for (size_t i = 0; i < channel->first; i++)
        found = case_after(found);
    return found;
}

/* After a first fault the engine asks for silence, lest each further one print something. */
static bool ends_batch(const tpi_observation *seen)
{
    return seen->spoils_process || seen->ending == TPI_SKIPPED ||
           (seen->fault && !seen->known_count && !side.is_quiet);
}

static void run_cases(void)
{
    tpi_channel *const channel = side.channel;
    tpi_page *const page = &channel->pages[channel->page];
    const tpi_observation *const *const expected =
        channel->follows
            ? side.writer.reference->pages[channel->reference_page].seen + channel->first
            : NULL;
    const size_t count = channel->count;
    const tpi_role role = channel->start.role;

    tpi_start_page(&side.writer, page);
    const tpi_case *next = first_case();
    const double late = tpi_read_clock(CLOCK_MONOTONIC_COARSE) + batch_seconds;
    size_t bytes = 0;
    for (size_t i = 0; i < count; i++, next = case_after(next)) {
        tpi_cover_next_case();
        tpi_observation *const seen = tpi_run_case(next, role);
        seen->reached_new_code = tpi_case_reached_new_code();
        /* Only its time is wanted, and copying its outputs would disturb the caches. */
        if (next->timed)
            seen->item_count = seen->result_count = 0;
        page->seen[i] = tpi_write_observation(&side.writer, seen, expected ? expected[i] : NULL);
        if (!page->seen[i])
            tpi_fail_side("there is no memory left for what it observed");
        __atomic_store_n(&channel->done, i + 1, __ATOMIC_RELEASE);
        bytes += expected ? 0 : seen->bytes;
        if (ends_batch(seen) || bytes > BATCH_BYTES || tpi_page_is_full(&side.writer) ||
            (i % CLOCK_PERIOD == 0 && tpi_read_clock(CLOCK_MONOTONIC_COARSE) > late))
            break;
    }
    if (!channel->running.spoils_process)
        tpi_trim_storage();
    const double before = side.cpu_seconds;
    side.cpu_seconds = tpi_own_cpu_seconds();
    channel->cpu_seconds = side.cpu_seconds - before;
}

/* Every route is surveyed in one role, and so has the same poison and padding to branch on. */
static void run_surveyed_cases(void)
{
    const tpi_case *next = first_case();
    for (size_t i = 0; i < side.channel->count; i++, next = case_after(next)) {
        tpi_cover_next_case();
        tpi_run_case(next, TPI_REFERENCE);
    }
}

static void survey_cases(void)
{
    side.body.checks_reference_calls = false;
    side.channel->code =
        tpi_digest_code(&(tpi_survey){.body = (tpi_function *)side.body.test->body,
                                      .run_cases = run_surveyed_cases,
                                      .is_deep = side.channel->task == TPI_SURVEY_CASES_DEEPLY,
                                      .counts_libc = tpi_routes_move_libc(side.body.test)});
}

static void debug_case(void)
{
    const tpi_side_start *const start = &side.channel->start;
    const bool declared = tpi_run_case(first_case(), start->role)->declared;
    if (declared && !side.body.test->options.via && start->tier != start->reference_tier) {
        tpi_enter_tier(start->reference_tier, 0);
        tpi_run_case(first_case(), TPI_REFERENCE);
        tpi_enter_tier(start->tier, side.test->avoided);
    }
}

static _Noreturn void end(void)
{
    tpi_stop_coverage();
    tpi_close_runs();
    const char *const name = own_route()->probe ? own_route()->probe() : NULL;
    TPI_SET_TEXT(side.channel->probed, name ? name : "");
    side.channel->done = 1;
    run_fixture(side.test->written.options.fini);
    run_fixture(side.test->suite_fini);
    tpi_take_usage(&side.channel->fixtures_usage);

    if (!side.has_lost_threads && __lsan_do_recoverable_leak_check &&
        __lsan_do_recoverable_leak_check())
        leave_early(TPI_SIDE_LEAKED, "");
    side.channel->state = TPI_SIDE_ENDED;
    tpi_leave_child(post_reply);
}

static _Noreturn void serve(void)
{
    set_quiet(side.channel->is_quiet);
    set_up();
    for (;;) {
        tpi_await_forever(&side.channel->requested);
        set_quiet(side.channel->is_quiet);
        const tpi_task task = side.channel->task;
        if (task == TPI_END_SIDE)
            end();
        else if (task == TPI_RUN_CASES)
            run_cases();
        else if (task == TPI_DEBUG_CASE)
            debug_case();
        else
            survey_cases();
        /* The engine kills a process that is spoilt, or whose tier has failed. */
        if (task == TPI_RUN_CASES && side.channel->running.fault)
            fflush_unlocked(stdout);
        post_reply();
    }
}

void tpi_serve(int file)
{
    connect_to_engine(file);
    refuse_framework(TPI_GOOGLE_TEST, google_test_report);
    refuse_framework(TPI_CATCH2, catch2_report);
    if (!side.test->written.side_wrapper)
        serve();
    side.test->written.side_wrapper(serve);
    tpi_fail_side("its test framework did not run it");
}
