/* A file that --compare names. Every run finds it as it was before the first. */
#ifndef TPI_CLI_EACH_FILE_H
#define TPI_CLI_EACH_FILE_H

#include <stdbool.h>
#include <sys/stat.h>

typedef struct tpi_compared_file {
    const char *path;
    int original; /* a copy of it before the first run; -1 if it did not exist */
    struct stat at_first;
    struct stat before_run;
} tpi_compared_file;

/* Each of these complains and returns false if it cannot. */

bool tpi_keep_original(tpi_compared_file *file);

/* Puts the file back as it was, or removes it. */
bool tpi_restore_original(tpi_compared_file *file);

/* Sets `copy` to a copy of what the run wrote, or to -1 if it did not write the file. */
bool tpi_copy_written(const tpi_compared_file *file, int *copy);

#endif
