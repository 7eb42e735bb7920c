/* Compares a tier with the reference of another build, on the cases of that build's record. */
#ifndef TPI_ENGINE_AGAINST_H
#define TPI_ENGINE_AGAINST_H

#include "engine/job.h"
#include "side/record/file.h"

/* The verdict, which has passed, gets its counts of recorded values. It fails instead if a case
 * differs, or if nothing can be compared. A replay runs only its own case. */
void tpi_compare_with_track(const tpi_job *job, const tpi_track *track, tpi_verdict *verdict);

#endif
