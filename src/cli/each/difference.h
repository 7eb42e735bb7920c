/* Compares two runs of a command, and shows where they differ. */
#ifndef TPI_CLI_EACH_DIFFERENCE_H
#define TPI_CLI_EACH_DIFFERENCE_H

#include "cli/each/run.h"

/* In status, standard output and files. */
bool tpi_runs_agree(const tpi_each_run *a, const tpi_each_run *b);

/* Prints the first difference in each of those, with each run under its label. */
void tpi_show_differences(const tpi_each_command *command, const tpi_each_run *const runs[2],
                          const char *const labels[2]);

/* Prints the last lines of its standard error, or of its output if that is all it has. */
void tpi_show_last_lines(const tpi_each_run *run);

#endif
