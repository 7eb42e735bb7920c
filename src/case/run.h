/* Runs a body once, for one case, in this process. */
#ifndef TPI_CASE_RUN_H
#define TPI_CASE_RUN_H

#include "case/case.h"
#include "case/observation.h"

#include <tierparity/internal/test.h>

/* The memory that one case may need on both sides together, and that an optional one may. */
#define TPI_MEMORY_LIMIT ((size_t)2048 << 20)
#define TPI_OPTIONAL_MEMORY_LIMIT ((size_t)300 << 20)

/* What is running now. It lies where another process can read it if this one dies. */
typedef struct tpi_progress {
    bool running;
    bool declared;
    tpi_role role;
    tpi_case current;
} tpi_progress;

/* Is told when the harness takes over from a body's own code, and when it hands back. `caller` is
 * where the body goes on, or null at its start. */
typedef struct tpi_body_listener {
    void (*pause)(void);
    void (*resume)(const void *caller);
} tpi_body_listener;

typedef struct tpi_body {
    const tp_test_ *test;
    void *parameter;
    tpi_progress *progress;            /* may be null */
    bool strict;                       /* dirty upper vector halves are a fault */
    bool debugging;                    /* nothing counts as a hang */
    const tpi_body_listener *listener; /* may be null */
    /* For a routed test, the bytes from which another process finds this body and its parameter. */
    const void *briefing;
    size_t briefing_size;
    bool shows_output; /* what a routed process prints is let through */
} tpi_body;

/* Starts recording how the tier is consulted, and limits the process to `allowed`. Call it before
 * the fixtures, which may consult it too. */
void tpi_enter_tier(tpi_tier_set allowed);
void tpi_leave_tier(void);

/* What was consulted since the last call or run. */
tpi_usage tpi_take_usage(void);

/* Catches crashes, hangs and exit() on behalf of runs on this thread, until the matching close.
 * The pairs nest. The test's expected signal and exit code are left alone. */
void tpi_open_runs(const tpi_body *body);
void tpi_close_runs(void);

/* For the fork of a process whose runs are open: gives it buffers and a watchdog of its own. */
void tpi_continue_runs_in_fork(const tpi_body *body);

/* The observation is valid until the next run in the same role. A tested run that directly follows
 * the reference's run of the same descriptor shares its inputs. */
const tpi_observation *tpi_run_case(const tpi_body *body, const tpi_case *self,
                                    tpi_tier_set allowed, tpi_role role);

/* Lowers the time after which a run counts as hung, while a hang is being shrunk. */
void tpi_expect_hangs(bool expected);
bool tpi_expects_hangs(void);

/* For a test framework's assertions. */
bool tpi_in_body(void);
bool tpi_in_declared_body(void);
void tpi_count_check(void);
void tpi_fail_assertion(const char *file, unsigned line, const char *message);
_Noreturn void tpi_abort_body(void);
_Noreturn void tpi_skip_body(const char *reason);

#endif
