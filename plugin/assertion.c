/* Criterion's assertions. In a side they go into the observation, since it has no runner to tell.
 */
#define TPI_PLUGIN
#include "assertion.h"

#include "case/run.h"
#include "os/module.h"
#include "os/patch.h"
#include "side/serve.h"
#include "unexpand.h"

#include <criterion/criterion.h>
#include <criterion/internal/assert/types.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <tierparity/internal/assertions.h>
#include <unistd.h>

#define FORMAT(text, format)                         \
    char text[TPI_TEXT_SIZE];                        \
    va_list arguments;                               \
    va_start(arguments, format);                     \
    vsnprintf(text, sizeof text, format, arguments); \
    va_end(arguments)

/* Outside a body, a side is in a fixture or a route's function. */
static void fail_in_side(const char *file, unsigned line, const char *message)
{
    char text[TPI_TEXT_SIZE];
    if (tpi_in_body()) {
        tpi_fail_assertion(file, line, message);
        return;
    }
    snprintf(text, sizeof text, "%s:%u: %s", file, line,
             message && *message ? message : "an assertion failed");
    tpi_fail_side(text);
}

void tp_send_assert_(struct criterion_assert_stats *stats)
{
    if (tpi_is_side() && stats->passed) {
        tpi_count_check();
        return;
    }
    char *const message = tpi_unexpand(stats->message);
    struct criterion_assert_stats readable = *stats;
    readable.message = message ? message : stats->message;
    if (tpi_is_side())
        fail_in_side(stats->file, stats->line, readable.message);
    else
        criterion_send_assert(&readable);
    free(message);
}

void tp_count_assert_(void)
{
    if (tpi_is_side())
        tpi_count_check();
    else
        cri_asserts_passed_incr();
}

/* The new API makes no call for an assertion that passes, but this one for every assertion. */
void tp_start_assert_node_(struct cri_assert_node *node)
{
    tpi_count_check();
    cri_assert_node_init(node);
}

static void write_node(FILE *out, const struct cri_assert_node *node)
{
    if (node->repr)
        fprintf(out, "%s%s", ftell(out) ? "; " : "", node->repr);
    for (const struct cri_assert_param *param = node->params; param->name; param++)
        if (param->type == CRI_ASSERT_RT_STR)
            fprintf(out, ", %s %s", param->name, (const char *)param->data);
    for (size_t i = 0; i < node->nchild && !node->params[0].name; i++)
        if (!node->children[i].pass)
            write_node(out, &node->children[i]);
}

static void describe_assertion(const struct cri_assert_node *tree, char text[TPI_TEXT_SIZE])
{
    memset(text, 0, TPI_TEXT_SIZE);
    FILE *const out = fmemopen(text, TPI_TEXT_SIZE - 1, "w");
    if (out) {
        fputs(tree->message ? tree->message : "", out);
        write_node(out, tree);
        fclose(out);
    }
}

static void unexpand_node(struct cri_assert_node *node)
{
    char *const readable = node->repr && !node->dynrepr ? tpi_unexpand(node->repr) : NULL;
    if (readable) {
        node->repr = readable;
        node->dynrepr = 1;
    }
    for (size_t i = 0; i < node->nchild; i++)
        unexpand_node(&node->children[i]);
}

void tp_send_assert_node_(const char *file, size_t line, struct cri_assert_node *tree)
{
    unexpand_node(tree);
    if (!tpi_is_side()) {
        cri_assert_node_send(file, line, tree);
        return;
    }
    char text[TPI_TEXT_SIZE];
    describe_assertion(tree, text);
    fail_in_side(file, (unsigned)line, text);
}

void tp_abort_test_(void)
{
    if (tpi_in_body())
        tpi_abort_body();
    if (tpi_is_side())
        tpi_fail_side("criterion_abort_test was called");
    criterion_abort_test();
}

__attribute__((format(printf, 1, 2))) void tp_skip_test_(const char *format, ...)
{
    FORMAT(reason, format);
    if (tpi_in_body())
        tpi_skip_body(reason);
    if (tpi_is_side())
        tpi_skip_side(reason);
    criterion_skip_test("%s", reason);
}

__attribute__((format(printf, 1, 2))) static void die(const char *format, ...)
{
    FORMAT(reason, format);
    fail_in_side(criterion_current_test->data->file_, criterion_current_test->data->line_, reason);
    tp_abort_test_();
}

/* The standard error as it was before the test, which may redirect it. */
static FILE *log_stream;

__attribute__((format(printf, 2, 3))) static void log_line(enum criterion_severity severity,
                                                           const char *format, ...)
{
    FORMAT(line, format);
    FILE *const own = stderr;
    stderr = log_stream ? log_stream : own;
    criterion_options.logger->log_message(severity, line);
    fflush(stderr);
    stderr = own;
    if (severity != CR_LOG_INFO && tpi_is_side())
        tpi_count_logged_line(severity == CR_LOG_ERROR);
}

void tpi_open_log(void)
{
    log_stream = fdopen(fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0), "w");
}

const char *tpi_divert_assertions(void)
{
#define DIVERT(from, to) tpi_divert((tpi_function *)(from), (tpi_function *)(to))
    const bool is_done = DIVERT(criterion_send_assert, tp_send_assert_) &&
                         DIVERT(cri_assert_node_send, tp_send_assert_node_) &&
                         DIVERT(criterion_abort_test, tp_abort_test_) &&
                         DIVERT(criterion_skip_test, tp_skip_test_) &&
                         DIVERT(criterion_test_die, die) && DIVERT(cr_log, log_line);
    return is_done ? NULL : "the system does not let the process change its own code";
}
