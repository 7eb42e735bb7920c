/* One run of the command of `tierparity each`, as on one tier. */
#ifndef TPI_CLI_EACH_RUN_H
#define TPI_CLI_EACH_RUN_H

#include "cli/each/file.h"
#include "cli/each/streams.h"

#include <limits.h>
#include <signal.h>
#include <tierparity/tier.h>

/* In place of a tier, for the run without a mask. */
#define TPI_NATIVE TP_TIER_COUNT

typedef struct tpi_each_command {
    char *const *arguments;
    tpi_compared_file *files;
    size_t file_count;
    const char **unmasked; /* the names of programs that may escape the mask; null ends them */
    bool is_alone;         /* it runs once, on this process's own streams */

    /* tpi_open_command sets these. */
    char path[PATH_MAX];
    int signals;
    tpi_input input;
} tpi_each_command;

/* An output is a compared file, or the standard output. */
typedef struct tpi_each_output {
    bool is_written;
    tpi_cursor bytes;
} tpi_each_output;

typedef struct tpi_each_run {
    tp_tier tier;
    siginfo_t ending;
    tpi_cursor errors;        /* its standard error */
    tpi_each_output *outputs; /* the standard output, and then each file */
    size_t output_count;
} tpi_each_run;

/* These two complain and return false if they cannot. A program that escapes the mask is such a
 * case. */

bool tpi_open_command(tpi_each_command *command);

/* If this process is interrupted, it undoes the run and does not return. */
bool tpi_run_command(tpi_each_command *command, tpi_each_run *run);

/* It keeps its tier and its ending. */
void tpi_free_run(tpi_each_run *run);

const char *tpi_name_of_run(const tpi_each_run *run);

static inline bool tpi_run_succeeded(const tpi_each_run *run)
{
    return run->ending.si_code == CLD_EXITED && run->ending.si_status == 0;
}

#endif
