/* The worker's hold on one routed process. Linux-only: memfd, and the signal at a parent's death.
 */
#include "side/route/process.h"

#include "side/route/route.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    STOPPED_SECONDS = 5,
    SHOWN_OUTPUT = TPI_OUTPUT_SIZE - 1,
    KEPT_OUTPUT = 64 << 10,
    EXEC_FAILED = 127,
};

static bool keep_waiting(void *context, long ticks)
{
    tpi_process *const self = context;
    /* The process is not reaped yet, so that its group's number cannot be given to another. */
    siginfo_t state = {0};
    const int wanted = WEXITED | WSTOPPED | WNOHANG | WNOWAIT;
    if (waitid(P_PID, (id_t)self->pid, &state, wanted) != 0)
        return errno == EINTR;
    if (state.si_pid && state.si_code != CLD_STOPPED) {
        self->end = state;
        return false;
    }
    self->stopped_ticks = state.si_pid ? self->stopped_ticks + 1 : 0;
    const bool is_late = self->patience && ticks / TPI_PIPE_TICKS_PER_SECOND >= self->patience;
    const bool stays_stopped = self->stopped_ticks / TPI_PIPE_TICKS_PER_SECOND >= STOPPED_SECONDS;
    self->has_hung = !self->link->debugging && (is_late || stays_stopped);
    return !self->has_hung;
}

static bool map_link(tpi_process *self, int file, const tpi_body *body)
{
    self->link_size = sizeof(tpi_link) + body->briefing_size;
    if (file < 0 || ftruncate(file, (off_t)self->link_size) != 0)
        return false;
    tpi_link *const link = mmap(NULL, self->link_size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (link == MAP_FAILED)
        return false;
    tpi_pipe_init(&link->pipe);
    sem_init(&link->ordered, true, 0);
    link->strict = body->strict;
    link->debugging = body->debugging;
    link->briefing_size = body->briefing_size;
    memcpy(link->briefing, body->briefing, body->briefing_size);
    self->link = link;
    self->reader = (tpi_reader){.pipe = &link->pipe, .keep_waiting = keep_waiting, .context = self};
    return true;
}

/* Runs between fork and exec. */
static _Noreturn void become_routed(const tpi_process *self, pid_t worker, int link_file,
                                    char *const environment[])
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != worker)
        _exit(EXEC_FAILED);
    setpgid(0, 0);
    fcntl(link_file, F_SETFD, 0);
    if (!self->shows_output) {
        dup2(self->output, STDOUT_FILENO);
        dup2(self->output, STDERR_FILENO);
    }
    /* The plugin's execve keeps an emulated program in its emulator. */
    static char name[] = "tierparity-route";
    execve("/proc/self/exe", (char *[]){name, NULL}, environment);
    _exit(EXEC_FAILED);
}

static bool spawn(tpi_process *self, int link_file, tpi_environment *environment)
{
    char number[sizeof "2147483647"];
    snprintf(number, sizeof number, "%d", link_file);
    tpi_environment_set(environment, TPI_LINK_VARIABLE, number);
    char **const pointers = tpi_environment_pointers(environment);
    self->output = memfd_create("tierparity-output", MFD_CLOEXEC);
    if (pointers && self->output >= 0 && fcntl(self->output, F_SETFL, O_APPEND) == 0) {
        const pid_t worker = getpid();
        self->pid = fork();
        if (self->pid == 0)
            become_routed(self, worker, link_file, pointers);
    }
    free(pointers);
    return self->pid > 0;
}

bool tpi_start_process(tpi_process *self, const tpi_body *body, tp_tier tier, tpi_role role,
                       char error[TPI_TEXT_SIZE])
{
    *self = (tpi_process){.output = -1, .shows_output = body->shows_output || body->debugging};
    tpi_environment environment = tpi_environment_inherit();
    if (!tpi_route_environment(body->test, tier, &environment, error)) {
        tpi_environment_free(&environment);
        return false;
    }
    const int link_file = memfd_create("tierparity-link", MFD_CLOEXEC);
    bool started = map_link(self, link_file, body);
    if (started) {
        self->link->tier = tier;
        self->link->role = role;
        started = spawn(self, link_file, &environment);
    }
    if (!started) {
        snprintf(error, TPI_TEXT_SIZE, "cannot start a process for the route %s: %s",
                 tp_tier_name(tier), strerror(errno));
        tpi_end_process(self);
    }
    if (link_file >= 0)
        close(link_file);
    tpi_environment_free(&environment);
    return started;
}

void tpi_order(tpi_process *self, tpi_task task, const tpi_case *cases, size_t count)
{
    tpi_link *const link = self->link;
    for (size_t i = 0; i < count; i++)
        tpi_copy_case(&link->cases[i], &cases[i]);
    link->task = task;
    link->case_count = count;
    link->cancelled = false;
    link->expects_hangs = tpi_expects_hangs();
    sem_post(&link->ordered);
}

tpi_message tpi_listen(tpi_process *self, int patience)
{
    self->patience = patience;
    tpi_message message;
    tpi_read(&self->reader, &message, sizeof message);
    return message;
}

void tpi_read_last_output(const tpi_process *self, char text[TPI_OUTPUT_SIZE])
{
    const int output = self->output;
    const off_t size = lseek(output, 0, SEEK_END);
    const off_t from = size > SHOWN_OUTPUT ? size - SHOWN_OUTPUT : 0;
    ssize_t length = pread(output, text, SHOWN_OUTPUT, from);
    while (length > 0 && text[length - 1] == '\n')
        length--;
    for (ssize_t i = 0; i < length; i++)
        if (text[i] != '\n' && (text[i] < ' ' || text[i] > '~'))
            text[i] = '?';
    text[length > 0 ? length : 0] = '\0';
    const char *const first_end = strchr(text, '\n');
    if (from > 0 && first_end)
        memmove(text, first_end + 1, strlen(first_end));
}

void tpi_explain_silence(const tpi_process *self, tpi_fault *fault)
{
    const bool was_killed = self->end.si_pid && self->end.si_code != CLD_EXITED;
    /* SIGALRM is how a process that cannot leave a hung run gives up. */
    if (self->has_hung || (was_killed && self->end.si_status == SIGALRM)) {
        tpi_start_fault(fault, TPI_HANG, NULL);
        fault->hang.seconds = self->patience ? self->patience : STOPPED_SECONDS;
    } else {
        tpi_start_fault(fault, was_killed ? TPI_CRASH : TPI_EXIT, NULL);
        fault->crash.signal = self->end.si_status;
    }
    tpi_read_last_output(self, fault->output);
}

void tpi_explain_surprise(const tpi_process *self, tpi_message message, const char *during,
                          char error[TPI_TEXT_SIZE])
{
    const char *const route = tp_tier_name(self->link->tier);
    if (message != TPI_MESSAGE_NONE) {
        snprintf(error, TPI_TEXT_SIZE, "the route %s failed %s: %.600s", route, during,
                 self->link->text);
        return;
    }
    tpi_fault fault;
    tpi_explain_silence(self, &fault);
    char how[TPI_NAME_SIZE] = "hung";
    if (fault.kind == TPI_CRASH)
        snprintf(how, sizeof how, "died (%s)", strsignal((int)fault.crash.signal));
    else if (fault.kind == TPI_EXIT)
        snprintf(how, sizeof how, "exited with status %d", (int)fault.crash.signal);
    snprintf(error, TPI_TEXT_SIZE, "the route %s %s %s%s%.500s", route, how, during,
             *fault.output ? ". Its last output:\n" : "", fault.output);
}

void tpi_discard_output(const tpi_process *self)
{
    if (lseek(self->output, 0, SEEK_END) > KEPT_OUTPUT)
        (void)!ftruncate(self->output, 0);
}

bool tpi_dismiss_process(tpi_process *self, char error[TPI_TEXT_SIZE])
{
    tpi_order(self, TPI_TASK_END, NULL, 0);
    const tpi_message message = tpi_listen(self, TPI_PROCESS_PATIENCE);
    if (message != TPI_MESSAGE_ENDED)
        tpi_explain_surprise(self, message, "at its end", error);
    return message == TPI_MESSAGE_ENDED;
}

void tpi_end_process(tpi_process *self)
{
    if (!self->link)
        return;
    if (self->pid > 0) {
        kill(self->pid, SIGKILL);
        kill(-self->pid, SIGKILL);
        while (waitpid(self->pid, NULL, 0) < 0 && errno == EINTR)
            continue;
    }
    if (self->output >= 0)
        close(self->output);
    munmap(self->link, self->link_size);
    self->link = NULL;
}
