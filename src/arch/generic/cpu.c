/* A CPU of an architecture with no tiers has no feature to report. */
#include "arch/cpu.h"

tpi_cpu tpi_read_cpu(void)
{
    return (tpi_cpu){{0}};
}
