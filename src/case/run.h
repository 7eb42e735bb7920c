/* Runs a body in this process, one case at a time. A process does so for one body and one tier. */
#ifndef TPI_CASE_RUN_H
#define TPI_CASE_RUN_H

#include "case/case.h"
#include "case/journal.h"
#include "os/arena.h"

#include <tierparity/internal/test.h>

/* The memory that one case may need on two sides together, and that an optional one may. */
#define TPI_MEMORY_LIMIT ((size_t)2048 << 20)
#define TPI_OPTIONAL_MEMORY_LIMIT ((size_t)300 << 20)

/* Is told when the harness takes over from a body's own code, and when it hands back. `caller` is
 * where the body goes on, or null at its start. */
typedef struct tpi_body_listener {
    void (*pause)(void);
    void (*resume)(const void *caller);
} tpi_body_listener;

typedef struct tpi_body {
    const tp_test_ *test;
    void *parameter;
    const char *only;                  /* the globs of TIERPARITY_ONLY, or null */
    bool strict;                       /* dirty upper vector halves are a fault */
    bool checks_reference_calls;       /* a tested run's calls are always checked */
    const tpi_body_listener *listener; /* may be null */
    const tpi_arena *arena;            /* for long buffers */
    /* Where each run's observation is made. Another process may watch it there. */
    tpi_observation *seen;
} tpi_body;

/* Has all later calls of kernels, and the reference's outputs, noted in an empty journal. */
void tpi_keep_journal(tpi_journal *journal);

/* Limits the process to a tier, less those that it is to avoid, and starts recording how that is
 * consulted. Call it before the fixtures, which may consult it too. */
void tpi_enter_tier(tp_tier tier, tpi_tier_set avoided);

/* From now on, a fork counts as having called a kernel with an entry for every tier. */
void tpi_watch_forks(void);

/* From now on, `hear` is given the function of each checked call before it runs, in any thread. */
void tpi_watch_calls(void (*hear)(void (*function)(void)));

/* Lifts the limit again. */
void tpi_leave_tier(void);

/* Adds what was consulted since the last call or run. */
void tpi_take_usage(tpi_usage *total);

/* Between these two, a crash or an exit() in a run on this thread ends only that run. */
void tpi_open_runs(const tpi_body *body);
void tpi_close_runs(void);

/* The observation is valid until the next run. A tested run takes over the long inputs that the
 * reference's run of the same case has left in the arena. */
tpi_observation *tpi_run_case(const tpi_case *self, tpi_role role);

/* Frees what a long case's observation points to, once that is no longer needed. */
void tpi_trim_storage(void);

/* For a test framework's assertions. */
bool tpi_in_body(void);
void tpi_count_check(void);
void tpi_fail_assertion(const char *file, unsigned line, const char *message);
_Noreturn void tpi_abort_body(void);
_Noreturn void tpi_skip_body(const char *reason);

#endif
