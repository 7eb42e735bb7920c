/* Makes sure that each SIGTRAP reaches the handler of breakpoints. Linux kills a thread that traps
 * with the signal blocked, and thread pools often block them all. */
#include "side/coverage/signals.h"

#include "arch/interrupt.h"
#include "arch/signal.h"
#include "os/module.h"
#include "os/patch.h"
#include "os/process.h"
#include "os/symbol.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <locale.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <unwind.h>

enum {
    /* glibc keeps two signals for itself, which no program can block. The second is for setuid. */
    CANCEL_SIGNAL = 32,
    VISIT_SIGNAL,
};

typedef void handler(int number, siginfo_t *info, void *context);
typedef int action_setter(int number, const struct sigaction *action, struct sigaction *old);

/* glibc's sigaction refuses its own signals, so those are set with the system's form. */
typedef struct system_action {
    handler *handle;
    unsigned long flags;
    void (*restorer)(void);
    uint64_t mask;
} system_action;

static struct {
    /* In libc itself, since a sanitizer or the CPUID mask may stand in front of it. */
    tpi_function *sigaction;
    tpi_function *pthread_sigmask;
    action_setter *set_action; /* what sigaction calls */

    bool (*on_breakpoint)(uintptr_t address, ucontext_t *context);
    struct sigaction program_action;
    void (*visit)(uintptr_t address);
    system_action glibc_action;
} signals;

static void prepare(void)
{
    tpi_loaded_segment libc;
    /* Nothing stands in front of this function, which returns libc's own static data. */
    const tpi_module_file *const file =
        tpi_find_segment((uintptr_t)localeconv(), &libc) ? tpi_read_module(libc.path) : NULL;
    for (size_t i = 0; file && i < file->symbol_count; i++) {
        tpi_function *const function = (tpi_function *)(libc.base + file->symbols[i].span.begin);
        if (strcmp(file->symbols[i].name, "sigaction") == 0)
            signals.sigaction = function;
        else if (strcmp(file->symbols[i].name, "pthread_sigmask") == 0)
            signals.pthread_sigmask = function;
        else if (strcmp(file->symbols[i].name, "__libc_sigaction") == 0)
            signals.set_action = (action_setter *)function;
    }
}

void tpi_prepare_signals(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, prepare);
}

static int replace_sigaction(int number, const struct sigaction *action, struct sigaction *old)
{
    struct sigaction wanted = action ? *action : signals.program_action;
    if (number == CANCEL_SIGNAL || number == VISIT_SIGNAL) {
        errno = EINVAL;
        return -1;
    }
    if (number != SIGTRAP) {
        sigdelset(&wanted.sa_mask, SIGTRAP);
        return signals.set_action(number, action ? &wanted : NULL, old);
    }
    if (old)
        *old = signals.program_action;
    signals.program_action = wanted;
    return 0;
}

/* sigprocmask calls it too. */
static int replace_pthread_sigmask(int how, const sigset_t *set, sigset_t *old)
{
    const uint64_t never_blocked =
        1UL << (SIGTRAP - 1) | 1UL << (CANCEL_SIGNAL - 1) | 1UL << (VISIT_SIGNAL - 1);
    uint64_t others = 0;
    if (set)
        memcpy(&others, set, sizeof others);
    others &= ~never_blocked;
    return syscall(SYS_rt_sigprocmask, how, set ? &others : NULL, old, sizeof others) ? errno : 0;
}

TPI_SIGNAL_HANDLER static void on_trap(int number, siginfo_t *info, void *context)
{
    const bool from_instruction = info->si_code > 0;
    if (signals.on_breakpoint(tpi_breakpoint_address(info, context), context))
        return;
    const struct sigaction action = signals.program_action;
    if ((unsigned)action.sa_flags & SA_RESETHAND)
        signals.program_action.sa_handler = SIG_DFL;
    if (action.sa_handler == SIG_DFL || (action.sa_handler == SIG_IGN && from_instruction)) {
        syscall(SYS_rt_sigaction, number, &(system_action){0}, NULL, sizeof(uint64_t));
        raise(number);
    } else if (action.sa_handler != SIG_IGN && (action.sa_flags & SA_SIGINFO)) {
        action.sa_sigaction(number, info, context);
    } else if (action.sa_handler != SIG_IGN) {
        action.sa_handler(number);
    }
}

void tpi_take_breakpoints(bool (*on_breakpoint)(uintptr_t address, ucontext_t *context))
{
    if (signals.on_breakpoint)
        return;
    signals.on_breakpoint = on_breakpoint;
    tpi_prepare_signals();
    /* The code may keep something below its stack pointer, or use that register for a number. */
    sigaction(SIGTRAP,
              &(struct sigaction){.sa_sigaction = on_trap,
                                  .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART},
              &signals.program_action);
    if (signals.sigaction && signals.set_action)
        tpi_divert(signals.sigaction, (tpi_function *)replace_sigaction);
    if (signals.pthread_sigmask)
        tpi_divert(signals.pthread_sigmask, (tpi_function *)replace_pthread_sigmask);
}

/* The frames up to the one that the signal interrupted are the handler's own. */
static _Unwind_Reason_Code visit_frame(struct _Unwind_Context *frame, void *has_begun)
{
    int was_interrupted;
    const uintptr_t address = _Unwind_GetIPInfo(frame, &was_interrupted);
    if ((*(bool *)has_begun |= was_interrupted != 0))
        signals.visit(address);
    return _URC_NO_REASON;
}

TPI_SIGNAL_HANDLER static void on_visit(int number, siginfo_t *info, void *context)
{
    if (info->si_code != SI_QUEUE) {
        if (signals.glibc_action.handle)
            signals.glibc_action.handle(number, info, context);
        return;
    }
    sigdelset(&((ucontext_t *)context)->uc_sigmask, SIGTRAP);
    _Unwind_Backtrace(visit_frame, &(bool){false});
}

void tpi_visit_threads(void (*visit)(uintptr_t address))
{
    DIR *const threads = tpi_has_one_thread() ? NULL : opendir("/proc/self/task");
    if (!threads)
        return;
    if (!signals.visit) {
        system_action action = {0};
        signals.visit = visit;
        syscall(SYS_rt_sigaction, SIGTRAP, NULL, &action, sizeof action.mask);
        action.handle = on_visit;
        syscall(SYS_rt_sigaction, VISIT_SIGNAL, &action, &signals.glibc_action, sizeof action.mask);
    }
    siginfo_t info = {.si_signo = VISIT_SIGNAL, .si_code = SI_QUEUE};
    for (const struct dirent *entry; (entry = readdir(threads));) {
        const long thread = strtol(entry->d_name, NULL, 10);
        if (thread > 0 && thread != gettid())
            syscall(SYS_rt_tgsigqueueinfo, getpid(), thread, VISIT_SIGNAL, &info);
    }
    closedir(threads);
}
