/* The first case, which shows whether a body declares cases at all. */
#ifndef TPI_ENGINE_FIRST_H
#define TPI_ENGINE_FIRST_H

#include "engine/search.h"

/* Starts the run of each of the job's tiers. A plain body has then been run, once on each.
 * Otherwise the case has been compared, but not counted. */
void tpi_run_first_case(tpi_search *search, const tpi_case *first);

#endif
