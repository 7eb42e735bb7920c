/* Keeps a suite's plain tests inside the emulator that runs the suite.
 *
 * Criterion starts each test by executing the program again. A user-mode emulator hands that call
 * to the real kernel, so the test would run on the host's CPU, or not start at all. */
#include "os/emulation.h"

#include <limits.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Takes the C library's place for the whole program. Only a program that executes itself, with an
 * emulator named, is treated differently. */
__attribute__((visibility("default"))) int execve(const char *path, char *const argv[],
                                                  char *const envp[])
{
    static const char own_link[] = "/proc/self/exe";
    const char *const emulator = tpi_emulator();
    char own_path[PATH_MAX] = "";
    const bool emulated = emulator && readlink(own_link, own_path, sizeof own_path - 1) > 0;
    if (!emulated || (strcmp(path, own_path) != 0 && strcmp(path, own_link) != 0))
        return (int)syscall(SYS_execve, path, argv, envp);
    tpi_exec_emulated(emulator, own_path, argv, envp);
    return -1;
}
