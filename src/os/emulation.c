/* Starts a program under an emulator. */
#include "os/emulation.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

const char *tpi_check_same_cpu(const tpi_cpu *parents)
{
    const tpi_cpu own = tpi_read_cpu();
    if (memcmp(&own, parents, sizeof own) == 0)
        return NULL;
    return "this test's process is on another CPU than the suite was started on.\n"
           "To keep it inside an emulator, use `tierparity run`; for valgrind, add "
           "--trace-children=yes.";
}

const char *tpi_emulator(void)
{
    const char *const emulator = getenv(TPI_EMULATOR_VARIABLE);
    return emulator && *emulator ? emulator : NULL;
}

void tpi_exec_emulated(const char *emulator, const char *path, char *const arguments[],
                       char *const environment[])
{
    /* The shell reads the emulator's words as code, and the rest as text. */
    const char *const head[] = {"sh", "-c", "eval \"exec $0 \\\"\\$@\\\"\"", emulator, path};
    const size_t head_count = sizeof head / sizeof *head;
    size_t tail_count = 1;
    while (arguments[tail_count])
        tail_count++;

    const char *command[head_count + tail_count];
    memcpy(command, head, sizeof head);
    memcpy(command + head_count, arguments + 1, tail_count * sizeof *arguments);
    syscall(SYS_execve, "/bin/sh", command, environment);
}

void tpi_exec_self(const char *emulator, char *const arguments[], char *const environment[])
{
    static const char link[] = "/proc/self/exe";
    char path[PATH_MAX] = "";
    /* By its path, the process keeps its name. A program that has been replaced on disk is still
     * found through the link. */
    const bool has_path = readlink(link, path, sizeof path - 1) > 0 && access(path, X_OK) == 0;
    if (emulator)
        tpi_exec_emulated(emulator, path, arguments, environment);
    else
        syscall(SYS_execve, has_path ? path : link, arguments, environment);
}
