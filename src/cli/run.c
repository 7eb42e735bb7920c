/* `tierparity run`: one suite, here or under one emulator. */
#include "cli/command.h"
#include "cli/suite.h"
#include "source/settings.h"

#include <ctype.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Sets the variable that a flag is named after. Without a value, the flag turns it on. */
static bool pass_setting(const char *flag, const char *value)
{
    char variable[TPI_NAME_SIZE];
    char error[TPI_TEXT_SIZE];
    snprintf(variable, sizeof variable, "TIERPARITY_%s", flag);
    for (char *letter = variable; *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);
    tpi_settings settings = tpi_default_settings();
    if (!tpi_apply_setting(&settings, variable, value ? value : "1", error))
        return !tpi_complain("--%s: %s", flag, error);
    return setenv(variable, value ? value : "1", 1) == 0 || !tpi_complain("out of memory");
}

int tpi_command_run(int argc, char *argv[])
{
    static const struct option options[] = {
        {"cpu", required_argument, NULL, 'c'},     {"emulator", required_argument, NULL, 'e'},
        {"sysroot", required_argument, NULL, 's'}, {"only", required_argument, NULL, 'v'},
        {"seed", required_argument, NULL, 'v'},    {"effort", required_argument, NULL, 'v'},
        {"tiers", required_argument, NULL, 'v'},   {"require", required_argument, NULL, 'v'},
        {"shard", required_argument, NULL, 'v'},   {"replay", required_argument, NULL, 'v'},
        {"record", required_argument, NULL, 'v'},  {"against", required_argument, NULL, 'v'},
        {"bench", no_argument, NULL, 'v'},         {"strict", no_argument, NULL, 'v'},
        {"help", no_argument, NULL, 'h'},          {0},
    };
    const char *model = NULL;
    const char *emulator = NULL;
    for (int option, index; (option = getopt_long(argc, argv, "+:h", options, &index)) != -1;) {
        if (option == 'c')
            model = optarg;
        else if (option == 'e')
            emulator = optarg;
        else if (option != 's' && option != 'v')
            return tpi_answer_option(option, argv);
        else if (option == 's' ? !tpi_set_sysroot(optarg)
                               : !pass_setting(options[index].name, optarg))
            return TPI_EXIT_ERROR;
    }
    if (model && emulator)
        return tpi_complain("run takes either --cpu MODEL or --emulator 'COMMAND', but not both");
    /* An empty command would run the suite on the host, and look like a pass. */
    if (emulator && !emulator[strspn(emulator, " \t\r\n")])
        return tpi_complain("the command after --emulator is empty");
    if (optind == argc)
        return tpi_complain("run needs a suite to run");

    tpi_suite suite;
    if (!tpi_open_suite(argv[optind], &suite))
        return TPI_EXIT_ERROR;
    if (!model)
        return tpi_exec_suite_under(emulator ? emulator : "", &suite, argv + optind);
    if (!tpi_qemu_is_ready(&suite))
        return TPI_EXIT_ERROR;
    return tpi_exec_suite_on(model, &suite, argv + optind);
}
