/* The plugin's part in Criterion's runner: it starts the driver, and reports the run. */
#ifndef TPI_PLUGIN_RUNNER_H
#define TPI_PLUGIN_RUNNER_H

/* Before Criterion reads its arguments, of which it leaks a copy. */
void tpi_before_arguments(void);

/* Criterion's PRE_ALL, POST_SUITE and POST_ALL hooks. */
void tpi_before_all(void *test_set);
void tpi_after_suite(void *suite_stats);
void tpi_after_all(void *global_stats);

#endif
