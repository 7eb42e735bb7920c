/* Child processes that cannot outlive their parent. */
#include "os/process.h"

#include "os/emulation.h"
#include "os/module.h"
#include "os/patch.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <sys/single_threaded.h>
#endif

/* For a new start: the descriptor for its main, a space, and that function in hexadecimal. */
#define CHILD_VARIABLE "TIERPARITY_INTERNAL_CHILD"

enum {
    CANNOT_START = 127
};

/* Weak, since a host such as an interpreter need not export one. */
int main(int argc, char *argv[]) __attribute__((weak));

static struct {
    bool is_child;
    char *pending; /* the variable's value, until the child's main is called */
    void (*last)(void);
} this_process;

static void describe_launch(const tpi_launch *launch)
{
    tpi_bytes function = {0};
    tpi_put_function(&function, (tpi_function *)launch->main);
    char text[sizeof "2147483647 " + 2 * function.size];
    char *end = text + sprintf(text, "%d ", launch->descriptors[0]);
    for (size_t i = 0; i < function.size; i++)
        end += sprintf(end, "%02x", function.bytes[i]);
    tpi_environment_set(launch->environment, CHILD_VARIABLE, text);
    free(function.bytes);
}

static _Noreturn void become_child(const tpi_launch *launch, pid_t parent, char *const variables[])
{
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent)
        _exit(CANNOT_START);
    setpgid(0, 0);
    /* Outside the terminal's own group, a write to it could otherwise stop the process. */
    signal(SIGTTOU, SIG_IGN);
    if (launch->output >= 0) {
        dup2(launch->output, STDOUT_FILENO);
        dup2(launch->output, STDERR_FILENO);
    }
    if (!variables)
        launch->main(launch->descriptors[0]);
    for (size_t i = 0; i < launch->descriptor_count; i++)
        fcntl(launch->descriptors[i], F_SETFD, 0);
    tpi_exec_self(launch->wrapper ? launch->wrapper : tpi_emulator(),
                  (char *[]){program_invocation_name, NULL}, variables);
    _exit(CANNOT_START);
}

pid_t tpi_start_child(const tpi_launch *launch)
{
    char **variables = NULL;
    if (launch->environment) {
        describe_launch(launch);
        variables = tpi_environment_pointers(launch->environment);
        if (!variables)
            return -1;
    }
    /* What is still buffered would be written by both. */
    fflush(NULL);
    const pid_t parent = getpid();
    const pid_t child = fork();
    if (child == 0)
        become_child(launch, parent, variables);
    free(variables);
    return child;
}

bool tpi_is_child(void)
{
    return this_process.is_child || getenv(CHILD_VARIABLE);
}

void tpi_enter_child_if_pending(void)
{
    char *const text = this_process.pending;
    if (!text)
        return;
    this_process.pending = NULL;
    char *digits;
    const int descriptor = (int)strtol(text, &digits, 10);
    unsigned char bytes[strlen(digits) / 2 + 1];
    size_t size = 0;
    for (digits++; digits[0] && digits[1]; digits += 2)
        bytes[size++] = (unsigned char)strtoul((char[]){digits[0], digits[1], '\0'}, NULL, 16);
    free(text);
    tpi_function *const function = tpi_take_function(&(tpi_cursor){bytes, size, false});
    if (function)
        ((tpi_child_main *)function)(descriptor);
    fputs("tierparity: " CHILD_VARIABLE " is for tierparity's own use\n", stderr);
    _exit(CANNOT_START);
}

static void call_last(void)
{
    if (!this_process.last)
        return;
    fflush(NULL);
    this_process.last();
    _exit(EXIT_SUCCESS);
}

/* As Criterion's own workers do, a new start runs every constructor and then skips main. */
__attribute__((constructor)) static void take_over_main(void)
{
    const char *const text = getenv(CHILD_VARIABLE);
    if (!text)
        return;
    this_process.is_child = true;
    this_process.pending = strdup(text);
    unsetenv(CHILD_VARIABLE);
    /* Registered this early, it runs after the handlers that write coverage data. */
    atexit(call_last);
    if (!this_process.pending ||
        (main && !tpi_divert((tpi_function *)main, tpi_enter_child_if_pending))) {
        perror("tierparity: a child process cannot take the place of main");
        _exit(CANNOT_START);
    }
}

void tpi_leave_child(void (*last)(void))
{
    this_process.last = last;
    if (!this_process.is_child)
        call_last();
    exit(EXIT_SUCCESS);
}

bool tpi_has_one_thread(void)
{
#ifdef __GLIBC__
    return __libc_single_threaded;
#else
    /* The folder has a link for each thread, and two of its own. */
    struct stat threads;
    return stat("/proc/self/task", &threads) == 0 && threads.st_nlink == 3;
#endif
}

bool tpi_has_ended(pid_t child, siginfo_t *how)
{
    *how = (siginfo_t){0};
    /* A program that ignores SIGCHLD, or reaps every child, leaves no word of how it ended. */
    if (waitid(P_PID, (id_t)child, how, WEXITED | WNOHANG | WNOWAIT) != 0 && errno == ECHILD)
        *how = (siginfo_t){.si_code = CLD_KILLED, .si_status = SIGKILL};
    return how->si_code != 0;
}

void tpi_await_stop(pid_t child)
{
    waitid(P_PID, (id_t)child, &(siginfo_t){0}, WSTOPPED | WEXITED | WNOWAIT);
}

void tpi_describe_ending(const siginfo_t *how, char text[TPI_NAME_SIZE])
{
    const char *const name = sigabbrev_np(how->si_status);
    if (how->si_code == CLD_EXITED)
        snprintf(text, TPI_NAME_SIZE, "exited with status %d", how->si_status);
    else
        snprintf(text, TPI_NAME_SIZE, "was killed by SIG%s", name ? name : "RT");
}

siginfo_t tpi_end_child(pid_t child)
{
    siginfo_t how = {.si_code = CLD_KILLED, .si_status = SIGKILL};
    /* If another part of the program has reaped the child, its number may be in other use. */
    if (waitid(P_PID, (id_t)child, &(siginfo_t){0}, WEXITED | WNOHANG | WNOWAIT) != 0)
        return how;
    kill(child, SIGKILL);
    kill(-child, SIGKILL);
    TEMP_FAILURE_RETRY(waitid(P_PID, (id_t)child, &how, WEXITED));
    return how;
}
