/* Starts a program under an emulator. */
#ifndef TPI_OS_EMULATION_H
#define TPI_OS_EMULATION_H

/* Holds the shell words that go in front of a program to run it on the emulated CPU. `tierparity`
 * sets it for a suite, so that the suite's workers can follow it there. */
#define TPI_EMULATOR_VARIABLE "TIERPARITY_EMULATOR"

/* Where qemu looks first for a program's libraries. */
#define TPI_SYSROOT_VARIABLE "QEMU_LD_PREFIX"

/* That variable, or null if this process is not emulated. */
const char *tpi_emulator(void);

/* Like execve, with `emulator` in front of `path` and all but the first of `arguments`. Returns
 * only on failure. Safe after fork. */
void tpi_exec_emulated(const char *emulator, const char *path, char *const arguments[],
                       char *const environment[]);

#endif
