/* A verdict's lists. */
#include "result/verdict.h"

#include <stdlib.h>

void tpi_free_verdict(tpi_verdict *verdict)
{
    free(verdict->failures);
    free(verdict->names);
    free(verdict->coverage.never_ran);
    free(verdict->coverage.ranges);
    verdict->coverage.never_ran = NULL;
    verdict->coverage.ranges = NULL;
    verdict->coverage.hole_count = verdict->coverage.range_count = 0;
    verdict->failures = NULL;
    verdict->names = NULL;
    verdict->failure_count = verdict->name_count = 0;
}

void tpi_refuse_verdict(tpi_verdict *verdict, const char *reason)
{
    verdict->outcome = TPI_CANNOT_RUN;
    TPI_SET_TEXT(verdict->text, reason);
}

static void *copy_list(const void *list, size_t size)
{
    void *const copy = size ? malloc(size) : NULL;
    return copy ? memcpy(copy, list, size) : NULL;
}

void tpi_copy_coverage(tpi_verdict *copy, const tpi_verdict *verdict)
{
    tpi_coverage *const own = &copy->coverage;
    *own = verdict->coverage;
    own->never_ran = copy_list(own->never_ran, own->hole_count * sizeof *own->never_ran);
    own->ranges = copy_list(own->ranges, own->range_count * sizeof *own->ranges);
    own->hole_count = own->never_ran ? own->hole_count : 0;
    own->range_count = own->ranges ? own->range_count : 0;
}

void tpi_copy_verdict(tpi_verdict *copy, const tpi_verdict *verdict)
{
    *copy = *verdict;
    tpi_copy_coverage(copy, verdict);
    copy->failures = copy_list(verdict->failures, verdict->failure_count * sizeof *copy->failures);
    copy->names = copy_list(verdict->names, verdict->name_count * sizeof *copy->names);
    if ((copy->failure_count && !copy->failures) || (copy->name_count && !copy->names)) {
        tpi_free_verdict(copy);
        tpi_refuse_verdict(copy, tp_status_text(TP_ERROR_MEMORY));
    }
}

tpi_failure *tpi_add_failure(tpi_verdict *verdict)
{
    tpi_failure *const longer =
        reallocarray(verdict->failures, verdict->failure_count + 1, sizeof *longer);
    if (!longer) {
        tpi_refuse_verdict(verdict, tp_status_text(TP_ERROR_MEMORY));
        return NULL;
    }
    verdict->failures = longer;
    return memset(&longer[verdict->failure_count++], 0, sizeof *longer);
}

void tpi_take_outcome(tpi_verdict *verdict, const tpi_verdict *from)
{
    verdict->outcome = from->outcome;
    verdict->failure_count = 0;
    TPI_SET_TEXT(verdict->text, from->text);
    tpi_failure *added;
    for (size_t i = 0; i < from->failure_count && (added = tpi_add_failure(verdict)); i++)
        *added = from->failures[i];
}

const tpi_failure *tpi_worst_failure(const tpi_verdict *verdict)
{
    static const tpi_failure none;
    return verdict->failure_count ? verdict->failures : &none;
}
