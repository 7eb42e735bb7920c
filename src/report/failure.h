/* A failed case as text: its inputs, both results, the likely causes and a command to replay it. */
#ifndef TPI_REPORT_FAILURE_H
#define TPI_REPORT_FAILURE_H

#include "result/verdict.h"

#include <stdio.h>

/* How the run was started, for the replay command. */
typedef struct tpi_invocation {
    const char *program;
    bool filters; /* it takes Criterion's --filter */
} tpi_invocation;

/* The lines after the headline's first clause. Every line ends in a newline. */
void tpi_write_case(FILE *out, const tpi_verdict *verdict, const tpi_failure *failure);

/* Notes how this process was started, so that another prints the same replay command. */
void tpi_keep_command(tpi_failure *failure, const char *program);

/* The same for a program that takes no --filter. `selector` is the argument with which it runs only
 * this test, or empty. */
void tpi_keep_selecting_command(tpi_failure *failure, const char *program, tp_tier tier,
                                const char *selector);

/* A shell command, without a newline. */
void tpi_write_replay(FILE *out, const tpi_verdict *verdict, const tpi_failure *failure,
                      const tpi_invocation *invocation);

#endif
