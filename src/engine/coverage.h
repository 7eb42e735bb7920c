/* Turns the marks that a search's sides have left into the coverage of each verdict. */
#ifndef TPI_ENGINE_COVERAGE_H
#define TPI_ENGINE_COVERAGE_H

#include "engine/search.h"

/* Before the first side starts: decides whether the sides cover their code. `obstacle` is null, or
 * a reason not to. */
void tpi_plan_coverage(tpi_search *search, const char *obstacle);

/* Whether the breakpoints are what made a tier fail. The job must then be run again without. */
bool tpi_is_coverage_to_blame(tpi_search *search);

/* For each side, after its end and before it is closed. */
void tpi_gather_coverage(tpi_search *search, const tpi_side *side);

/* After all have ended. It also judges the instructions that ran. */
void tpi_conclude_coverage(tpi_search *search);

#endif
