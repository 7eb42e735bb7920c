/* Chooses the cases of a test's track in a record, and runs the reference tier on them. */
#ifndef TPI_ENGINE_RECORDING_H
#define TPI_ENGINE_RECORDING_H

#include "base/bytes.h"
#include "engine/job.h"

/* Appends the job's track to `tracks`. It is the same whichever tier the verdict is for. The
 * verdict, which has passed, fails instead if a case does. */
void tpi_record_test(const tpi_job *job, tpi_verdict *verdict, tpi_bytes *tracks);

#endif
