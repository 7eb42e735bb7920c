/* Shards: which work is this run's, and how the parts of a sweep add up. */
#ifndef TPI_ENGINE_SHARD_H
#define TPI_ENGINE_SHARD_H

#include "result/verdict.h"
#include "source/sweep.h"

/* Tests are dealt to the shards in turn, by any numbering that all shards agree on. */
tpi_portion tpi_portion_of_test(const tpi_settings *settings, size_t number);

/* Adds the counts and the greatest errors of further cases of the same tier. */
void tpi_add_counts(tpi_verdict *verdict, const tpi_verdict *part);

/* Adds another shard's verdict of the same test, parameter and tier: its sweep, histogram, counts
 * and errors. All else is taken from the shard that ran the plan. False, with nothing done, unless
 * both passed a part of the same sweep. The caller adds no shard twice. */
bool tpi_add_sweep(tpi_verdict *verdict, const tpi_verdict *part);

#endif
