/* Works out what a .norm allows in one case. */
#include "case/limits.h"

#include "compare/magnitude.h"
#include "compare/varying.h"

double tpi_largest_expected(const tpi_item *const runs[TPI_ROLE_COUNT])
{
    const tpi_item *const item = runs[TPI_REFERENCE];
    double largest = 0;
    for (size_t row = 0; row < item->height; row++) {
        const tpi_left_out untouched = {tpi_row_of(runs[TPI_TESTED], row), tpi_poison_bits(item),
                                        tpi_poison_bits(runs[TPI_TESTED])};
        largest = tpi_largest_magnitude(tpi_element_type(item), tpi_row_of(item, row),
                                        item->width / tpi_parts_of(item->site),
                                        item->poisoned ? &untouched : NULL, largest);
    }
    return largest;
}

tp_tolerance tpi_limits_of(const tpi_item *const runs[TPI_ROLE_COUNT])
{
    const tp_tolerance *const tolerance = &runs[TPI_REFERENCE]->tolerance;
    return tolerance->norm > 0 ? tpi_resolve_norm(tolerance, tpi_largest_expected(runs))
                               : *tolerance;
}
