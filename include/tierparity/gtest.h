/* Parity tests for GoogleTest 1.10 or later. Link tierparity-core.
 *
 *   ParityTest(vec, add, .tiers = "sse2,avx2") { body }
 *
 * That is the test vec.add. So is each ParityTest and ParityKernel of the program's other files,
 * those in C too. A body may use GoogleTest's assertions. parity.h has the options. */
#ifndef TIERPARITY_GTEST_H
#define TIERPARITY_GTEST_H

#include <gtest/gtest.h>

#include "parity.h"

/* In case parity.h was included before GoogleTest. */
#include "internal/adapters.h"

#endif
