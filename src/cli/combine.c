/* Combines the reports of several runs into one. */
#include "cli/combine.h"

#include "cli/command.h"
#include "report/html.h"
#include "report/json.h"
#include "report/verdict.h"
#include "tier/list.h"

#include <errno.h>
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
    static const int weights[TPI_FAILED_CASE] = {
        [TPI_OTHER_ARCHITECTURE] = 0, [TPI_UNDECIDED] = 1,    [TPI_NOT_ON_CPU] = 2,
        [TPI_NO_REFERENCE] = 3,       [TPI_NOT_SELECTED] = 4, [TPI_OTHER_SHARD] = 5,
        [TPI_SKIPPED_BY_TEST] = 6,    [TPI_PASSED] = 7,
    };
    const int of_outcome =
        tpi_failed(verdict) ? weights[TPI_PASSED] + 1 : weights[verdict->outcome];
    return 2 * of_outcome + !verdict->emulated;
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

bool tpi_combine(tpi_report *whole, const tpi_report *part)
{
    whole->run.failed_tests += part->run.failed_tests;
    if (part->run.error[0])
        TPI_SET_TEXT(whole->run.error, part->run.error);
    if (!part->count)
        return true;
    const size_t count = whole->count + part->count;
    tpi_verdict *const all = reallocarray(whole->verdicts, count, sizeof *all);
    if (!all) {
        tpi_complain("out of memory");
        return false;
    }
    for (size_t i = 0; i < part->count; i++)
        tpi_copy_verdict(&all[whole->count + i], &part->verdicts[i]);
    whole->verdicts = all;
    whole->count = count;
    sort(whole);

    whole->count = 1;
    for (size_t i = 1; i < count; i++)
        if (compare_titles(&all[i], &all[whole->count - 1]) != 0)
            memmove(&all[whole->count++], &all[i], sizeof *all);
        else
            tpi_free_verdict(&all[i]);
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

/* A shard's run need not itself meet what all the shards together must. */
static void check_coverage(tpi_report *whole)
{
    const tpi_tier_set covered = TPI_ALL_TIERS & ~tpi_missing_tiers(whole, TPI_ALL_TIERS);
    char missing[TPI_MESSAGE_SIZE];
    tpi_name_tiers(whole->run.required & ~covered, missing);
    if (*missing)
        snprintf(whole->run.error, sizeof whole->run.error,
                 "TIERPARITY_REQUIRE names tiers that no test ran: %s", missing);
    else if (!covered)
        TPI_SET_TEXT(whole->run.error, "no ParityTest ran");
}

int tpi_conclude(tpi_report *whole, tpi_outputs outputs)
{
    size_t passed = 0;
    size_t failed = 0;
    for (size_t i = 0; i < whole->count; i++) {
        passed += whole->verdicts[i].outcome == TPI_PASSED;
        failed += tpi_failed(&whole->verdicts[i]);
    }
    tpi_write_matrix(stdout, whole, isatty(STDOUT_FILENO) && !getenv("NO_COLOR"));
    printf("%zu passed, %zu failed, %zu skipped\n", passed, failed, whole->count - passed - failed);
    fflush(stdout);

    if (!whole->run.error[0])
        check_coverage(whole);
    if (whole->run.error[0])
        tpi_complain("%s", whole->run.error);
    else if (whole->run.failed_tests && !failed)
        tpi_complain("a test that is not in the matrix failed");
    if (!save(whole, outputs.json, tpi_write_json) || !save(whole, outputs.html, tpi_write_html))
        return TPI_EXIT_ERROR;
    return tpi_report_passed(whole) ? EXIT_SUCCESS : TPI_EXIT_FAILED;
}
