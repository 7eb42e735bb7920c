/* Finds lengths that give a body's arrays about a wanted size. */
#ifndef TPI_SOURCE_FIT_H
#define TPI_SOURCE_FIT_H

#include "explain/pair.h"

/* Runs cases outside the plan. The first that fails or skips the test is the last. */
typedef struct tpi_prober {
    tpi_pair *pair;
    bool stopped; /* by `tried`, whose finding the pair still has */
    tpi_case tried;
} tpi_prober;

static inline bool tpi_decides_test(const tpi_finding *finding)
{
    return finding->fault || finding->ending == TPI_SKIPPED;
}

/* Null once the prober has stopped. */
const tpi_finding *tpi_probe_case(tpi_prober *prober, const tpi_case *self);

/* The size of a case, by some measure; 0 if the case is of no use. */
typedef size_t tpi_measure(const tpi_observation *seen);

/* Varies the seed, the phase and the lengths, from `length` on, until the case has a size.
 * Returns that, or 0. */
size_t tpi_find_case(tpi_prober *prober, tpi_case *self, tpi_measure *measure, uint64_t length);

/* Finds a case, and lengthens it until its size reaches `wanted` or the body allows no more.
 * Lengths are whole numbers of vectors where they can be. Returns the size, or 0. */
size_t tpi_fit_case(tpi_prober *prober, tpi_case *self, tpi_measure *measure, size_t wanted);

#endif
