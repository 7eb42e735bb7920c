/* Fails a program whose arguments Criterion has refused. */
#ifndef TPI_PLUGIN_ARGUMENTS_H
#define TPI_PLUGIN_ARGUMENTS_H

/* Before main. `arguments` ends with null. */
void tpi_watch_arguments(char *const arguments[]);

/* Criterion has gone on to run the tests. */
void tpi_accept_arguments(void);

#endif
