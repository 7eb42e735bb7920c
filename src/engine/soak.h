/* A soak: once every test has had the plan, they take turns on all cores until the time is up. */
#ifndef TPI_ENGINE_SOAK_H
#define TPI_ENGINE_SOAK_H

#include "engine/driver.h"

/* Of a test's due tiers, those that a soak could still fail. Their verdicts must wait for it. */
tpi_tier_set tpi_tiers_to_soak(const tpi_driver *driver, const tpi_listed_test *listed);

/* Searches each test's `soaking` tiers until `end` on the wall clock, and hands their verdicts to
 * the sink: a failure as soon as it is found, and the rest at the end. */
void tpi_soak(tpi_driver *driver, double end);

#endif
