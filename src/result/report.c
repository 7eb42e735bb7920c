/* The results of a whole run. */
#include "result/report.h"

#include <stdlib.h>

const char *const tpi_effort_names[TPI_EFFORT_COUNT] = {"quick", "default", "thorough"};

bool tpi_has_run(const tpi_verdict *verdict)
{
    return verdict->outcome == TPI_PASSED || verdict->outcome > TPI_OTHER_SHARD;
}

void tpi_free_report(tpi_report *report)
{
    for (size_t i = 0; report->verdicts && i < report->count; i++)
        tpi_free_verdict(&report->verdicts[i]);
    free(report->verdicts);
    report->verdicts = NULL;
    report->count = 0;
}

bool tpi_report_passed(const tpi_report *report)
{
    for (size_t i = 0; i < report->count; i++)
        if (tpi_failed(&report->verdicts[i]))
            return false;
    return !report->run.error[0] && !report->run.failed_tests;
}

tpi_tier_set tpi_missing_tiers(const tpi_report *report, tpi_tier_set required)
{
    for (size_t i = 0; i < report->count; i++) {
        const tpi_verdict *const verdict = &report->verdicts[i];
        if (verdict->outcome == TPI_PASSED || verdict->outcome == TPI_OTHER_SHARD ||
            tpi_failed(verdict))
            required &= ~tpi_tier_bit(verdict->tier);
    }
    return required;
}
