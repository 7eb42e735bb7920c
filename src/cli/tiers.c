/* `tierparity tiers`: what this CPU has, and what it lacks for each other tier. */
#include "cli/command.h"
#include "tier/list.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

static void print_tier(const tpi_cpu *cpu, tp_tier tier)
{
    char missing[TPI_MESSAGE_SIZE];
    printf("%-10s ", tp_tier_name(tier));
    if (tpi_tiers_of(cpu) & tpi_tier_bit(tier)) {
        puts("yes");
    } else if (tpi_tiers[tier].architecture != TPI_ARCH_HOST) {
        printf("no   needs %s\n", tpi_architecture_titles[tpi_tiers[tier].architecture]);
    } else {
        tpi_name_missing(cpu, tier, missing);
        printf("no   lacks %s\n", missing);
    }
}

int tpi_command_tiers(int argc, char *argv[])
{
    static const struct option options[] = {{"help", no_argument, NULL, 'h'}, {0}};
    const int option = getopt_long(argc, argv, "+:h", options, NULL);
    if (option != -1)
        return tpi_answer_option(option, argv);
    if (optind < argc)
        return tpi_complain("tiers takes no argument, but got '%s'", argv[optind]);

    const tpi_cpu cpu = tpi_read_cpu();
    for (tp_tier tier = 0; tier < TP_TIER_COUNT; tier++)
        print_tier(&cpu, tier);
    return EXIT_SUCCESS;
}
