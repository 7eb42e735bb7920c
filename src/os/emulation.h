/* Starts a program under an emulator. */
#ifndef TPI_OS_EMULATION_H
#define TPI_OS_EMULATION_H

#include "tier/detect.h"

/* Holds the shell words that go in front of a program to run it on the emulated CPU. `tierparity`
 * sets it for a suite, so that the suite's own processes can follow it there. */
#define TPI_EMULATOR_VARIABLE "TIERPARITY_EMULATOR"

/* Where qemu looks first for a program's libraries. */
#define TPI_SYSROOT_VARIABLE "QEMU_LD_PREFIX"

/* A user-mode emulator that does not know of that variable lets a new start of the program run on
 * the real CPU. Returns null if this process is on its parent's, and advice otherwise. */
const char *tpi_check_same_cpu(const tpi_cpu *parents);

/* That variable, or null if this process is not emulated. */
const char *tpi_emulator(void);

/* Like execve, with `emulator` in front of `path` and all but the first of `arguments`. Returns
 * only on failure. Safe after fork. */
void tpi_exec_emulated(const char *emulator, const char *path, char *const arguments[],
                       char *const environment[]);

/* Starts this program again, as tpi_exec_emulated does. `emulator` may be null. */
void tpi_exec_self(const char *emulator, char *const arguments[], char *const environment[]);

#endif
