/* The `tierparity` command: picks the subcommand. */
#include "cli/command.h"

#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "Usage: tierparity tiers\n"
    "         Lists the tiers that this CPU has, and what it lacks for the others.\n"
    "       tierparity each [--tiers LIST] [--compare FILE]... [--unmasked NAME]... -- COMMAND...\n"
    "         Runs any program as on each older x86 CPU; compares status, output and files.\n"
    "       tierparity run [--cpu MODEL [--sysroot FOLDER] | --emulator 'COMMAND'] [SETTING...]\n"
    "                      SUITE [ARGUMENT...]\n"
    "         Runs a suite, here or under an emulator. Each TIERPARITY_ variable is also a flag:\n"
    "         --only GLOBS, --seed N, --effort E, --tiers LIST, --bench, --strict and so on.\n"
    "       tierparity list SUITE [ARGUMENT...]\n"
    "         Prints every name of every test, and the tiers that have code for it.\n"
    "       tierparity matrix [--sysroot FOLDER] [--json FILE] [--html FILE] SUITE... [-- ARG...]\n"
    "         Runs each tier here and on the oldest emulated CPU that has it; prints one matrix.\n"
    "       tierparity merge [--json FILE] [--html FILE] REPORT...\n"
    "         Prints one matrix from the JSON reports of several shards or machines.\n"
    "       tierparity --help | --version\n";

static const struct {
    const char *name;
    int (*run)(int argc, char *argv[]);
} commands[] = {
    {"tiers", tpi_command_tiers}, {"each", tpi_command_each},     {"run", tpi_command_run},
    {"list", tpi_command_list},   {"matrix", tpi_command_matrix}, {"merge", tpi_command_merge},
};

int tpi_complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("tierparity: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return TPI_EXIT_ERROR;
}

int tpi_answer_option(int option, char *const argv[])
{
    if (option == 'h') {
        fputs(usage, stdout);
        return EXIT_SUCCESS;
    }
    if (option == ':')
        return tpi_complain("%s needs a value", argv[optind - 1]);
    if (optopt)
        return tpi_complain("unknown option '-%c'; see tierparity --help", optopt);
    return tpi_complain("unknown option '%s'; see tierparity --help", argv[optind - 1]);
}

static int run_command(int argc, char *argv[])
{
    static const struct option options[] = {
        {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'V'},
        {0},
    };
    const int option = getopt_long(argc, argv, "+:h", options, NULL);
    if (option == 'V') {
        puts(PACKAGE_STRING);
        return EXIT_SUCCESS;
    }
    if (option != -1)
        return tpi_answer_option(option, argv);
    if (optind == argc) {
        fputs(usage, stderr);
        return TPI_EXIT_ERROR;
    }

    const int first = optind;
    optind = 0; /* makes getopt_long start afresh */
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++)
        if (strcmp(argv[first], commands[i].name) == 0)
            return commands[i].run(argc - first, argv + first);
    return tpi_complain("unknown command '%s'; see tierparity --help", argv[first]);
}

int main(int argc, char *argv[])
{
    const int status = run_command(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout))
        return tpi_complain("cannot write to the standard output");
    return status;
}
