/* Finds the kernel entries that no test of a run lists, and the tests that should run them too. */
#ifndef TPI_ENGINE_UNLISTED_H
#define TPI_ENGINE_UNLISTED_H

#include "engine/listed.h"

/* The tiers that a test does not list, and may be given. */
tpi_tier_set tpi_addable_tiers(const tpi_listed_test *listed, const tpi_settings *settings);

/* Sets each test's `due` to the tiers of the entries that its kernels have, and that no test has
 * run or left out on purpose. False if memory runs out. */
bool tpi_find_unlisted_tiers(tpi_listed_test *tests, size_t count, const tpi_settings *settings);

#endif
