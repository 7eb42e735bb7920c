/* `tierparity merge`: one matrix from the JSON reports of several shards or machines. */
#include "cli/combine.h"
#include "cli/command.h"
#include "engine/shard.h"
#include "report/verdict.h"
#include "source/settings.h"

#include <getopt.h>
#include <stdlib.h>

static bool add_file(tpi_report *whole, const char *path, tpi_report *kept)
{
    tpi_report part;
    if (!tpi_load_report(path, &part))
        return false;
    whole->run.required |= part.run.required;
    const tpi_invocation invocation = {part.run.program, true};
    for (tpi_verdict *each = part.verdicts; each < part.verdicts + part.count; each++) {
        /* That shard's own verdict says more, even if its CPU lacked the tier. */
        if (each->outcome == TPI_OTHER_SHARD)
            each->outcome = TPI_UNDECIDED;
        if (!tpi_failed(each))
            continue;
        printf("[FAIL] %s: ", path);
        tpi_write_title(stdout, each);
        fputs(": ", stdout);
        tpi_write_verdict(stdout, each, &invocation);
    }
    *kept = part;
    return tpi_combine(whole, &part);
}

static const tpi_verdict *find_part(const tpi_report *report, const tpi_verdict *like)
{
    const tpi_verdict *const found = tpi_find_verdict(report, like);
    return found && found->outcome == TPI_PASSED && tpi_swept_in_part(found) ? found : NULL;
}

/* Adds up a sweep from its parts. A part that several machines ran counts once. */
static void join_sweep(tpi_verdict *verdict, const tpi_report reports[], size_t count)
{
    const tpi_report *first = NULL;
    for (const tpi_report *report = reports; report < reports + count; report++) {
        const tpi_verdict *const part = find_part(report, verdict);
        bool is_new = part && (!first || first->run.shard_count == report->run.shard_count);
        for (const tpi_report *earlier = reports; is_new && earlier < report; earlier++) {
            const tpi_verdict *const other = find_part(earlier, verdict);
            is_new = !other || other->sweep.portion != part->sweep.portion;
        }
        if (is_new && first) {
            tpi_add_sweep(verdict, part);
        } else if (is_new) {
            first = report;
            tpi_free_verdict(verdict);
            tpi_copy_verdict(verdict, part);
        }
    }
}

/* `like` may be null. A test that runs no tier has only its first parameter in a report. */
static bool has_shard(const tpi_report reports[], size_t count, const tpi_run *of, unsigned shard,
                      const tpi_verdict *like)
{
    for (const tpi_report *report = reports; report < reports + count; report++)
        if (report->run.shard == shard && report->run.shard_count == of->shard_count &&
            report->run.architecture == of->architecture &&
            strcmp(basename(report->run.program), basename(of->program)) == 0 &&
            (!like || like->parameter > 0 || tpi_find_verdict(report, like)))
            return true;
    return false;
}

/* Checks that the other shards of a report are there, and were given the same tests. */
static void check_shards(tpi_run *whole, const tpi_report reports[], size_t count,
                         const tpi_report *of)
{
    const tpi_run *const run = &of->run;
    for (unsigned shard = 1; shard <= run->shard_count && !whole->error[0]; shard++) {
        if (!has_shard(reports, count, run, shard, NULL))
            snprintf(whole->error, sizeof whole->error,
                     "the report of shard %u/%u of %.256s is missing", shard, run->shard_count,
                     run->program);
        for (size_t i = 0; i < of->count && !whole->error[0]; i++)
            if (!has_shard(reports, count, run, shard, &of->verdicts[i]))
                snprintf(whole->error, sizeof whole->error,
                         "shard %u/%u of %.256s lacks %s/%s; give every shard the same filter",
                         shard, run->shard_count, run->program, of->verdicts[i].suite,
                         of->verdicts[i].name);
    }
}

static int merge(tpi_report *whole, char *const paths[], size_t count, tpi_outputs outputs)
{
    tpi_report *const reports = calloc(count, sizeof *reports);
    if (!reports)
        return tpi_complain("out of memory");
    size_t added = 0;
    while (added < count && add_file(whole, paths[added], &reports[added]))
        added++;
    for (size_t i = 0; i < whole->count; i++)
        if (whole->verdicts[i].outcome == TPI_PASSED && tpi_swept_in_part(&whole->verdicts[i]))
            join_sweep(&whole->verdicts[i], reports, added);
    for (size_t i = 0; i < added; i++)
        check_shards(&whole->run, reports, added, &reports[i]);
    whole->run.seed = reports->run.seed;
    whole->run.effort = reports->run.effort;
    TPI_SET_TEXT(whole->run.program, reports->run.program);
    for (size_t i = 0; i < count; i++)
        tpi_free_report(&reports[i]);
    free(reports);
    return added < count ? TPI_EXIT_ERROR : tpi_conclude(whole, outputs);
}

int tpi_command_merge(int argc, char *argv[])
{
    static const struct option options[] = {
        {"json", required_argument, NULL, 'j'},
        {"html", required_argument, NULL, 'w'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    tpi_outputs outputs = {0};
    for (int option; (option = getopt_long(argc, argv, ":h", options, NULL)) != -1;) {
        if (option != 'j' && option != 'w')
            return tpi_answer_option(option, argv);
        *(option == 'j' ? &outputs.json : &outputs.html) = optarg;
    }
    if (optind == argc)
        return tpi_complain("merge needs at least one report");
    tpi_settings settings;
    char error[TPI_TEXT_SIZE];
    if (!tpi_read_settings(&settings, error))
        return tpi_complain("%s", error);

    tpi_report whole = {0};
    tpi_start_run(&whole.run, &settings);
    const int status = merge(&whole, argv + optind, (size_t)(argc - optind), outputs);
    tpi_free_report(&whole);
    return status;
}
