/* The run in progress, and the ways to leave it. */
#include "case/context.h"

#include "case/options.h"
#include "case/trap.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

tpi_case_context tpi_context;
_Thread_local bool tpi_on_body_thread;

tpi_fault *tpi_raise(tpi_fault_kind kind, const tp_site_ *site)
{
    tpi_fault *const fault = &tpi_context.seen->fault;
    tpi_fault_kind none = TPI_NO_FAULT;
    if (!__atomic_compare_exchange_n(&fault->kind, &none, kind, false, __ATOMIC_ACQ_REL,
                                     __ATOMIC_RELAXED))
        return NULL;
    tpi_start_fault(fault, kind, site);
    return fault;
}

void tpi_leave_body(tpi_ending ending)
{
    tpi_context.seen->ending = ending;
    if (!tpi_on_body_thread)
        tpi_stop_other_thread();
    siglongjmp(tpi_context.exit, 1);
}

/* An observation holds no item that is only half made. */
static void forget_item(const tp_site_ *site)
{
    tpi_observation *const seen = tpi_context.seen;
    if (tpi_on_body_thread && seen->item_count && seen->items[seen->item_count - 1].site == site)
        seen->item_count--;
}

void tpi_refuse(const tp_site_ *site, const char *format, ...)
{
    forget_item(site);
    tpi_fault *const fault = tpi_raise(TPI_MISUSE, site);
    if (fault) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(fault->text, sizeof fault->text, format, arguments);
        va_end(arguments);
    }
    tpi_leave_body(TPI_FINISHED);
}

void tpi_begin_declaring(const tp_site_ *site)
{
    if (!tpi_in_body()) {
        /* A declaration has no caller to return a status to. */
        fprintf(stderr, "%s:%u: %s is declared outside the body of a ParityTest\n",
                site ? site->file : "tierparity", site ? site->line : 0,
                site ? site->name : "a draw or an assumption");
        abort();
    }
    if (!tpi_on_body_thread)
        tpi_refuse(site, "declarations work only on the body's own thread");
    tpi_context.seen->declared = true;
    if (tpi_context.ever_declared)
        return;
    tpi_context.ever_declared = true;
    if (tpi_context.body->progress)
        tpi_context.body->progress->declared = true;
    tpi_watch_for_hangs();
}

void tpi_exceed_limit(const tp_site_ *site)
{
    if (tpi_context.current->optional) {
        forget_item(site);
        tpi_leave_body(TPI_TOO_LARGE);
    }
    if (tpi_context.seen->bytes > TPI_MEMORY_LIMIT)
        tpi_refuse(site,
                   "the case needs %zu MiB or more, and the limit is %zu MiB; outputs count twice",
                   tpi_context.seen->bytes >> 20, TPI_MEMORY_LIMIT >> 20);
}

void *tpi_grow(void *array, size_t *capacity, size_t needed, size_t size)
{
    const size_t least = 16;
    const size_t wanted = needed > 2 * *capacity ? needed + least : 2 * *capacity;
    void *const larger = reallocarray(array, wanted, size);
    if (!larger)
        tpi_refuse(NULL, "out of memory");
    *capacity = wanted;
    return larger;
}

void tpi_set_own_tolerance(const tp_site_ *site, const tp_options_ *options, tp_type type,
                           tp_tolerance *tolerance)
{
    const char *const error =
        tpi_resolve_tolerance(&tpi_context.body->test->options, options, type, tolerance);
    if (error)
        tpi_refuse(site, "%s", error);
}

bool tpi_in_body(void)
{
    return __atomic_load_n(&tpi_context.body, __ATOMIC_RELAXED);
}

bool tpi_in_declared_body(void)
{
    return tpi_in_body() && tpi_context.ever_declared;
}

void tpi_count_check(void)
{
    if (tpi_on_body_thread)
        tpi_context.seen->checks++;
}

void tpi_fail_assertion(const char *file, unsigned line, const char *message)
{
    tpi_fault *const fault = tpi_raise(TPI_ASSERTION, NULL);
    if (fault) {
        TPI_SET_TEXT(fault->file, file);
        TPI_SET_TEXT(fault->text, message);
        fault->line = line;
    }
}

void tpi_abort_body(void)
{
    tpi_leave_body(TPI_FINISHED);
}

void tpi_skip_body(const char *reason)
{
    if (tpi_context.seen->fault.kind != TPI_NO_FAULT)
        tpi_leave_body(TPI_FINISHED);
    TPI_SET_TEXT(tpi_context.seen->fault.text, reason);
    tpi_leave_body(TPI_SKIPPED);
}

void tp_uncaught_exception_(const char *what)
{
    tpi_fault *const fault = tpi_raise(TPI_EXCEPTION, NULL);
    if (fault)
        TPI_SET_TEXT(fault->text, what);
}
