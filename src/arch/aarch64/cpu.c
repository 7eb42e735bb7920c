/* Reads the features of an AArch64 CPU, as Linux reports them. */
#include "arch/cpu.h"

#include <sys/auxv.h>

tpi_cpu tpi_read_cpu(void)
{
    return (tpi_cpu){{
        [TPI_HWCAP] = (uint32_t)getauxval(AT_HWCAP),
        [TPI_HWCAP2] = (uint32_t)getauxval(AT_HWCAP2),
    }};
}
