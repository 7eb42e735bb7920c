/* Finds lengths that give a body's arrays about a wanted size. */
#ifndef TPI_SOURCE_FIT_H
#define TPI_SOURCE_FIT_H

#include "judge/judge.h"
#include "side/side.h"

/* Runs single cases outside any batch, for a source that must learn about the body first. They
 * count as any other case does, and so may fail the test. */
typedef struct tpi_prober {
    /* Null once no tier is left to test. The finding lasts until the next call. */
    const tpi_finding *(*run)(struct tpi_prober *self, const tpi_case *probe);
    const tpi_finding *last;
    bool stopped;
} tpi_prober;

static inline const tpi_finding *tpi_probe_case(tpi_prober *prober, const tpi_case *self)
{
    prober->last = prober->stopped ? NULL : prober->run(prober, self);
    prober->stopped = !prober->last;
    return prober->last;
}

/* The size of a case, by some measure; 0 if the case is of no use. */
typedef size_t tpi_measure(const tpi_observation *seen);

/* Varies the seed, the phase and the lengths, from `length` on, until the case has a size.
 * Returns that, or 0. */
size_t tpi_find_case(tpi_prober *prober, tpi_case *self, tpi_measure *measure, uint64_t length);

/* Finds a case, and lengthens it until its size reaches `wanted` or the body allows no more.
 * Lengths are whole numbers of vectors where they can be. Returns the size, or 0. */
size_t tpi_fit_case(tpi_prober *prober, tpi_case *self, tpi_measure *measure, size_t wanted);

#endif
