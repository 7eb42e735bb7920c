/* `tierparity each`: runs any program as on each older x86 CPU, and compares the runs. */
#include "base/arithmetic.h"
#include "cli/command.h"
#include "cli/each/difference.h"
#include "os/process.h"
#include "tier/list.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum {
    COLUMN_WIDTH = 11
};

typedef struct comparison {
    tpi_each_command command;
    tpi_tier_set tiers; /* with a bit for TPI_NATIVE */
    tpi_tier_set lacking;
    /* From the lowest tier up. The last is the reference. */
    tpi_each_run runs[TPI_NATIVE + 1];
    size_t run_count;
    /* For each run, the last that agrees with it. That one stands for their group. */
    size_t group[TPI_NATIVE + 1];
} comparison;

/* Tiers */

static tpi_tier_set maskable_tiers(void)
{
    return tpi_architecture_tiers(TPI_ARCH_X86_64) & ~tpi_tier_bit(TP_TIER_SCALAR);
}

static bool add_tier(comparison *self, const char *name)
{
    char text[TPI_MESSAGE_SIZE];
    tpi_tier_set named = tpi_tier_bit(TPI_NATIVE);
    if (strcasecmp(name, "native") != 0 &&
        (!tpi_parse_tiers(name, &named, text) || !named || (named & ~maskable_tiers()))) {
        tpi_name_tiers(maskable_tiers(), text);
        tpi_complain("--tiers takes %s and native, but not '%s'", text, name);
        return false;
    }
    TPI_EACH_TIER(tier, named & maskable_tiers() & ~tpi_detected_tiers()) {
        const tpi_cpu cpu = tpi_read_cpu();
        tpi_name_missing(&cpu, tier, text);
        tpi_complain("the mask only hides features, and for %s this CPU lacks %s", name, text);
        return false;
    }
    self->tiers |= named;
    return true;
}

static bool add_tiers(comparison *self, char *list)
{
    bool is_empty = true;
    for (const char *name; (name = strsep(&list, ", \t\r\n"));) {
        if (*name && !add_tier(self, name))
            return false;
        is_empty = is_empty && !*name;
    }
    if (is_empty)
        tpi_complain("--tiers names no tier");
    return !is_empty;
}

/* Running */

static bool run_command(comparison *self, tpi_each_run *run)
{
    const bool shows_progress = !self->command.is_alone && isatty(STDERR_FILENO);
    if (shows_progress)
        fprintf(stderr, "Running on %-*s\r", COLUMN_WIDTH, tpi_name_of_run(run));
    const bool has_run = tpi_run_command(&self->command, run);
    if (shows_progress)
        fputs("\033[K", stderr);
    /* A run that has failed is reported as that. */
    for (size_t i = 1; has_run && tpi_run_succeeded(run) && i < run->output_count; i++)
        if (!run->outputs[i].is_written) {
            tpi_complain("the run on %s did not write %s", tpi_name_of_run(run),
                         self->command.files[i - 1].path);
            return false;
        }
    return has_run;
}

/* A group keeps the outputs of only its last run, since they may be large. */
static void join_group(comparison *self, size_t last)
{
    size_t group = 0;
    while (group < last &&
           (self->group[group] != group || !tpi_runs_agree(&self->runs[group], &self->runs[last])))
        group++;
    self->group[last] = last;
    if (group == last)
        return;
    tpi_free_run(&self->runs[group]);
    for (size_t i = 0; i < last; i++)
        self->group[i] = self->group[i] == group ? last : self->group[i];
}

static bool run_each_tier(comparison *self)
{
    for (tp_tier tier = 0; tier <= TPI_NATIVE; tier++) {
        if (!(self->tiers & tpi_tier_bit(tier)))
            continue;
        const size_t last = self->run_count++;
        self->runs[last].tier = tier;
        if (!run_command(self, &self->runs[last]))
            return false;
        join_group(self, last);
    }
    return true;
}

/* Reporting */

static void print_statuses(const comparison *self)
{
    for (size_t i = 0; i < self->run_count; i++)
        printf("%-*s", i + 1 < self->run_count ? COLUMN_WIDTH : 0, tpi_name_of_run(&self->runs[i]));
    putchar('\n');
    for (size_t i = 0; i < self->run_count; i++) {
        const siginfo_t *const ending = &self->runs[i].ending;
        char cell[TPI_NAME_SIZE];
        tpi_describe_ending(ending, cell);
        if (ending->si_code == CLD_EXITED)
            snprintf(cell, sizeof cell, ending->si_status ? "exit %d" : "ok", ending->si_status);
        printf("%-*s", i + 1 < self->run_count ? COLUMN_WIDTH : 0,
               ending->si_code == CLD_EXITED ? cell : strrchr(cell, ' ') + 1);
    }
    putchar('\n');
    char names[TPI_MESSAGE_SIZE];
    tpi_name_tiers(self->lacking, names);
    if (self->lacking)
        printf("Not on this CPU: %s\n", names);
}

static void print_group(const comparison *self, size_t group)
{
    for (size_t i = 0; i <= group; i++)
        if (self->group[i] == group)
            printf("%s%s", tpi_name_of_run(&self->runs[i]), i < group ? ", " : "");
}

static void print_agreement(const comparison *self)
{
    const tpi_each_run *const run = &self->runs[self->run_count - 1];
    printf("\nAll %zu runs agree in status", self->run_count);
    for (size_t i = 0; i < run->output_count; i++) {
        const size_t size = run->outputs[i].bytes.size;
        const char *const name = i ? self->command.files[i - 1].path : "standard output";
        if (run->outputs[i].is_written)
            printf(", %s (%zu byte%s)", name, size, size == 1 ? "" : "s");
        else
            printf(", not writing %s", name);
    }
    puts(".");
    if (run->output_count == 1 && !run->outputs->bytes.size && tpi_run_succeeded(run))
        puts("The command printed nothing. If its results are in a file, give --compare FILE.");
}

static void print_differences(const comparison *self, size_t group_count)
{
    const tpi_each_run *const reference = &self->runs[self->run_count - 1];
    printf("\nThe runs differ. They fall into %zu groups that agree:\n", group_count);
    for (size_t i = 0; i < self->run_count; i++)
        if (self->group[i] == i) {
            fputs("  ", stdout);
            print_group(self, i);
            putchar('\n');
        }
    for (size_t i = 0; i + 1 < self->run_count; i++)
        if (self->group[i] == i) {
            putchar('\n');
            tpi_show_differences(
                &self->command, (const tpi_each_run *[]){&self->runs[i], reference},
                (const char *[]){tpi_name_of_run(&self->runs[i]), tpi_name_of_run(reference)});
        }
}

/* Returns whether there was one. */
static bool print_failures(const comparison *self)
{
    bool has_failure = false;
    for (size_t i = 0; i < self->run_count; i++) {
        const tpi_each_run *const run = &self->runs[i];
        if (self->group[i] != i || tpi_run_succeeded(run))
            continue;
        char ending[TPI_NAME_SIZE];
        tpi_describe_ending(&run->ending, ending);
        fputs("\nOn ", stdout);
        print_group(self, i);
        printf(", the command %s.\n", ending);
        tpi_show_last_lines(run);
        has_failure = true;
    }
    return has_failure;
}

/* Sets `differs` if the run does not repeat itself. */
static bool repeat(comparison *self, const tpi_each_run *first, bool *differs)
{
    tpi_each_run again = {.tier = first->tier};
    const bool has_run = run_command(self, &again);
    *differs = has_run && !tpi_runs_agree(first, &again);
    if (*differs) {
        printf(
            "\nThe program differs from itself: two runs on %s do not agree. So the tiers cannot "
            "be\ncompared until its times, addresses, random seeds or thread order are fixed.\n",
            tpi_name_of_run(first));
        tpi_show_differences(&self->command, (const tpi_each_run *[]){&again, first},
                             (const char *[]){"the second run", "the first"});
    }
    tpi_free_run(&again);
    return has_run;
}

static int compare_runs(comparison *self)
{
    size_t group_count = 0;
    size_t other = 0; /* the highest run that differs from the reference */
    for (size_t i = 0; i < self->run_count; i++) {
        group_count += self->group[i] == i;
        other = self->group[i] == i && i + 1 < self->run_count ? i : other;
    }
    print_statuses(self);
    if (group_count == 1) {
        print_agreement(self);
        return print_failures(self) ? TPI_EXIT_FAILED : EXIT_SUCCESS;
    }
    /* The reference comes last, so that the files which stay are its own. */
    const tpi_each_run *const repeated[] = {&self->runs[other], &self->runs[self->run_count - 1]};
    bool is_unsteady = false;
    for (size_t i = 0; i < 2 && !is_unsteady; i++)
        if (!repeat(self, repeated[i], &is_unsteady))
            return TPI_EXIT_ERROR;
    if (!is_unsteady) {
        print_differences(self, group_count);
        printf("\nSecond runs on %s and %s gave what their first runs did.\n",
               tpi_name_of_run(repeated[0]), tpi_name_of_run(repeated[1]));
    }
    print_failures(self);
    return TPI_EXIT_FAILED;
}

static int run_and_compare(comparison *self)
{
    if (!tp_cpu_has(TP_TIER_SSE2))
        return tpi_complain(
            "each needs x86-64, whose CPUID it masks; here, qemu-user with -cpu can "
            "run a program as on an older CPU");
    if (!self->tiers) {
        self->tiers = (maskable_tiers() & tpi_detected_tiers()) | tpi_tier_bit(TPI_NATIVE);
        self->lacking = maskable_tiers() & ~self->tiers;
    }
    self->command.is_alone = __builtin_popcount(self->tiers) == 1;
    if (!tpi_open_command(&self->command) || !run_each_tier(self))
        return TPI_EXIT_ERROR;
    if (!self->command.is_alone)
        return compare_runs(self);
    const siginfo_t *const ending = &self->runs->ending;
    char text[TPI_NAME_SIZE];
    tpi_describe_ending(ending, text);
    if (ending->si_code != CLD_EXITED && ending->si_status != SIGPIPE)
        tpi_complain("%s %s", self->command.arguments[0], text);
    return (ending->si_code == CLD_EXITED ? 0 : 128) + ending->si_status;
}

int tpi_command_each(int argc, char *argv[])
{
    static const struct option options[] = {
        {"tiers", required_argument, NULL, 't'},
        {"compare", required_argument, NULL, 'c'},
        {"unmasked", required_argument, NULL, 'u'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    tpi_compared_file files[argc];
    const char *unmasked[argc];
    size_t unmasked_count = 0;
    comparison self = {.command = {.files = files, .unmasked = unmasked}};
    for (int option; (option = getopt_long(argc, argv, "+:h", options, NULL)) != -1;) {
        if (option == 'c')
            files[self.command.file_count++] = (tpi_compared_file){.path = optarg};
        else if (option == 'u')
            unmasked[unmasked_count++] = optarg;
        else if (option != 't')
            return tpi_answer_option(option, argv);
        else if (!add_tiers(&self, optarg))
            return TPI_EXIT_ERROR;
    }
    if (optind == argc)
        return tpi_complain("each needs a command to run");
    unmasked[unmasked_count] = NULL;
    self.command.arguments = argv + optind;
    const int status = run_and_compare(&self);
    for (size_t i = 0; i < self.run_count; i++)
        tpi_free_run(&self.runs[i]);
    return status;
}
