/* Tells Criterion of the driver's results, as if it had run the tests itself: its log at once, and
 * its statistics and hooks when it reaches each suite. */
#ifndef TPI_PLUGIN_PUBLISH_H
#define TPI_PLUGIN_PUBLISH_H

#include "engine/driver.h"

#include <criterion/logging.h>

/* Makes room for so many verdicts, and becomes the driver's sink. False if memory has run out. */
bool tpi_start_publishing(tpi_driver *driver, size_t most_verdicts,
                          const struct criterion_logger *logger);

/* Logs a suite's heading unless that has been done, and takes the tests that the driver had out of
 * its list. */
void tpi_withhold_tests(struct criterion_suite_set *suite);

void tpi_publish_suite(struct criterion_suite_stats *suite);
void tpi_publish_totals(struct criterion_global_stats *stats);

/* Takes back all that Criterion was lent, which it must not free, and returns what was withheld. */
void tpi_stop_publishing(struct criterion_global_stats *stats);

#endif
