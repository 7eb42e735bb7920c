/* `tierparity merge`: one matrix from the JSON reports of several shards or machines. */
#include "cli/combine.h"
#include "cli/command.h"
#include "cli/shards.h"
#include "report/verdict.h"
#include "source/settings.h"

#include <getopt.h>
#include <stdlib.h>

static void print_failures(const tpi_report *part, const char *path)
{
    const tpi_invocation invocation = {part->run.program, true};
    for (const tpi_verdict *each = part->verdicts; each < part->verdicts + part->count; each++) {
        if (!tpi_failed(each))
            continue;
        printf("[FAIL] %s: ", path);
        tpi_write_title(stdout, each);
        fputs(": ", stdout);
        tpi_write_verdict(stdout, each, &invocation);
    }
}

static int merge_parts(tpi_report *whole, const tpi_parts *parts, tpi_outputs outputs)
{
    char error[TPI_TEXT_SIZE];
    if (!tpi_can_merge(parts, error))
        return tpi_complain("%s", error);
    for (size_t i = 0; i < parts->count; i++) {
        const tpi_report *const part = &parts->reports[i];
        print_failures(part, parts->paths[i]);
        whole->run.required |= part->run.required;
        whole->run.tiers |= part->run.tiers ? part->run.tiers : TPI_ALL_TIERS;
        if (!tpi_combine(whole, part, true))
            return TPI_EXIT_ERROR;
    }
    whole->run.tiers = whole->run.tiers == TPI_ALL_TIERS ? 0 : whole->run.tiers;
    whole->run.seed = parts->reports->run.seed;
    whole->run.effort = parts->reports->run.effort;
    TPI_SET_TEXT(whole->run.program, parts->reports->run.program);
    tpi_join_sweeps(whole, parts);
    tpi_check_coverage(whole);
    if (!tpi_all_ran(whole, parts, error) && (!whole->run.error[0] || whole->run.ran_nothing)) {
        TPI_SET_TEXT(whole->run.error, error);
        whole->run.ran_nothing = false;
    }
    return tpi_conclude(whole, outputs);
}

static int merge(tpi_report *whole, char *const paths[], size_t count, tpi_outputs outputs)
{
    tpi_parts parts = {.reports = calloc(count, sizeof(tpi_report)), .paths = paths};
    if (!parts.reports)
        return tpi_complain("out of memory");
    while (parts.count < count && tpi_load_report(paths[parts.count], &parts.reports[parts.count]))
        parts.count++;
    const int status = parts.count < count ? TPI_EXIT_ERROR : merge_parts(whole, &parts, outputs);
    for (size_t i = 0; i < parts.count; i++)
        tpi_free_report(&parts.reports[i]);
    free(parts.reports);
    return status;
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

    /* The other settings describe a run, and here the reports say how they were run. */
    tpi_settings own = tpi_default_settings();
    own.required = settings.required;
    tpi_report whole = {0};
    tpi_start_run(&whole.run, &own);
    const int status = merge(&whole, argv + optind, (size_t)(argc - optind), outputs);
    tpi_free_report(&whole);
    return status;
}
