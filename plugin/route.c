/* A routed test, in the worker and in the processes that it starts.
 *
 * A routed process is the same program. Like Criterion's own workers, it runs every constructor and
 * then, in place of main, one test. It has no runner, so what would talk to one is diverted. */
#define TPI_PLUGIN
#include "route.h"

#include "assertion.h"
#include "briefing.h"
#include "engine/search.h"
#include "os/patch.h"
#include "record.h"
#include "registry.h"
#include "side/route/routed.h"
#include "side/route/serve.h"

#include <criterion/criterion.h>
#include <criterion/internal/assert/types.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>

int main(int argc, char *argv[]);

/* Present only in a program built with LeakSanitizer. */
extern int __lsan_do_recoverable_leak_check(void) __attribute__((weak));

static struct {
    const void *packed;
    size_t packed_size;
    tpi_briefing briefing;
} routed;

void tpi_search_routes(tpi_job job, size_t entry, size_t parameter_size, tpi_block *block,
                       tpi_verdict *verdict)
{
    /* Criterion's copy in a worker is not aligned. */
    struct criterion_test_extra_data suite = {0};
    const void *const suite_data = criterion_current_suite->data;
    if (suite_data)
        memcpy(&suite, suite_data, sizeof suite);
    const tpi_briefing briefing = {
        .entry = entry,
        .tier = verdict->tier,
        .suite_init = suite.init,
        .suite_fini = suite.fini,
        .parameter = job.body.parameter,
        .parameter_size = parameter_size,
    };
    void *const packed = tpi_pack_briefing(&briefing, &job.body.briefing_size);
    if (!packed) {
        verdict->outcome = TPI_CANNOT_RUN;
        snprintf(verdict->text, sizeof verdict->text, "cannot brief a route: %s", strerror(errno));
        return;
    }
    /* With this set, the routed process would take itself for this worker. */
    unsetenv("BXFI_MAP");
    job.body.briefing = packed;
    job.body.shows_output = job.settings->replaying;
    job.open_side = tpi_open_routed_side;
    tpi_search(&job, verdict);
    tpi_use_records(&job, block, verdict);
    free(packed);
}

static void send_assert(struct criterion_assert_stats *stats)
{
    if (stats->passed)
        return;
    if (tpi_in_body()) {
        tpi_fail_assertion(stats->file, stats->line, stats->message);
        return;
    }
    char text[TPI_TEXT_SIZE];
    snprintf(text, sizeof text, "%s:%u: %s", stats->file, stats->line,
             stats->message ? stats->message : "an assertion failed");
    tpi_refuse_route(text);
}

static void send_assert_node(const char *file, size_t line, struct cri_assert_node *tree)
{
    char text[TPI_TEXT_SIZE];
    tpi_describe_assertion(tree, text);
    send_assert(
        &(struct criterion_assert_stats){.message = text, .file = file, .line = (unsigned)line});
}

static void abort_test(void)
{
    if (tpi_in_body())
        tpi_abort_body();
    tpi_refuse_route("criterion_abort_test was called");
}

__attribute__((format(printf, 1, 2))) static void skip_test(const char *format, ...)
{
    char reason[TPI_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    tpi_skip_route(reason);
}

__attribute__((format(printf, 2, 3))) static void log_line(enum criterion_severity severity,
                                                           const char *format, ...)
{
    (void)severity;
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
}

/* Criterion's header makes these pointers constant to all but Criterion. */
static void set_pointer(const void *variable, const void *value)
{
    void *volatile const writable = (void *)(uintptr_t)variable;
    memcpy(writable, &value, sizeof value);
}

static void run_fixture(void (*fixture)(void))
{
    if (fixture)
        fixture();
}

static void serve(void)
{
    static struct criterion_suite suite;
    const tpi_briefing *const briefing = &routed.briefing;
    char text[TPI_TEXT_SIZE];
    if (!tpi_unpack_briefing(routed.packed, routed.packed_size, &routed.briefing)) {
        snprintf(text, sizeof text, "cannot take over the fixtures and the parameter: %s",
                 strerror(errno));
        tpi_refuse_route(text);
    }
    const tpi_entry *const entry = tpi_entries[briefing->entry];
    const tp_test_ *const test = entry->test;
    suite.name = test->suite;
    set_pointer(&criterion_current_suite, &suite);
    set_pointer(&criterion_current_test, &entry->instances[briefing->tier]->test);

    tpi_enter_route(test);
    run_fixture(briefing->suite_init);
    run_fixture(test->options.init);
    tpi_serve(test, briefing->parameter);
    run_fixture(test->options.fini);
    run_fixture(briefing->suite_fini);
    if (__lsan_do_recoverable_leak_check && __lsan_do_recoverable_leak_check())
        tpi_refuse_route("it leaked memory; a replay shows LeakSanitizer's report");
    tpi_leave_route();
}

__attribute__((constructor)) static void take_over(void)
{
    routed.packed = tpi_join_worker(&routed.packed_size);
    if (!routed.packed)
        return;
    typedef void (*function)(void);
    const function diversions[][2] = {
        {(function)main, serve},
        {(function)criterion_send_assert, (function)send_assert},
        {(function)cri_assert_node_send, (function)send_assert_node},
        {(function)criterion_abort_test, abort_test},
        {(function)criterion_skip_test, (function)skip_test},
        {(function)cr_log, (function)log_line},
    };
    for (size_t i = 0; i < sizeof diversions / sizeof *diversions; i++)
        if (!tpi_divert(diversions[i][0], diversions[i][1]))
            tpi_refuse_route("the system does not let the process change its own code");
}
