/* Ends a run that crashes, hangs or calls exit(). Linux-only: the signal context. */
#include "case/trap.h"

#include "case/buffer.h"
#include "case/context.h"
#include "os/symbol.h"

#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum {
    /* Asks the body's thread to leave the run. */
    LEAVE_SIGNAL = SIGVTALRM,
    SIGNAL_STACK_SIZE = 64 << 10,
    /* The watchdog counts its own ticks, so time in a debugger or a stopped job does not count. */
    TICKS_PER_SECOND = 10,
    HANG_TICKS = 5 * TICKS_PER_SECOND,
    EXPECTED_HANG_TICKS = 2,
    DEAF_TICKS = 3 * TICKS_PER_SECOND,
    /* A run may also take this many times as long as the slowest that has finished. */
    SLOWDOWN = 20,
    /* ... and a tick more for so many bytes of its case. */
    BYTES_PER_TICK = 512 << 10,
    /* A run that is left inside malloc keeps its lock. Past this, the process counts as stuck. */
    STUCK_SECONDS = 120,
};

static const int caught_signals[] = {SIGSEGV, SIGBUS,  SIGILL,      SIGFPE,
                                     SIGABRT, SIGTRAP, LEAVE_SIGNAL};
#define CAUGHT_COUNT (sizeof caught_signals / sizeof *caught_signals)

static struct {
    pid_t process; /* a child that the body forks is left to die as it will */
    pthread_t body_thread;
    struct sigaction previous[CAUGHT_COUNT];
    stack_t previous_stack;
    bool debugging;
    uint64_t hang_ticks;
    bool catches_exit;
    bool exit_is_hooked;
    bool may_be_stuck;

    bool watching;
    pthread_t watchdog;
    sem_t stop_watching;
    bool expects_hangs;
    uint64_t hung_serial;

    /* What ended the run. */
    tpi_fault_kind kind;
    int64_t amount;
    int code;
    uintptr_t address;
    tpi_access access;
} traps;

void tpi_stop_other_thread(void)
{
    tpi_context.seen->broken = true;
    pthread_kill(traps.body_thread, LEAVE_SIGNAL);
    for (;;)
        pause();
}

static void on_leave_signal(void)
{
    if (!tpi_on_body_thread)
        return;
    if (!tpi_context.seen->broken) {
        if (__atomic_load_n(&traps.hung_serial, __ATOMIC_ACQUIRE) != tpi_context.serial)
            return;
        traps.kind = TPI_HANG;
    }
    siglongjmp(tpi_context.exit, 1);
}

static void on_signal(int number, siginfo_t *info, void *context)
{
    if (number == LEAVE_SIGNAL) {
        on_leave_signal();
        return;
    }
    if (!tpi_in_body() || traps.process != getpid()) {
        signal(number, SIG_DFL);
        raise(number);
        return;
    }
    traps.kind = TPI_CRASH;
    traps.amount = number;
    traps.code = info->si_code;
    traps.address = (uintptr_t)info->si_addr;
    traps.access = tpi_faulting_access(context);
    tpi_leave_body(TPI_FINISHED);
}

static void on_exit_called(int status, void *unused)
{
    (void)unused;
    traps.exit_is_hooked = false;
    if (traps.catches_exit && tpi_on_body_thread && traps.process == getpid()) {
        traps.kind = TPI_EXIT;
        traps.amount = status;
        tpi_leave_body(TPI_FINISHED);
    }
}

static void hook_exit(void)
{
    if (!traps.exit_is_hooked)
        traps.exit_is_hooked = on_exit(on_exit_called, NULL) == 0;
}

/* False once the watchdog is told to stop. */
static bool tick(void)
{
    const long second = 1000000000;
    struct timespec until;
    clock_gettime(CLOCK_MONOTONIC, &until);
    until.tv_nsec += second / TICKS_PER_SECOND;
    until.tv_sec += until.tv_nsec / second;
    until.tv_nsec %= second;
    return sem_clockwait(&traps.stop_watching, CLOCK_MONOTONIC, &until) != 0;
}

/* The run blocks the signal that would end it, so the whole process must end. */
static void give_up(void)
{
    sigset_t none;
    sigemptyset(&none);
    pthread_sigmask(SIG_SETMASK, &none, NULL);
    signal(SIGALRM, SIG_DFL);
    raise(SIGALRM);
}

/* Whether a tick counts towards a hang. A process that waits for a core on a busy machine uses a
 * little of each tick, and is charged only that; one that is blocked uses none, and is charged all.
 */
static bool is_charged(double *used_before, double *owed)
{
    const double tick_seconds = 1.0 / TICKS_PER_SECOND;
    const double blocked_seconds = tick_seconds / 200;
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    const double used = (double)now.tv_sec + 1e-9 * (double)now.tv_nsec - *used_before;
    *used_before += used;
    *owed += used < blocked_seconds || used > tick_seconds ? tick_seconds : used;
    const bool charged = *owed >= tick_seconds;
    *owed -= charged ? tick_seconds : 0;
    return charged;
}

static void *watch(void *unused)
{
    double used = 0;
    double owed = 0;
    uint64_t watched = 0;
    uint64_t ticks = 0;
    uint64_t slowest = 0;
    while (tick()) {
        if (!is_charged(&used, &owed))
            continue;
        const uint64_t serial = __atomic_load_n(&tpi_context.serial, __ATOMIC_RELAXED);
        if (serial != watched || !tpi_in_body()) {
            if (watched != traps.hung_serial && ticks > slowest)
                slowest = ticks;
            watched = serial;
            ticks = 0;
            continue;
        }
        const uint64_t base = tpi_expects_hangs() ? EXPECTED_HANG_TICKS : traps.hang_ticks;
        const uint64_t limit = base + SLOWDOWN * slowest + tpi_context.seen->bytes / BYTES_PER_TICK;
        if (++ticks >= limit + DEAF_TICKS)
            give_up();
        if (ticks >= limit) {
            traps.amount = (int64_t)(ticks / TICKS_PER_SECOND);
            __atomic_store_n(&traps.hung_serial, serial, __ATOMIC_RELEASE);
            pthread_kill(traps.body_thread, LEAVE_SIGNAL);
        }
    }
    return unused;
}

void tpi_watch_for_hangs(void)
{
    if (traps.watching || traps.debugging)
        return;
    sem_init(&traps.stop_watching, 0, 0);
    traps.watching = pthread_create(&traps.watchdog, NULL, watch, NULL) == 0;
}

void tpi_expect_hangs(bool expected)
{
    __atomic_store_n(&traps.expects_hangs, expected, __ATOMIC_RELAXED);
}

bool tpi_expects_hangs(void)
{
    return __atomic_load_n(&traps.expects_hangs, __ATOMIC_RELAXED);
}

void tpi_install_traps(const tpi_body *body)
{
    static char signal_stack[SIGNAL_STACK_SIZE];
    traps.process = getpid();
    traps.body_thread = pthread_self();
    traps.debugging = body->debugging;
    const double timeout = body->test->options.timeout * TICKS_PER_SECOND;
    traps.hang_ticks =
        timeout > HANG_TICKS && timeout < UINT32_MAX ? (uint64_t)timeout : HANG_TICKS;
    traps.catches_exit = body->test->options.exit_code == 0;
    traps.watching = false;
    hook_exit();

    const stack_t stack = {.ss_sp = signal_stack, .ss_size = sizeof signal_stack};
    sigaltstack(&stack, &traps.previous_stack);
    /* The handler leaves by a jump, so it must not block the signal. */
    const struct sigaction action = {.sa_sigaction = on_signal,
                                     .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART};
    for (size_t i = 0; i < CAUGHT_COUNT; i++) {
        const bool expected = caught_signals[i] == body->test->options.signal;
        sigaction(caught_signals[i], expected ? NULL : &action, &traps.previous[i]);
    }
}

void tpi_remove_traps(void)
{
    if (traps.watching && traps.process == getpid()) {
        sem_post(&traps.stop_watching);
        pthread_join(traps.watchdog, NULL);
    }
    traps.watching = false;
    for (size_t i = 0; i < CAUGHT_COUNT; i++)
        sigaction(caught_signals[i], &traps.previous[i], NULL);
    sigaltstack(&traps.previous_stack, NULL);
    if (traps.may_be_stuck) {
        const size_t past_the_thread_cache = 4096;
        void *volatile probe = malloc(past_the_thread_cache);
        free(probe);
        alarm(0);
        traps.may_be_stuck = false;
    }
}

void tpi_explain_trap(void)
{
    const tpi_fault_kind kind = traps.kind;
    traps.kind = TPI_NO_FAULT;
    tpi_fault *const fault = kind == TPI_NO_FAULT ? NULL : tpi_raise(kind, NULL);
    if (kind == TPI_HANG || (kind == TPI_CRASH && traps.amount == SIGABRT)) {
        traps.may_be_stuck = true;
        alarm(STUCK_SECONDS);
    }
    hook_exit();
    if (!fault)
        return;
    fault->crash.signal = traps.amount;
    if (kind != TPI_CRASH)
        return;
    fault->crash.code = traps.code;
    fault->crash.address = traps.address;
    fault->crash.access = traps.access;
    if (traps.amount == SIGILL)
        tpi_name_address((const void *)traps.address, fault->text, sizeof fault->text);
    if (traps.amount == SIGSEGV && traps.code != SI_KERNEL)
        tpi_blame_buffer(fault, traps.address, traps.access);
}
