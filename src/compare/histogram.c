/* Counts pairs of elements by their distance in ULPs. */
#include "compare/histogram.h"

#include "compare/path.h"

void tpi_count_distances(tp_type type, const void *expected, const void *actual, size_t count,
                         tpi_histogram *histogram)
{
    const tpi_planes row = {expected, actual, 0, 0, count * tpi_size_of(type), 1, false};
    if (count)
        tpi_path_for(row.row_bytes)->count_distances(type, &row, histogram);
}
