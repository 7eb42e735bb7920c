/* What a run prints at its end. */
#include "report/summary.h"

#include "report/matrix.h"
#include "report/names.h"

#include <inttypes.h>
#include <stdlib.h>

void tpi_write_summary(FILE *out, const tpi_driver *driver, tpi_verbosity verbosity, bool colour)
{
    const tpi_records *const records = &driver->records;
    const char *const error = driver->report.run.error;
    if (verbosity != TPI_QUIET && !getenv(TPI_NO_MATRIX_VARIABLE)) {
        tpi_write_matrix(out, &driver->report, colour);
        if (verbosity == TPI_VERBOSE)
            tpi_write_all_names(out, &driver->report);
        if (driver->settings.seed_is_random)
            fprintf(out, "The seed was TIERPARITY_SEED=%" PRIu64 "\n", driver->settings.seed);
    }
    if (driver->settings.replaying && !error[0])
        fputs("Only the case in TIERPARITY_REPLAY was run.\n", out);
    fputs(records->warnings ? records->warnings : "", out);
    if (verbosity != TPI_QUIET)
        fprintf(out, "%s%s", records->summaries[0], records->summaries[1]);
    if (error[0])
        fprintf(out, "tierparity: error: %s\n", error);
}

size_t tpi_write_totals(FILE *out, const tpi_report *report)
{
    size_t passed = 0;
    size_t failed = 0;
    for (size_t i = 0; i < report->count; i++) {
        passed += report->verdicts[i].outcome == TPI_PASSED;
        failed += tpi_failed(&report->verdicts[i]);
    }
    fprintf(out, "%zu passed, %zu failed, %zu skipped\n", passed, failed,
            report->count - passed - failed);
    return failed;
}
