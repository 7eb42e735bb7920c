/* The run in progress, and the ways to leave it. */
#include "case/context.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

tpi_case_context tpi_context;
_Thread_local bool tpi_on_body_thread;

/* Any thread may raise a fault. `limit` is how many of its class the run may have. */
static tpi_fault *add_fault(tpi_fault_kind kind, const tp_site_ *site, uint32_t limit)
{
    tpi_observation *const seen = tpi_context.seen;
    if (__atomic_fetch_add(&tpi_context.counts.faults[tpi_class_of_fault(kind)], 1,
                           __ATOMIC_RELAXED) >= limit)
        return NULL;
    tpi_fault *const fault =
        &tpi_context.storage.faults[__atomic_fetch_add(&seen->fault_count, 1, __ATOMIC_ACQ_REL)];
    tpi_start_fault(fault, kind, site);
    seen->fault = tpi_context.storage.faults;
    return fault;
}

tpi_fault *tpi_raise(tpi_fault_kind kind, const tp_site_ *site)
{
    return add_fault(kind, site, 1);
}

void tpi_leave_body(tpi_ending ending)
{
    tpi_context.seen->ending = ending;
    tpi_jump_out();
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

void tpi_refuse_to_declare(const tp_site_ *site)
{
    if (!tpi_in_body()) {
        /* A declaration has no caller to return a status to. */
        fprintf(stderr, "%s:%u: %s is declared outside the body of a ParityTest\n",
                site ? site->file : "tierparity", site ? site->line : 0,
                site ? site->name : "a draw or an assumption");
        abort();
    }
    tpi_refuse(site, "declarations work only on the body's own thread");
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

bool tpi_in_body(void)
{
    return __atomic_load_n(&tpi_context.traps.is_armed, __ATOMIC_RELAXED);
}

void tpi_count_check(void)
{
    if (tpi_on_body_thread)
        tpi_context.seen->checks++;
}

void tpi_fail_assertion(const char *file, unsigned line, const char *message)
{
    /* A plain body runs once, so all of its failed assertions are shown, as in any other test. */
    const bool is_plain = !tpi_context.ever_declared && !tpi_context.seen->declared;
    tpi_fault *const fault = add_fault(TPI_ASSERTION, NULL, is_plain ? TPI_MOST_FAULTS : 1);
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
    if (tpi_context.seen->fault)
        tpi_leave_body(TPI_FINISHED);
    TPI_SET_TEXT(tpi_context.storage.reason, reason);
    tpi_context.seen->reason = tpi_context.storage.reason;
    tpi_leave_body(TPI_SKIPPED);
}

void tp_uncaught_exception_(const char *what)
{
    tpi_fault *const fault = tpi_raise(TPI_EXCEPTION, NULL);
    if (fault)
        TPI_SET_TEXT(fault->text, what);
}
