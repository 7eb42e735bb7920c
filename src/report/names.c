/* The names of a test, and which of them each failure is in, as text. */
#include "report/names.h"

#include "report/verdict.h"
#include "tier/list.h"

enum {
    MOST_LISTED = 40
};

#define EACH_NAME(each, verdict)                          \
    for (const tpi_named_result *each = (verdict)->names; \
         each && each < (verdict)->names + (verdict)->name_count; each++)

size_t tpi_count_failed_names(const tpi_verdict *verdict)
{
    size_t count = 0;
    EACH_NAME(each, verdict)
    count += each->status == TPI_STATUS_FAILED;
    return count;
}

/* With a failure, the other names that have it; without, all that failed. Returns how many. */
static size_t list_names(FILE *out, const char *heading, const tpi_verdict *verdict,
                         const tpi_failure *failure)
{
    size_t count = 0;
    EACH_NAME(each, verdict)
    {
        const bool is_listed =
            failure ? memchr(each->failures, (int)failure->number, each->failure_count) &&
                          strcmp(each->name, failure->name) != 0
                    : each->status == TPI_STATUS_FAILED;
        if (is_listed && count++ < MOST_LISTED)
            fprintf(out, "%s%s", count == 1 ? heading : ", ", each->name);
    }
    if (count > MOST_LISTED)
        fprintf(out, " and %zu more", count - MOST_LISTED);
    return count;
}

void tpi_write_spread(FILE *out, const tpi_verdict *verdict, const tpi_failure *failure)
{
    if (list_names(out, "The same fault is in ", verdict, failure))
        fputs(".\n", out);
    char tiers[TPI_MESSAGE_SIZE];
    tpi_name_tiers(failure->tiers & ~tpi_tier_bit(verdict->tier), tiers);
    if (*tiers && tpi_lowest_tier(failure->tiers) == verdict->tier)
        fprintf(out, "The same fault is on %s.\n", tiers);
}

void tpi_write_failed_names(FILE *out, const tpi_verdict *verdict)
{
    list_names(out, "", verdict, NULL);
}

void tpi_write_named_result(FILE *out, const tpi_named_result *result)
{
    if (result->status == TPI_STATUS_PASSED && result->same_as != (tp_tier)TPI_NO_TIER)
        fprintf(out, "same as %s", tp_tier_name(result->same_as));
    else
        fputs(result->status == TPI_STATUS_PASSED   ? "passed"
              : result->status == TPI_STATUS_FAILED ? "FAILED"
                                                    : "skipped",
              out);
}

void tpi_write_all_names(FILE *out, const tpi_report *report)
{
    for (const tpi_verdict *verdict = report->verdicts; verdict < report->verdicts + report->count;
         verdict++) {
        if (verdict->name_count < 2 || verdict->same_as != (tp_tier)TPI_NO_TIER)
            continue;
        int width = 0;
        EACH_NAME(each, verdict)
        width = (int)strlen(each->name) > width ? (int)strlen(each->name) : width;
        fputs("Names of ", out);
        tpi_write_title(out, verdict);
        fputs(":\n", out);
        EACH_NAME(each, verdict)
        {
            fprintf(out, "  %-*s   ", width, each->name);
            tpi_write_named_result(out, each);
            for (size_t i = 0; i < each->failure_count; i++)
                fprintf(out, "%s%d", i ? ", " : ": fault ", each->failures[i] + 1);
            fputc('\n', out);
        }
    }
}
