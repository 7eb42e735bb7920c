/* The environment of a process that is about to start. */
#ifndef TPI_OS_ENVIRONMENT_H
#define TPI_OS_ENVIRONMENT_H

#include <stdbool.h>
#include <stddef.h>

/* After an allocation has failed, tpi_environment_pointers returns null. */
typedef struct tpi_environment {
    char **entries; /* NAME=value */
    size_t count;
    bool out_of_memory;
} tpi_environment;

tpi_environment tpi_environment_inherit(void);
void tpi_environment_free(tpi_environment *environment);

void tpi_environment_set(tpi_environment *environment, const char *name, const char *value);

/* Adds to the end of a list that colons separate. */
void tpi_environment_append(tpi_environment *environment, const char *name, const char *item);

/* Sets each NAME=value of `text`. White space separates them, except inside single or double
 * quotes; nothing is expanded. Returns null, or the place where `text` stops making sense. */
const char *tpi_environment_assign(tpi_environment *environment, const char *text);

/* The array that execve takes. The caller frees it. */
char **tpi_environment_pointers(const tpi_environment *environment);

#endif
