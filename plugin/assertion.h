/* Criterion's assertions in a side. */
#ifndef TPI_PLUGIN_ASSERTION_H
#define TPI_PLUGIN_ASSERTION_H

/* Our header renames Criterion's functions, but a helper in another file may call them as they are.
 * This makes them jump to ours, in a process whose forks are sides. Returns null, or what is wrong.
 */
const char *tpi_divert_assertions(void);

/* For cr_log, before a side's fixtures. */
void tpi_open_log(void);

#endif
