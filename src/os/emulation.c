/* Starts a program under an emulator. */
#include "os/emulation.h"

#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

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
