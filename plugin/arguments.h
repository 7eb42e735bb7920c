/* Fails a program whose arguments Criterion has refused. */
#ifndef TPI_PLUGIN_ARGUMENTS_H
#define TPI_PLUGIN_ARGUMENTS_H

#include <stdbool.h>

/* Before main. */
void tpi_watch_arguments(void);

/* Criterion has gone on to run the tests. */
void tpi_accept_arguments(void);

/* Whether main is Criterion's, and has begun. */
bool tpi_has_run_criterions_main(void);

#endif
