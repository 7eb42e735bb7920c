/* Starts a command, passes signals on to it, and ends all that it leaves running.
 *
 * The command stays in this process's group, so that it can use the terminal. */
#include "cli/each/family.h"

#include "base/arithmetic.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

static struct {
    sigset_t original_mask;
    int descriptor;
    int interruption;
} signals;

int tpi_prepare_families(void)
{
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    sigset_t heard;
    sigemptyset(&heard);
    for (size_t i = 0; i < TPI_COUNT_OF(endings); i++) {
        struct sigaction action;
        if (sigaction(endings[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&heard, endings[i]);
    }
    signal(SIGCHLD, SIG_DFL);
    sigaddset(&heard, SIGCHLD);
    sigprocmask(SIG_BLOCK, &heard, &signals.original_mask);
    signals.descriptor = signalfd(-1, &heard, SFD_CLOEXEC | SFD_NONBLOCK);
    return prctl(PR_SET_CHILD_SUBREAPER, 1) == 0 ? signals.descriptor : -1;
}

bool tpi_start_family(tpi_family *family, const char *path, char *const arguments[],
                      char *const environment[], const int streams[3])
{
    int refusal[2];
    if (pipe2(refusal, O_CLOEXEC) != 0)
        return false;
    fflush(NULL);
    *family = (tpi_family){.command = fork()};
    int error = family->command < 0 ? errno : 0;
    if (family->command == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        sigprocmask(SIG_SETMASK, &signals.original_mask, NULL);
        for (int stream = 0; stream < 3; stream++)
            dup2(streams[stream], stream);
        /* Unlike execve, it gives a script with no #! line to the shell. */
        execvpe(path, arguments, environment);
        _exit(write(refusal[1], &errno, sizeof errno) < 0);
    }
    close(refusal[1]);
    const bool has_started = !error && read(refusal[0], &error, sizeof error) == 0;
    close(refusal[0]);
    errno = error;
    return has_started;
}

void tpi_hear_signals(tpi_family *family)
{
    for (struct signalfd_siginfo info; read(signals.descriptor, &info, sizeof info) > 0;) {
        if (info.ssi_signo == SIGCHLD)
            continue;
        signals.interruption = (int)info.ssi_signo;
        /* The terminal signals the whole group. */
        if (info.ssi_code != SI_KERNEL && !family->has_ended)
            kill(family->command, signals.interruption);
    }
    for (siginfo_t how = {0}; waitid(P_ALL, 0, &how, WEXITED | WNOHANG) == 0 && how.si_pid;
         how.si_pid = 0)
        if (how.si_pid == family->command) {
            family->has_ended = true;
            family->ending = how;
        }
}

int tpi_interruption(void)
{
    return signals.interruption;
}

static bool is_own_child(pid_t process)
{
    return process > 0 &&
           waitid(P_PID, (id_t)process, &(siginfo_t){0}, WEXITED | WNOHANG | WNOWAIT) == 0;
}

/* Returns whether there was one. Their own children then become ours. */
static bool kill_children(void)
{
    bool has_killed = false;
    DIR *const processes = opendir("/proc");
    for (const struct dirent *entry; processes && (entry = readdir(processes));) {
        const pid_t process = (pid_t)strtol(entry->d_name, NULL, 10);
        if (is_own_child(process) && kill(process, SIGKILL) == 0)
            has_killed |= waitpid(process, NULL, 0) == process;
    }
    if (processes)
        closedir(processes);
    return has_killed;
}

void tpi_kill_descendants(void)
{
    while (kill_children())
        continue;
}

void tpi_obey_interruption(void)
{
    fflush(NULL);
    raise(signals.interruption);
    sigprocmask(SIG_SETMASK, &signals.original_mask, NULL);
    _exit(128 + signals.interruption);
}
