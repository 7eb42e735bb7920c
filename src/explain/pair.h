/* A pair of sides, on which cases are tried. */
#ifndef TPI_EXPLAIN_PAIR_H
#define TPI_EXPLAIN_PAIR_H

#include "judge/judge.h"
#include "side/side.h"

typedef struct tpi_pair {
    tpi_side *sides[TPI_ROLE_COUNT];
    tp_tier tiers[TPI_ROLE_COUNT];
    bool broken; /* a side can run no more */
    tpi_finding finding;
} tpi_pair;

/* False, with the reason in `error`, if a side cannot be opened. */
bool tpi_open_pair(tpi_pair *pair, tpi_side_opener *open, const tpi_body *body, tp_tier reference,
                   tp_tier tested, char error[TPI_TEXT_SIZE]);
void tpi_close_pair(tpi_pair *pair);

void tpi_submit(tpi_pair *pair, const tpi_case *cases, size_t count);

/* Judges the next case that was submitted. After a hang, the rest must be submitted again. */
const tpi_finding *tpi_collect(tpi_pair *pair);

const tpi_finding *tpi_try(tpi_pair *pair, const tpi_case *self);

/* A cheap clock that steps by a few milliseconds. */
double tpi_seconds(void);

#endif
