/* Stands in for mask.c on architectures that have no CPUID instruction to mask. */
#include "side/mask/mask.h"

static const char not_x86[] = "tp_via_cpuid needs x86-64; on AArch64, give routes of your own";

const char *tpi_mask_prepare(tp_tier tier, tpi_environment *environment)
{
    (void)tier;
    (void)environment;
    return not_x86;
}

const char *tpi_mask_verify(tp_tier tier)
{
    (void)tier;
    return not_x86;
}
