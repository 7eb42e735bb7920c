/* Combines the reports of several runs into one. */
#include "cli/combine.h"

#include "cli/command.h"
#include "os/file.h"
#include "report/html.h"
#include "report/json.h"
#include "report/summary.h"
#include "report/verdict.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

static int compare_titles(const void *left, const void *right)
{
    const tpi_verdict *const a = left;
    const tpi_verdict *const b = right;
    int order = strcmp(a->suite, b->suite);
    order = order ? order : strcmp(a->name, b->name);
    order = order ? order : (a->parameter > b->parameter) - (a->parameter < b->parameter);
    return order ? order : (int)a->tier - (int)b->tier;
}

static int weight(const tpi_verdict *verdict)
{
    static const int of_reasons[] = {
        [TPI_OTHER_ARCHITECTURE] = 0, [TPI_UNDECIDED] = 1,    [TPI_NOT_ON_CPU] = 2,
        [TPI_NO_REFERENCE] = 3,       [TPI_NOT_SELECTED] = 4, [TPI_OTHER_SHARD] = 5,
    };
    static const int of_runs[] = {
        [TPI_STATUS_SKIPPED] = 6, [TPI_STATUS_PASSED] = 7, [TPI_STATUS_FAILED] = 8};
    const int of_outcome = tpi_has_run(verdict) ? of_runs[tpi_status_of_verdict(verdict)]
                                                : of_reasons[verdict->outcome];
    return 4 * of_outcome + 2 * !verdict->emulated + !tpi_swept_in_part(verdict);
}

static int compare_titles_then_weights(const void *left, const void *right)
{
    const int order = compare_titles(left, right);
    return order ? order : weight(right) - weight(left);
}

static void sort(tpi_report *report)
{
    if (report->count)
        qsort(report->verdicts, report->count, sizeof(tpi_verdict), compare_titles_then_weights);
}

bool tpi_load_report(const char *path, tpi_report *report)
{
    char error[TPI_TEXT_SIZE];
    FILE *const in = fopen(path, "r");
    if (!in) {
        tpi_complain("cannot read %s: %s", path, strerror(errno));
        return false;
    }
    const bool loaded = tpi_read_json(in, report, error);
    fclose(in);
    if (loaded)
        sort(report);
    else
        tpi_complain("%s: %s", path, error);
    return loaded;
}

bool tpi_combine(tpi_report *whole, const tpi_report *part, bool is_of_all_shards)
{
    whole->run.failed_tests += part->run.failed_tests;
    whole->run.soak_limit = fmax(whole->run.soak_limit, part->run.soak_limit);
    whole->run.soak_seconds += part->run.soak_seconds;
    whole->run.interrupted |= part->run.interrupted;
    if (part->run.error[0] && !part->run.ran_nothing)
        TPI_SET_TEXT(whole->run.error, part->run.error);
    if (!part->count)
        return true;
    const size_t count = whole->count + part->count;
    tpi_verdict *const all = reallocarray(whole->verdicts, count, sizeof *all);
    if (!all) {
        tpi_complain("out of memory");
        return false;
    }
    for (size_t i = 0; i < part->count; i++) {
        tpi_verdict *const copy = &all[whole->count + i];
        tpi_copy_verdict(copy, &part->verdicts[i]);
        /* That shard's own verdict says more, even if its CPU lacked the tier. */
        if (is_of_all_shards && copy->outcome == TPI_OTHER_SHARD)
            copy->outcome = TPI_UNDECIDED;
    }
    whole->verdicts = all;
    whole->count = count;
    sort(whole);

    whole->count = 1;
    for (size_t i = 1; i < count; i++)
        if (compare_titles(&all[i], &all[whole->count - 1]) != 0) {
            memmove(&all[whole->count++], &all[i], sizeof *all);
        } else {
            all[whole->count - 1].vector_lengths |= all[i].vector_lengths;
            tpi_free_verdict(&all[i]);
        }
    return true;
}

const tpi_verdict *tpi_find_verdict(const tpi_report *report, const tpi_verdict *like)
{
    if (!report->count)
        return NULL;
    return bsearch(like, report->verdicts, report->count, sizeof *like, compare_titles);
}

static bool save(const tpi_report *report, const char *path,
                 bool (*writer)(FILE *, const tpi_report *))
{
    if (!path)
        return true;
    FILE *const out = fopen(path, "w");
    const bool written = out && writer(out, report);
    if (out && fclose(out) == 0 && written)
        return true;
    tpi_complain("cannot write %s: %s", path, strerror(errno));
    return false;
}

bool tpi_can_write(tpi_outputs outputs)
{
    const char *const paths[] = {outputs.json, outputs.html};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        const char *const problem = paths[i] ? tpi_check_writable(paths[i]) : NULL;
        if (problem) {
            tpi_complain("cannot write %s: %s", paths[i], problem);
            return false;
        }
    }
    return true;
}

bool tpi_has_tested(const tpi_report *report)
{
    for (size_t i = 0; i < report->count; i++)
        if (tpi_was_started(&report->verdicts[i]) &&
            report->verdicts[i].outcome != TPI_SKIPPED_BY_TEST)
            return true;
    return false;
}

/* A shard's run need not itself meet what all the shards together must. */
void tpi_check_coverage(tpi_report *whole)
{
    tpi_run *const run = &whole->run;
    if (run->error[0])
        return;
    run->ran_nothing = tpi_check_required(whole) && !tpi_has_tested(whole);
    if (run->ran_nothing)
        TPI_SET_TEXT(run->error, "no ParityTest ran");
}

int tpi_conclude(tpi_report *whole, tpi_outputs outputs)
{
    tpi_write_matrix(stdout, whole, isatty(STDOUT_FILENO) && !getenv("NO_COLOR"));
    const size_t failed = tpi_write_totals(stdout, whole);
    fflush(stdout);

    if (whole->run.error[0])
        tpi_complain("%s", whole->run.error);
    else if (whole->run.failed_tests && !failed)
        tpi_complain("a test that is not in the matrix failed");
    if (!save(whole, outputs.json, tpi_write_json) || !save(whole, outputs.html, tpi_write_html))
        return TPI_EXIT_ERROR;
    return tpi_report_passed(whole) ? EXIT_SUCCESS : TPI_EXIT_FAILED;
}
