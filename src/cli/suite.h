/* Finds what a suite is built for, and starts it on this CPU or on one of qemu's. */
#ifndef TPI_CLI_SUITE_H
#define TPI_CLI_SUITE_H

#include "tier/table.h"

typedef struct tpi_suite {
    const char *path;
    char loader[256]; /* empty if it is linked statically */
    tpi_architecture architecture;
    tp_tier baseline;     /* the best tier that every CPU of that architecture has */
    tp_tier compiled_for; /* its tests' own code may need this tier */
    bool escapes;         /* it starts workers, and nothing in it keeps them in an emulator */
    bool has_shadow;      /* a sanitizer maps terabytes, for which qemu would use all memory */
} tpi_suite;

/* These three complain and return false if they cannot. */

/* Reads the program's file. */
bool tpi_open_suite(const char *path, tpi_suite *suite);

/* Checks that qemu is installed, will find the suite's loader, and can hold it and its workers. */
bool tpi_qemu_is_ready(const tpi_suite *suite);

/* Makes qemu look for another architecture's libraries under `folder`. */
bool tpi_set_sysroot(const char *folder);

/* Replace this process with the suite, and return the exit status only on failure. `arguments`
 * starts with a word that is ignored. With an empty emulator, the suite runs on this CPU. */
int tpi_exec_suite_under(const char *emulator, const tpi_suite *suite, char *const arguments[]);
int tpi_exec_suite_on(const char *model, const tpi_suite *suite, char *const arguments[]);

#endif
