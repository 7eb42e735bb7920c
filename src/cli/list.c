/* `tierparity list`: every name of a suite, and the tiers that have code for it. Only running the
 * bodies shows those, so this is a quick run whose verdicts are set aside. */
#include "tier/list.h"
#include "base/bytes.h"
#include "cli/command.h"
#include "cli/pass.h"

#include <getopt.h>
#include <stdlib.h>

typedef struct listed_name {
    const char *name;
    tp_tier tier;
    bool has_code;
} listed_name;

static int compare_names(const void *left, const void *right)
{
    return strverscmp(((const listed_name *)left)->name, ((const listed_name *)right)->name);
}

static bool list_test(const tpi_matrix_row *row)
{
    const tp_tier none = (tp_tier)TPI_NO_TIER;
    tpi_bytes all = {0};
    for (const tpi_verdict *verdict = row->first; verdict < row->first + row->count; verdict++)
        for (size_t i = 0; i < verdict->name_count; i++) {
            const tpi_named_result *const name = &verdict->names[i];
            const listed_name listed = {name->name, verdict->tier,
                                        verdict->same_as == none && name->same_as == none};
            tpi_put_bytes(&all, &listed, sizeof listed);
        }
    listed_name *const names = (listed_name *)all.bytes;
    const size_t count = all.size / sizeof *names;
    if (count)
        qsort(names, count, sizeof *names, compare_names);
    tpi_tier_set tiers = 0;
    for (size_t i = 0; i < count; i++) {
        tiers |= names[i].has_code ? tpi_tier_bit(names[i].tier) : 0;
        if (i + 1 < count && compare_names(&names[i], &names[i + 1]) == 0)
            continue;
        char text[TPI_MESSAGE_SIZE];
        tpi_name_tiers(tiers, text);
        printf("%s%s%s\t%s\t%s\n", row->first->suite, row->first->suite[0] ? "/" : "",
               row->first->name, names[i].name, text);
        tiers = 0;
    }
    free(all.bytes);
    return !all.failed;
}

int tpi_command_list(int argc, char *argv[])
{
    static const struct option options[] = {{"help", no_argument, NULL, 'h'}, {0}};
    const int option = getopt_long(argc, argv, "+:h", options, NULL);
    if (option != -1)
        return tpi_answer_option(option, argv);
    if (optind == argc)
        return tpi_complain("list needs a suite");
    tpi_suite suite;
    if (!tpi_open_suite(argv[optind], &suite))
        return TPI_EXIT_ERROR;
    static const char *const unwanted[] = {"TIERPARITY_BENCH", "TIERPARITY_RECORD",
                                           "TIERPARITY_AGAINST", "TIERPARITY_REPLAY",
                                           "TIERPARITY_SHARD"};
    for (size_t i = 0; i < sizeof unwanted / sizeof *unwanted; i++)
        unsetenv(unwanted[i]);
    setenv("TIERPARITY_EFFORT", tpi_effort_names[TPI_QUICK], 1);

    const tpi_settings settings = tpi_default_settings();
    tpi_pass pass = {.suite = &suite, .is_silent = true};
    int status = tpi_run_pass(&pass, &settings, argv + optind) ? EXIT_SUCCESS : TPI_EXIT_ERROR;
    if (pass.report.run.error[0])
        status = tpi_complain("%s", pass.report.run.error);
    for (tpi_matrix_row row = {0}; status == EXIT_SUCCESS && tpi_next_row(&pass.report, &row);)
        status = list_test(&row) ? EXIT_SUCCESS : tpi_complain("out of memory");
    tpi_end_pass(&pass);
    return status;
}
