/* The HTML page. Whatever a user may have written goes through tpi_write_markup. */
#include "report/html.h"

#include "base/escape.h"
#include "report/html_parts.h"
#include "report/names.h"
#include "report/verdict.h"
#include "result/fields.h"
#include "result/serial.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    MOST_OPEN_FAILURES = 3, /* later ones are folded up, so that the matrix stays in reach */
    SHOWN_DIGITS = 6,
};

static const char *const tone_classes[TPI_TONE_COUNT] = {
    [TPI_TONE_GOOD] = "good",
    [TPI_TONE_NOTED] = "noted",
    [TPI_TONE_BAD] = "bad",
    [TPI_TONE_DIM] = "dim",
};

static bool has_coverage(const tpi_verdict *verdict)
{
    return verdict->coverage.instructions && verdict->same_as == (tp_tier)TPI_NO_TIER;
}

static void write_coverage(FILE *out, const tpi_matrix_row *row)
{
    for (const tpi_verdict *verdict = row->first; verdict < row->first + row->count; verdict++) {
        const tpi_coverage *const coverage = &verdict->coverage;
        if (!has_coverage(verdict))
            continue;
        fputs(coverage->hole_count ? "<details><summary>" : "<p>", out);
        fputs(tp_tier_name(verdict->tier), out);
        if (verdict->parameter >= 0)
            fprintf(out, ", parameter %" PRId32, verdict->parameter);
        fprintf(out, ": %" PRIu64 " of %" PRIu64 "%s", coverage->ran, coverage->instructions,
                coverage->hole_count ? "</summary><pre>" : "</p>\n");
        for (size_t i = 0; i < coverage->hole_count; i++) {
            tpi_write_markup(out, coverage->never_ran[i]);
            fputs(i + 1 < coverage->hole_count ? "\n" : "</pre></details>\n", out);
        }
    }
}

typedef struct chart {
    const char *name;
    const char *legend;
    bool (*has_figures)(const tpi_verdict *verdict);
    void (*write)(FILE *out, const tpi_matrix_row *row);
} chart;

static const chart charts[] = {
    {"Accuracy", "How many values lie at each distance from the reference, on a logarithmic scale.",
     tpi_has_accuracy, tpi_write_html_accuracy},
    {"Speed", "Speed-up over the reference, time for each element, and spread.", tpi_has_speed,
     tpi_write_html_speed},
    {"Coverage", "How many instructions of the code under test ran, and the places that never did.",
     has_coverage, write_coverage},
};
#define CHART_COUNT (sizeof charts / sizeof *charts)

static size_t count_if(const tpi_verdict *verdicts, size_t count,
                       bool (*holds)(const tpi_verdict *verdict))
{
    size_t found = 0;
    for (size_t i = 0; i < count; i++)
        found += holds(&verdicts[i]);
    return found;
}

static bool has_passed(const tpi_verdict *verdict)
{
    return verdict->outcome == TPI_PASSED;
}

static bool needs_attention(const tpi_verdict *verdict)
{
    const tpi_tone tone = tpi_cell_tone(verdict);
    return tone == TPI_TONE_BAD || tone == TPI_TONE_NOTED;
}

static void write_test(FILE *out, const tpi_verdict *verdict)
{
    tpi_write_markup(out, verdict->suite);
    fputs(verdict->suite[0] ? "/" : "", out);
    tpi_write_markup(out, verdict->name);
}

static void write_head(FILE *out, const tpi_report *report)
{
    const bool passed = tpi_report_passed(report);
    const char *const result = passed ? "Passed" : "Failed";
    fprintf(out,
            "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
            "<meta http-equiv=\"Content-Security-Policy\" "
            "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n<title>%s: ",
            result);
    tpi_write_markup(out, report->run.program);
    fputs("</title>\n", out);
    tpi_write_html_style(out);
    fprintf(out, "<h1><span class=\"%s\">%s</span> ", passed ? "good" : "bad", result);
    tpi_write_markup(out, report->run.program);
    fputs("</h1>\n", out);
}

static void write_run(FILE *out, const tpi_run *run)
{
    fprintf(out, "<p class=\"dim\">%s &middot; seed %" PRIu64 " &middot; %s effort%s",
            tpi_name_of(&tpi_architecture_names, run->architecture), run->seed,
            tpi_effort_names[run->effort], run->strict ? " &middot; strict" : "");
    if (run->shard_count > 1)
        fprintf(out, " &middot; shard %u of %u", run->shard, run->shard_count);
    fputs(" &middot; tierparity ", out);
    tpi_write_markup(out, run->release);
    fputs("</p>\n", out);
    if (run->error[0]) {
        fputs("<pre class=\"bad prose\">Error: ", out);
        tpi_write_markup(out, run->error);
        fputs("</pre>\n", out);
    }
}

static void write_summary(FILE *out, const tpi_report *report, bool has_notes)
{
    size_t tests = 0;
    for (tpi_matrix_row row = {0}; tpi_next_row(report, &row);)
        tests++;
    const size_t passed = count_if(report->verdicts, report->count, has_passed);
    const size_t failed = count_if(report->verdicts, report->count, tpi_failed);
    fprintf(out, "<p>%zu test%s, over all tiers: %zu passed, %zu failed, %zu skipped.</p>\n", tests,
            tpi_plural(tests), passed, failed, report->count - passed - failed);
    if (report->run.failed_tests > failed)
        fprintf(out,
                "<pre class=\"bad prose\">Other tests of the program that failed: %" PRIu64
                ". Its log has them.</pre>\n",
                report->run.failed_tests - failed);
    write_run(out, &report->run);
    fprintf(out, "<nav>%s%s%s", failed ? "<a href=\"#Failures\">Failures</a>" : "",
            tests ? "<a href=\"#Matrix\">Matrix</a>" : "",
            has_notes ? "<a href=\"#Notes\">Notes</a>" : "");
    for (const chart *kind = charts; kind < charts + CHART_COUNT; kind++)
        if (count_if(report->verdicts, report->count, kind->has_figures))
            fprintf(out, "<a href=\"#%s\">%s</a>", kind->name, kind->name);
    fputs("</nav>\n", out);
}

static void write_heading(FILE *out, const char *name)
{
    fprintf(out, "<h2 id=\"%s\">%s</h2>\n", name, name);
}

/* The terminal's text in three parts: the first line, the case, and the replay command. */
static bool write_failure(FILE *out, const tpi_report *report, size_t index, bool open)
{
    static const char label[] = "\nReplay: ";
    const tpi_verdict *const verdict = &report->verdicts[index];
    const tpi_invocation invocation = {report->run.program, true};
    char *const text = tpi_verdict_text(verdict, &invocation);
    if (!text)
        return false;
    char *replay = strrchr(text, '\n');
    if (replay && tpi_worst_failure(verdict)->has_case &&
        strncmp(replay, label, strlen(label)) == 0)
        *replay = '\0';
    else
        replay = NULL;
    char *rest = text;
    fprintf(out, "<details%s><summary class=\"bad\">", open ? " open" : "");
    tpi_write_markup(out, strsep(&rest, "\n"));
    /* A link to something inside a <details> unfolds it. */
    fprintf(out, "</summary><div id=\"f%zu\">", index);
    if (rest) {
        fputs("<pre>", out);
        tpi_write_markup(out, rest);
        fputs("</pre>", out);
    }
    if (replay) {
        fputs("<p>Replay: <code>", out);
        tpi_write_markup(out, replay + strlen(label));
        fputs("</code></p>", out);
    }
    fputs("<p class=\"dim\">", out);
    if (tpi_worst_failure(verdict)->fault.line) {
        tpi_write_markup(out, tpi_worst_failure(verdict)->fault.file);
        fprintf(out, ":%u &middot; ", tpi_worst_failure(verdict)->fault.line);
    }
    fprintf(out, "<a href=\"#v%zu\">All figures</a></p></div></details>\n", index);
    free(text);
    return true;
}

static bool write_failures(FILE *out, const tpi_report *report)
{
    size_t written = 0;
    for (size_t i = 0; i < report->count; i++) {
        if (!tpi_failed(&report->verdicts[i]))
            continue;
        if (written == 0)
            write_heading(out, "Failures");
        if (!write_failure(out, report, i, written++ < MOST_OPEN_FAILURES))
            return false;
    }
    return true;
}

static void write_cell(FILE *out, const tpi_report *report, const tpi_verdict *verdict)
{
    fprintf(out, "<td class=\"%s\">", tone_classes[tpi_cell_tone(verdict)]);
    if (verdict)
        fprintf(out, "<a href=\"#%c%td\">", tpi_failed(verdict) ? 'f' : 'v',
                verdict - report->verdicts);
    tpi_write_markup(out, tpi_cell_text(verdict).text);
    fputs(verdict ? "</a>" : "", out);
}

static bool is_emulated(const tpi_verdict *verdict)
{
    return verdict->emulated;
}

static void write_matrix(FILE *out, const tpi_report *report)
{
    const tpi_tier_set columns = tpi_matrix_columns(report);
    write_heading(out, "Matrix");
    fprintf(out, "<p class=\"dim\">A cell leads to its figures or its failure.%s</p>\n",
            count_if(report->verdicts, report->count, is_emulated) ? " * is on an emulated CPU."
                                                                   : "");
    fputs("<input type=\"checkbox\" id=\"attention\">\n"
          "<label for=\"attention\">Only tests with a failure or a caveat</label>\n"
          "<table class=\"matrix\">\n<thead><tr><th>test",
          out);
    for (tp_tier tier = 0; tier < TP_TIER_COUNT; tier++)
        if (columns & tpi_tier_bit(tier))
            fprintf(out, "<th>%s", tp_tier_name(tier));
    fputs("\n<tbody>\n", out);
    for (tpi_matrix_row row = {0}; tpi_next_row(report, &row);) {
        fputs(count_if(row.first, row.count, needs_attention) ? "<tr><th>"
                                                              : "<tr class=\"quiet\"><th>",
              out);
        write_test(out, row.first);
        for (tp_tier tier = 0; tier < TP_TIER_COUNT; tier++)
            if (columns & tpi_tier_bit(tier))
                write_cell(out, report, row.cells[tier]);
        fputc('\n', out);
    }
    fputs("</table>\n", out);
}

static void write_all_notes(FILE *out, const tpi_report *report)
{
    for (size_t i = 0; i < report->count; i++)
        tpi_write_notes(out, &report->verdicts[i]);
}

/* What the terminal would show, for the caller to free. Null if memory has run out. */
static char *text_of(const tpi_report *report, void (*write)(FILE *, const tpi_report *))
{
    char *text = NULL;
    size_t size;
    FILE *const out = open_memstream(&text, &size);
    if (!out)
        return NULL;
    write(out, report);
    fclose(out);
    return text;
}

static bool write_names(FILE *out, const tpi_report *report)
{
    char *const names = text_of(report, tpi_write_all_names);
    if (names && *names) {
        write_heading(out, "Names");
        fputs("<details><summary>Every name of each test that has several</summary><pre>", out);
        tpi_write_markup(out, names);
        fputs("</pre></details>\n", out);
    }
    const bool written = names;
    free(names);
    return written;
}

static void write_charts(FILE *out, const tpi_report *report, const chart *kind)
{
    if (!count_if(report->verdicts, report->count, kind->has_figures))
        return;
    write_heading(out, kind->name);
    fprintf(out, "<p class=\"dim\">%s</p>\n<div class=\"cards\">\n", kind->legend);
    for (tpi_matrix_row row = {0}; tpi_next_row(report, &row);) {
        if (!count_if(row.first, row.count, kind->has_figures))
            continue;
        fputs("<figure><figcaption>", out);
        write_test(out, row.first);
        fputs("</figcaption>", out);
        kind->write(out, &row);
        fputs("</figure>\n", out);
    }
    fputs("</div>\n", out);
}

static bool says_nothing(const char *key, const char *text)
{
    static const char *const blanks[] = {"", "0", "0.0", "0x0", "-1", "false", "null", "[]"};
    for (size_t i = 0; i < sizeof blanks / sizeof *blanks; i++)
        if (strcmp(text, blanks[i]) == 0)
            return strcmp(key, "parameter") != 0 || text[0] == '-';
    return false;
}

/* A panel that appears when a link names it, with the fields that the JSON report has. */
static bool write_figures(FILE *out, const tpi_report *report, size_t index)
{
    json_t *const fields = tpi_encode_verdict(&report->verdicts[index]);
    bool written = fields != NULL;
    /* These are long, and have sections of their own. */
    json_object_del(fields, "names");
    json_object_del(json_object_get(fields, "coverage"), "never_ran");
    json_object_del(json_object_get(fields, "coverage"), "ranges");
    fprintf(out,
            "<aside id=\"v%zu\"><nav><a href=\"#v%zu\">Previous</a><a href=\"#v%zu\">Next</a>"
            "<a href=\"#closed\">Close</a></nav><dl>",
            index, (index + report->count - 1) % report->count, (index + 1) % report->count);
    const char *key;
    json_t *value;
    json_object_foreach(fields, key, value)
    {
        char *const dump =
            json_is_string(value)
                ? NULL
                : json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(SHOWN_DIGITS));
        const char *const text = dump ? dump : json_string_value(value);
        written = written && text;
        if (text && !says_nothing(key, text)) {
            fprintf(out, "<div><dt>%s<dd>", key);
            tpi_write_markup(out, text);
            fputs("</div>", out);
        }
        free(dump);
    }
    fputs("</dl></aside>\n", out);
    json_decref(fields);
    return written;
}

bool tpi_write_html(FILE *out, const tpi_report *report)
{
    char *const notes = text_of(report, write_all_notes);
    if (!notes)
        return false;
    write_head(out, report);
    write_summary(out, report, notes[0]);
    bool written = write_failures(out, report);
    if (report->count)
        write_matrix(out, report);
    if (notes[0]) {
        write_heading(out, "Notes");
        fputs("<pre class=\"noted prose\">", out);
        tpi_write_markup(out, notes);
        fputs("</pre>\n", out);
    }
    free(notes);
    written = written && write_names(out, report);
    for (const chart *kind = charts; kind < charts + CHART_COUNT; kind++)
        write_charts(out, report, kind);
    for (size_t i = 0; i < report->count && written; i++)
        written = write_figures(out, report, i);
    fputs("</html>\n", out);
    return written && fflush(out) == 0 && !ferror(out);
}
