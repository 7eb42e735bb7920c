/* Finds the tiers that were timed as slower than a lower one. */
#ifndef TPI_ENGINE_SLOWER_H
#define TPI_ENGINE_SLOWER_H

#include "result/verdict.h"

/* Sets `slower_than` among one test and parameter's verdicts, which are in the order of tiers. */
void tpi_mark_slower(tpi_verdict *verdicts, size_t count);

#endif
