/* What the driver's callers have in common. */
#ifndef TPI_CORE_CALLER_H
#define TPI_CORE_CALLER_H

#include "engine/driver.h"

/* Applies a pattern for suite/name/tier, or null for none, to the tiers that a test does not list.
 * Returns the listed tiers that match. */
tpi_tier_set tpi_filter_tiers(tpi_listed_test *listed, const char *pattern);

/* Says why a run with so many `registered` tests has selected none. */
void tpi_refuse_empty_selection(size_t registered, const char *pattern, char error[TPI_TEXT_SIZE]);

/* Sets the variables that a driver's workers need. False if memory has run out. */
bool tpi_prepare_workers(const tpi_driver *driver);

/* For a sink: gives each due failure, as text, to `report`; or to the standard error, if that is
 * null. `selector` is as for tpi_keep_selecting_command, or null if the program takes --filter. */
void tpi_report_failures(tpi_listed_test *listed, const char *selector, tp_reporter_ *report);

#endif
