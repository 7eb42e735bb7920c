/* The report hooks of the program and its libraries. Criterion keeps those of each kind in a
 * section.
 */
#ifndef TPI_PLUGIN_HOOKS_H
#define TPI_PLUGIN_HOOKS_H

#include <criterion/hooks.h>
#include <stdbool.h>

/* Finds every hook, and moves these two in front of all others of their kind, so that a user's sees
 * the parity tests in the totals. False if they are not where Criterion is known to look. */
bool tpi_find_hooks(f_report_hook post_suite, f_report_hook post_all);

/* Calls the hooks of a kind that concerns one test. */
void tpi_call_hooks(e_report_status kind, void *argument);

#endif
