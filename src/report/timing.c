/* The times of TIERPARITY_BENCH, as a table under the matrix. */
#include "report/timing.h"

#include <inttypes.h>

enum {
    TIER_WIDTH = 10,
    CELL_WIDTH = 34,
};

static void write_heading(FILE *out, const tpi_verdict *verdict)
{
    fprintf(out, "\nTime per element: %s%s%s", verdict->suite, verdict->suite[0] ? "/" : "",
            verdict->name);
    if (verdict->parameter >= 0)
        fprintf(out, ", parameter %" PRId32, verdict->parameter);
    fprintf(out, "\n  %*s", TIER_WIDTH, "");
    for (tpi_timed_size size = 0; size < TPI_TIMED_SIZE_COUNT; size++) {
        const uint64_t elements = verdict->timings[size].elements;
        char title[TPI_VALUE_SIZE];
        snprintf(title, sizeof title, "%" PRIu64 " element%s", elements, tpi_plural(elements));
        if (elements)
            fprintf(out, "%*s", CELL_WIDTH, title);
    }
    fputc('\n', out);
}

static void write_times(FILE *out, const tpi_verdict *verdict)
{
    fprintf(out, "  %-*s", TIER_WIDTH, tp_tier_name(verdict->tier));
    for (const tpi_timing *timing = verdict->timings;
         timing < verdict->timings + TPI_TIMED_SIZE_COUNT && timing->elements; timing++) {
        char cell[TPI_VALUE_SIZE];
        snprintf(cell, sizeof cell, "%.4f ns +-%4.1f%% %6.2fx", timing->nanoseconds,
                 100 * timing->spread, timing->reference_nanoseconds / timing->nanoseconds);
        fprintf(out, "%*s", CELL_WIDTH, cell);
    }
    if (verdict->slower_than)
        fprintf(out, "   slower than %s", tp_tier_name(tpi_best_tier(verdict->slower_than)));
    fputs(verdict->emulated ? "   (emulated)\n" : "\n", out);
}

void tpi_write_timings(FILE *out, const tpi_report *report)
{
    for (tpi_matrix_row row = {0}; tpi_next_row(report, &row);) {
        const tpi_verdict *headed = NULL;
        for (const tpi_verdict *verdict = row.first; verdict < row.first + row.count; verdict++) {
            if (!tpi_is_timed(verdict))
                continue;
            if (!headed || headed->parameter != verdict->parameter)
                write_heading(out, verdict);
            headed = verdict;
            write_times(out, verdict);
        }
    }
}
