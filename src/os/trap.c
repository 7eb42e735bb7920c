/* Lets a process survive code that crashes or calls exit(). */
#include "os/trap.h"

#include <stdlib.h>
#include <unistd.h>

enum {
    SIGNAL_STACK_SIZE = 64 << 10
};

static const int signals[TPI_TRAPPED_SIGNALS] = {
    SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, TPI_INTERRUPT_SIGNAL};

/* A signal handler has no other way to reach it. */
static tpi_traps *installed;

static bool on_own_thread(void)
{
    return pthread_equal(pthread_self(), installed->thread);
}

/* A child that the code forks is left to die as it will. */
static bool is_armed(void)
{
    return __atomic_load_n(&installed->is_armed, __ATOMIC_ACQUIRE) &&
           installed->process == getpid();
}

void tpi_jump_out(void)
{
    if (on_own_thread())
        siglongjmp(installed->resume, 1);
    installed->stopped_a_thread = true;
    pthread_kill(installed->thread, TPI_INTERRUPT_SIGNAL);
    for (;;)
        pause();
}

static void on_interrupt(void)
{
    if (!is_armed())
        return;
    if (!on_own_thread()) {
        pthread_kill(installed->thread, TPI_INTERRUPT_SIGNAL);
        return;
    }
    if (!installed->stopped_a_thread)
        installed->caught.kind = TPI_TRAPPED_INTERRUPT;
    tpi_jump_out();
}

static void on_signal(int number, siginfo_t *info, void *context)
{
    if (number == TPI_INTERRUPT_SIGNAL) {
        on_interrupt();
    } else if (is_armed()) {
        installed->caught = (tpi_trap){TPI_TRAPPED_SIGNAL, number, info->si_code,
                                       (uintptr_t)info->si_addr, tpi_faulting_access(context)};
        tpi_jump_out();
    } else {
        signal(number, SIG_DFL);
        raise(number);
    }
}

static void on_exit_called(int status, void *unused __attribute__((unused)))
{
    installed->exit_is_hooked = false;
    if (is_armed() && on_own_thread()) {
        installed->caught = (tpi_trap){.kind = TPI_TRAPPED_EXIT, .number = status};
        tpi_jump_out();
    }
}

/* exit() forgets a handler once it has called it. */
static void hook_exit(void)
{
    if (!installed->exit_is_hooked)
        installed->exit_is_hooked = on_exit(on_exit_called, NULL) == 0;
}

void tpi_install_traps(tpi_traps *traps)
{
    static char signal_stack[SIGNAL_STACK_SIZE];
    *traps = (tpi_traps){.process = getpid(), .thread = pthread_self()};
    installed = traps;
    hook_exit();
    sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL);
    /* The handler leaves by a jump, so it must not block the signal. */
    const struct sigaction action = {.sa_sigaction = on_signal,
                                     .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART};
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < TPI_TRAPPED_SIGNALS; i++) {
        sigaction(signals[i], &action, &traps->previous[i]);
        sigaddset(&set, signals[i]);
    }
    pthread_sigmask(SIG_UNBLOCK, &set, NULL);
}

void tpi_remove_traps(void)
{
    /* A later handler stays. */
    struct sigaction current;
    for (size_t i = 0; i < TPI_TRAPPED_SIGNALS; i++)
        if (sigaction(signals[i], NULL, &current) == 0 && current.sa_sigaction == on_signal)
            sigaction(signals[i], &installed->previous[i], NULL);
}

tpi_trap tpi_take_trap(void)
{
    const tpi_trap caught = installed->caught;
    installed->caught.kind = TPI_NO_TRAP;
    hook_exit();
    return caught;
}
