/* Turns the sightings of one tier into its distinct failures. */
#ifndef TPI_EXPLAIN_DISTINCT_H
#define TPI_EXPLAIN_DISTINCT_H

#include "explain/sighting.h"
#include "result/verdict.h"

/* Gives the verdict its failures, worst first, and each sighting the number of its own. The
 * caller turns `names_of_failures` into text. The pairs and `shrink` are as for tpi_explain. */
void tpi_find_distinct_failures(tpi_sightings *sightings, tpi_pair *pair, tpi_pair *alone,
                                bool shrink, tpi_verdict *verdict);

#endif
