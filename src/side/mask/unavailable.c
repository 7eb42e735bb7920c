/* Stands in for mask.c where there is no CPUID instruction to mask, or no LD_AUDIT to load it. */
#include "side/mask/mask.h"

static const char why_not[] =
    "tp_via_cpuid needs x86-64 and glibc for its CPUID mask; elsewhere, give routes of your own";

const char *tpi_mask_prepare(tp_tier tier, tpi_environment *environment)
{
    (void)tier;
    (void)environment;
    return why_not;
}

const char *tpi_mask_verify(tp_tier tier)
{
    (void)tier;
    return why_not;
}
