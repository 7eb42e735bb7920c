/* Fails a program whose arguments Criterion has refused. Criterion's main answers an unknown option
 * as it does --help: it prints its usage, runs nothing, and exits with 0. */
#include "arguments.h"

#include <criterion/options.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool awaits_run;

void tpi_watch_arguments(void)
{
    awaits_run = true;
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

/* --help, --list or --version, or an abbreviation of one. */
static bool asks_for_no_run(const char *argument)
{
    if (argument[0] != '-')
        return false;
    if (argument[1] == '-')
        return strspn(argument + 2, "hl") || strncmp(argument, "--vers", strlen("--vers")) == 0;
    const char *const after_flags = argument + 1 + strspn(argument + 1, "fqSw");
    return strspn(after_flags, "hlv");
}

static bool was_run_wanted(void)
{
    FILE *const arguments = fopen("/proc/self/cmdline", "re");
    if (!arguments)
        return false;
    bool is_wanted = true;
    char *argument = NULL;
    for (size_t size = 0; is_wanted && getdelim(&argument, &size, '\0', arguments) > 0;)
        is_wanted = !asks_for_no_run(argument);
    free(argument);
    fclose(arguments);
    return is_wanted;
}

/* A main of the program's own may have other reasons to run no test. */
__attribute__((destructor)) static void refuse_silent_exit(void)
{
    if (!awaits_run || !tpi_has_run_criterions_main() || !was_run_wanted())
        return;
    fflush(NULL);
    fputs("tierparity: error: nothing ran: Criterion did not accept the arguments, or "
          "CRITERION_OUTPUTS. A report is asked for as PROVIDER:FILE.\n",
          stderr);
    _exit(EXIT_FAILURE);
}
