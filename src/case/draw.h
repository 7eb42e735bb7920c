/* What a run keeps of the draws that follow a pattern. */
#ifndef TPI_CASE_DRAW_H
#define TPI_CASE_DRAW_H

#include "corpus/domain.h"

enum {
    TPI_DRAW_CHUNKS = 4,
    TPI_CHUNK_DRAWS = 32,
};

/* The values that some consecutive draws would have, if they were all from one range. */
typedef struct tpi_draw_chunk {
    int64_t low;
    int64_t high;
    tpi_domain domain;
    size_t first; /* the number of the first of those draws */
    uint64_t elements[TPI_CHUNK_DRAWS];
} tpi_draw_chunk;

#endif
