/* A soak as text: its progress, and its line under the matrix. */
#include "report/soak.h"

#include "report/sweep.h"
#include "report/value.h"

#include <inttypes.h>

void tpi_show_soak_progress(const tpi_soak_progress *progress)
{
    if (!progress)
        tpi_show_progress_line("%s", "");
    else
        tpi_show_progress_line("soak: %s left, %.1fM cases, %zu failed; %s%s%s",
                               tpi_duration_text(progress->seconds_left).text,
                               (double)progress->cases / 1e6, progress->failures,
                               progress->test->suite, progress->test->suite[0] ? "/" : "",
                               progress->test->name);
}

void tpi_write_soak(FILE *out, const tpi_report *report)
{
    const tpi_run *const run = &report->run;
    if (run->soak_limit == 0)
        return;
    uint64_t cases = 0;
    for (size_t i = 0; i < report->count; i++)
        cases += report->verdicts[i].soak_cases;
    if (run->soak_seconds > 0)
        fprintf(out, "Soak: %" PRIu64 " more cases over all tiers, in %s", cases,
                tpi_duration_text(run->soak_seconds).text);
    else
        fputs("Soak: none, since the plan left no time or no test for it", out);
    fputs(run->interrupted ? "; then it was interrupted.\n" : ".\n", out);
}
