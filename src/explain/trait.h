/* Traits: the things about a case that a fault may need. Once a fault is known to need one, the
 * cases without it can show whether there is another fault. */
#ifndef TPI_EXPLAIN_TRAIT_H
#define TPI_EXPLAIN_TRAIT_H

#include "judge/judge.h"
#include "result/failure.h"

enum {
    TPI_HAS_TAIL = 1 << 0, /* its first length is not whole vectors */
    TPI_IS_EMPTY = 1 << 1,
    TPI_IS_LONG = 1 << 2,
    TPI_IS_IN_PLACE = 1 << 3,
    TPI_IS_MISALIGNED = 1 << 4,
    TPI_HAS_GAPS = 1 << 5, /* between rows, or these run backwards */
    TPI_HAS_UNUSUAL_VALUES = 1 << 6,
    /* A difference has one of these, going by its first mismatch. */
    TPI_IS_UNWRITTEN = 1 << 7,
    TPI_IS_WRITTEN = 1 << 8,
    TPI_TRAIT_COUNT = 9,
};

enum {
    /* A multiple of this many elements is whole vectors on every tier. */
    TPI_NO_TAIL = 64,
    TPI_LONG_LENGTH = 512,
};

unsigned tpi_traits_of(const tpi_case *self, const tpi_finding *finding);

/* Those that a failure needs, going by its causes. */
unsigned tpi_traits_behind(const tpi_failure *failure);

#endif
