/* The test-by-tier matrix, and the notes under it. */
#include "report/matrix.h"

#include "report/names.h"
#include "report/soak.h"
#include "report/sweep.h"
#include "report/timing.h"
#include "report/verdict.h"

#include <inttypes.h>

enum {
    COLUMN_GAP = 3,
};

static const char *const colours[TPI_TONE_COUNT] = {
    [TPI_TONE_GOOD] = "\033[0;32m",
    [TPI_TONE_NOTED] = "\033[0;33m",
    [TPI_TONE_BAD] = "\033[0;31m",
    [TPI_TONE_DIM] = "\033[2m",
};
static const char reset[] = "\033[0m";

static bool same_test(const tpi_verdict *a, const tpi_verdict *b)
{
    return strcmp(a->name, b->name) == 0 && strcmp(a->suite, b->suite) == 0;
}

/* Failures first, then passes of the tier's own code by their error. */
static bool is_worse(const tpi_verdict *a, const tpi_verdict *b)
{
    const int ranks[] = {
        tpi_failed(a) - tpi_failed(b),
        (a->outcome == TPI_PASSED) - (b->outcome == TPI_PASSED),
        (a->same_as > b->same_as) - (a->same_as < b->same_as),
        a->cut_short - b->cut_short,
        (a->error.share > b->error.share) - (a->error.share < b->error.share),
        (a->max_ulp > b->max_ulp) - (a->max_ulp < b->max_ulp),
        (a->oracle_error > b->oracle_error) - (a->oracle_error < b->oracle_error),
        a->known > b->known,
    };
    for (size_t i = 0; i < sizeof ranks / sizeof *ranks; i++)
        if (ranks[i])
            return ranks[i] > 0;
    return false;
}

bool tpi_next_row(const tpi_report *report, tpi_matrix_row *row)
{
    const size_t start = row->first ? (size_t)(row->first - report->verdicts) + row->count : 0;
    if (start == report->count)
        return false;
    *row = (tpi_matrix_row){.first = &report->verdicts[start]};
    for (; start + row->count < report->count && same_test(row->first, row->first + row->count);
         row->count++) {
        const tpi_verdict *const verdict = row->first + row->count;
        if (!row->cells[verdict->tier] || is_worse(verdict, row->cells[verdict->tier]))
            row->cells[verdict->tier] = verdict;
    }
    return true;
}

tpi_tier_set tpi_matrix_columns(const tpi_report *report)
{
    tpi_tier_set tiers = 0;
    for (size_t i = 0; i < report->count; i++)
        tiers |= tpi_tier_bit(report->verdicts[i].tier);
    return tiers;
}

static int title_width(const tpi_verdict *verdict)
{
    return (int)(strlen(verdict->suite) + (verdict->suite[0] != '\0') + strlen(verdict->name));
}

tpi_value_text tpi_cell_text(const tpi_verdict *verdict)
{
    tpi_value_text cell = verdict ? tpi_verdict_cell(verdict) : (tpi_value_text){"-"};
    if (verdict && verdict->emulated)
        strncat(cell.text, "*", sizeof cell.text - strlen(cell.text) - 1);
    return cell;
}

tpi_tone tpi_cell_tone(const tpi_verdict *verdict)
{
    if (verdict && tpi_failed(verdict))
        return TPI_TONE_BAD;
    if (!verdict || verdict->outcome != TPI_PASSED || verdict->same_as != (tp_tier)TPI_NO_TIER)
        return TPI_TONE_DIM;
    return verdict->warning_count || verdict->cut_short || verdict->short_of_max ||
                   verdict->known || tpi_swept_in_part(verdict)
               ? TPI_TONE_NOTED
               : TPI_TONE_GOOD;
}

/* widths[TP_TIER_COUNT] is the titles'. The last column's is 0. */
static void measure(const tpi_report *report, int widths[TP_TIER_COUNT + 1])
{
    for (tp_tier tier = 0; tier < TP_TIER_COUNT; tier++)
        widths[tier] = (int)strlen(tp_tier_name(tier));
    widths[TP_TIER_COUNT] = 0;
    for (tpi_matrix_row row = {0}; tpi_next_row(report, &row);)
        for (size_t i = 0; i <= TP_TIER_COUNT; i++) {
            const int width = i < TP_TIER_COUNT ? (int)strlen(tpi_cell_text(row.cells[i]).text)
                                                : title_width(row.first);
            if (width > widths[i])
                widths[i] = width;
        }
    widths[tpi_best_tier(tpi_matrix_columns(report))] = 0;
}

static void start_note(FILE *out, const char *label, const tpi_verdict *verdict)
{
    fprintf(out, "%s: ", label);
    tpi_write_title(out, verdict);
    fputs(": ", out);
}

static void write_coverage(FILE *out, const tpi_verdict *verdict)
{
    const size_t most_holes = 3;
    const tpi_coverage *const coverage = &verdict->coverage;
    if (coverage->problem[0]) {
        start_note(out, "Note", verdict);
        fprintf(out, "coverage is %s: %s.\n", coverage->instructions ? "incomplete" : "unknown",
                coverage->problem);
    }
    if (!coverage->hole_count)
        return;
    start_note(out, "Note", verdict);
    fprintf(out, "%" PRIu64 " of %" PRIu64 " instructions ran. Never:", coverage->ran,
            coverage->instructions);
    for (size_t i = 0; i < coverage->hole_count && i < most_holes; i++)
        fprintf(out, "%s %s", i ? ";" : "", coverage->never_ran[i]);
    if (coverage->hole_count > most_holes)
        fprintf(out, "; and %zu more", coverage->hole_count - most_holes);
    fputs(".\n", out);
}

void tpi_write_notes(FILE *out, const tpi_verdict *verdict)
{
    if (verdict->name_count > 1 && tpi_count_failed_names(verdict)) {
        start_note(out, "Failed", verdict);
        tpi_write_failed_names(out, verdict);
        fputc('\n', out);
    }
    if (verdict->outcome != TPI_PASSED)
        return;
    if (verdict->unlisted) {
        start_note(out, "Note", verdict);
        tpi_write_unlisted(out, verdict);
    }
    for (size_t i = 0; i < verdict->warning_count; i++) {
        start_note(out, "Warning", verdict);
        tpi_write_warning(out, &verdict->warnings[i]);
        fputc('\n', out);
    }
    if (verdict->same_as == (tp_tier)TPI_NO_TIER)
        write_coverage(out, verdict);
    if (verdict->same_as == (tp_tier)TPI_NO_TIER && verdict->record_not_compared) {
        start_note(out, "Note", verdict);
        fprintf(out,
                "%" PRIu64 " of %" PRIu64 " recorded values not compared: a digest differs under a "
                "tolerance, or that is infinite.\n",
                verdict->record_not_compared,
                verdict->record_not_compared + verdict->record_compared);
    }
    if (verdict->same_as != (tp_tier)TPI_NO_TIER || verdict->tier == verdict->reference)
        return;
    if (verdict->not_compared) {
        start_note(out, "Note", verdict);
        fprintf(out,
                "%" PRIu64 " of %" PRIu64 " values not compared, as their tolerance is infinite.\n",
                verdict->not_compared, verdict->not_compared + verdict->compared);
    }
}

static void write_vector_lengths(FILE *out, const tpi_report *report, tpi_architecture architecture,
                                 const char *heading)
{
    uint32_t lengths = 0;
    for (size_t i = 0; i < report->count; i++)
        if (tpi_tiers[report->verdicts[i].tier].architecture == architecture)
            lengths |= report->verdicts[i].vector_lengths;
    for (const char *separator = heading; lengths; separator = ", ") {
        fprintf(out, "%s%d", separator, (__builtin_ctz(lengths) + 1) * 8 * TPI_SVE_STEP);
        lengths &= lengths - 1;
        fputs(lengths ? "" : " bits\n", out);
    }
}

static void write_legend(FILE *out, const tpi_report *report)
{
    bool emulated = false;
    for (size_t i = 0; i < report->count; i++)
        emulated = emulated || report->verdicts[i].emulated;
    if (emulated)
        fputs("* on an emulated CPU\n", out);
}

void tpi_write_matrix(FILE *out, const tpi_report *report, bool colour)
{
    if (report->count == 0)
        return;
    const tpi_tier_set columns = tpi_matrix_columns(report);
    int widths[TP_TIER_COUNT + 1];
    measure(report, widths);
    fprintf(out, "\n%*s", widths[TP_TIER_COUNT], "");
    for (tp_tier tier = 0; tier < TP_TIER_COUNT; tier++)
        if (columns & tpi_tier_bit(tier))
            fprintf(out, "%*s%-*s", COLUMN_GAP, "", widths[tier], tp_tier_name(tier));
    fputc('\n', out);

    for (tpi_matrix_row row = {0}; tpi_next_row(report, &row);) {
        fprintf(out, "%s%s%s%*s", row.first->suite, row.first->suite[0] ? "/" : "", row.first->name,
                widths[TP_TIER_COUNT] - title_width(row.first), "");
        for (tp_tier tier = 0; tier < TP_TIER_COUNT; tier++)
            if (columns & tpi_tier_bit(tier))
                fprintf(out, "%*s%s%-*s%s", COLUMN_GAP, "",
                        colour ? colours[tpi_cell_tone(row.cells[tier])] : "", widths[tier],
                        tpi_cell_text(row.cells[tier]).text, colour ? reset : "");
        fputc('\n', out);
    }
    fputc('\n', out);
    write_legend(out, report);
    write_vector_lengths(out, report, TPI_ARCH_AARCH64, "SVE vector lengths: ");
    write_vector_lengths(out, report, TPI_ARCH_RISCV64, "RVV vector lengths: ");
    tpi_write_soak(out, report);
    for (size_t i = 0; i < report->count; i++)
        tpi_write_notes(out, &report->verdicts[i]);
    for (size_t i = 0; i < report->count; i++)
        tpi_write_sweep(out, &report->verdicts[i]);
    tpi_write_timings(out, report);
}
