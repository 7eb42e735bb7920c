/* Chooses the vector path from the CPU alone. */
#include "compare/path.h"

#include "arch/host.h"

const tpi_path *tpi_widest_path;

const tpi_path *tpi_detect_path(void)
{
#define ADDRESS(name, tier) &tpi_path_##name,
    static const tpi_path *const widest_first[] = {TPI_WIDER_VECTORS(ADDRESS)(&tpi_path_baseline)};
    const tpi_path *path = widest_first[0];
    while (path->narrower && !tp_cpu_has(path->tier))
        path = path->narrower;
    return path;
}
