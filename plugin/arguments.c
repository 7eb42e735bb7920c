/* Fails a program whose arguments Criterion has refused. Criterion's main answers an unknown option
 * as it does --help: it prints its usage, runs nothing, and exits with 0. */
#include "arguments.h"

#include <criterion/options.h>
#include <dlfcn.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool awaits_run;

void tpi_watch_arguments(char *const arguments[])
{
    /* --help, --list and --version, with their abbreviations. */
    static const char runs_nothing[] = "@(-*([fqSw])[hlv]*|--[hl]*|--vers*)";
    awaits_run = true;
    for (char *const *argument = arguments; argument && *argument; argument++)
        awaits_run &= fnmatch(runs_nothing, *argument, FNM_EXTMATCH) != 0;
}

void tpi_accept_arguments(void)
{
    awaits_run = false;
}

bool tpi_has_run_criterions_main(void)
{
    Dl_info module;
    /* To choose an encoding is the first thing that Criterion does with its arguments. */
    return criterion_options.encoding[0] && dladdr(dlsym(RTLD_DEFAULT, "main"), &module) &&
           strstr(basename(module.dli_fname), "libcriterion.so");
}

/* A main of the program's own may have other reasons to run no test. */
__attribute__((destructor)) static void refuse_silent_exit(void)
{
    if (!awaits_run || !tpi_has_run_criterions_main())
        return;
    fflush(NULL);
    fputs("tierparity: error: nothing ran: Criterion did not accept the arguments, or "
          "CRITERION_OUTPUTS. A report is asked for as PROVIDER:FILE.\n",
          stderr);
    _exit(EXIT_FAILURE);
}
