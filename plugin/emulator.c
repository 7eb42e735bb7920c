/* Keeps a suite's workers inside the emulator that runs the suite.
 *
 * Criterion starts each test by executing the program again. A user-mode emulator hands that call
 * to the real kernel, so the test would run on the host's CPU, or not start at all. */
#include "emulator.h"

#include "os/emulation.h"
#include "tier/detect.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#define CPU_VARIABLE "TIERPARITY_INTERNAL_CPU"

enum {
    DIGITS_PER_WORD = 8,
    SIGNATURE_SIZE = DIGITS_PER_WORD * TPI_WORD_COUNT + 1,
};

static void sign_cpu(char signature[SIGNATURE_SIZE])
{
    const tpi_cpu cpu = tpi_read_cpu();
    for (size_t i = 0; i < TPI_WORD_COUNT; i++)
        snprintf(signature + DIGITS_PER_WORD * i, DIGITS_PER_WORD + 1, "%08x", cpu.words[i]);
}

bool tpi_publish_cpu(void)
{
    char signature[SIGNATURE_SIZE];
    sign_cpu(signature);
    return setenv(CPU_VARIABLE, signature, 1) == 0;
}

bool tpi_on_runners_cpu(char error[TPI_TEXT_SIZE])
{
    char signature[SIGNATURE_SIZE];
    sign_cpu(signature);
    const char *const runners = getenv(CPU_VARIABLE);
    if (runners && strcmp(runners, signature) == 0)
        return true;
    tpi_set_text(error, TPI_TEXT_SIZE,
                 "this test's process is on another CPU than the suite was started on.\n"
                 "To keep it inside an emulator, use `tierparity run`; for valgrind, add "
                 "--trace-children=yes.");
    return false;
}

double tpi_slowdown(void)
{
    const double of_qemu = 100;
    return tpi_emulator() ? of_qemu : 1;
}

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
