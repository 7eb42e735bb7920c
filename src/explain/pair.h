/* A reference and a tested side, on which single cases are tried. */
#ifndef TPI_EXPLAIN_PAIR_H
#define TPI_EXPLAIN_PAIR_H

#include "judge/judge.h"
#include "side/side.h"

typedef struct tpi_pair {
    tpi_side *sides[TPI_ROLE_COUNT];
    tp_tier tiers[TPI_ROLE_COUNT];
    const tpi_arena *arena; /* the sides'; or null */
    bool expects_hangs;     /* as in a request */
    bool is_quiet;
    bool broken; /* a side can run no more */
    /* What the tries have cost. It is mostly CPU time, so that a busy machine shrinks a case as far
     * as an idle one. */
    double seconds;
    tpi_finding finding;
} tpi_pair;

static inline void tpi_start_pair(tpi_pair *pair, tpi_side *reference, tpi_side *tested,
                                  const tpi_arena *arena)
{
    *pair = (tpi_pair){
        .sides = {reference, tested}, .tiers = {reference->tier, tested->tier}, .arena = arena};
}

/* The finding is the pair's own, and lasts until the next try. */
const tpi_finding *tpi_try(tpi_pair *pair, const tpi_case *self);

#endif
