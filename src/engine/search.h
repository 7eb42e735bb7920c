/* The engine: plan, case, two sides, compare, shrink, verdict. */
#ifndef TPI_ENGINE_SEARCH_H
#define TPI_ENGINE_SEARCH_H

#include "engine/job.h"

/* Decides a verdict that tpi_start_verdict has made. For a job in this process, tpi_enter_tier
 * comes first, and the process is capped at the verdict's tier again afterwards. */
void tpi_search(const tpi_job *job, tpi_verdict *verdict);

#endif
