/* The results of a whole run. */
#include "result/report.h"

#include "tier/list.h"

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

bool tpi_check_required(tpi_report *report)
{
    tpi_tier_set missing = report->run.required;
    tpi_tier_set without_own_code = 0;
    for (const tpi_verdict *verdict = report->verdicts; verdict < report->verdicts + report->count;
         verdict++) {
        const bool passed = verdict->outcome == TPI_PASSED;
        if ((passed && verdict->same_as == (tp_tier)TPI_NO_TIER) ||
            verdict->outcome == TPI_OTHER_SHARD || tpi_failed(verdict))
            missing &= ~tpi_tier_bit(verdict->tier);
        else if (passed || verdict->outcome == TPI_KNOWN_TO_DIFFER)
            without_own_code |= tpi_tier_bit(verdict->tier);
    }
    char names[TPI_MESSAGE_SIZE];
    tpi_name_tiers(missing, names);
    return !missing ||
           tpi_fail_with(
               report->run.error, "TIERPARITY_REQUIRE names tiers that no test ran: %s%s", names,
               missing & without_own_code
                   ? ". A cell that is the same as another, or known to differ, does not count"
                   : "");
}
