/* A whole path, for the file that defines VECTOR_BYTES and PATH_TARGET. */
#ifndef TPI_COMPARE_VECTOR_ENTRIES_H
#define TPI_COMPARE_VECTOR_ENTRIES_H

#include "compare/vector/buckets.h"
#include "compare/vector/scan.h"
#include "compare/vector/totals.h"

#define PATH_ENTRIES                                                                \
    .fewest_bytes = TAKES_SHORT_ROWS ? 0 : VECTOR_BYTES, .compare = compare_planes, \
    .count_distances = count_distances, .total_terms = total_terms, .all_multiples = all_multiples

#endif
