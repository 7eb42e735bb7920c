/* The tolerance of a part of an output. A .norm depends on the whole output, and an .abs_each on
 * the place, so neither can be handed to a comparator with only a stretch of the values. */
#ifndef TPI_CASE_LIMITS_H
#define TPI_CASE_LIMITS_H

#include "case/observation.h"

/* The largest magnitude of the first of two runs of an output, but for what both left untouched. */
double tpi_largest_expected(const tpi_item *const runs[TPI_ROLE_COUNT]);

/* That run's tolerance, with its .norm made an .abs. */
tp_tolerance tpi_limits_of(const tpi_item *const runs[TPI_ROLE_COUNT]);

/* Those limits, for a comparison that starts at the component with this index. */
static inline tp_tolerance tpi_limits_from(const tpi_item *item, const tp_tolerance *limits,
                                           size_t index)
{
    tp_tolerance moved = *limits;
    if (moved.abs_each)
        moved.abs_each += index / tpi_parts_of(item->site);
    return moved;
}

/* Compares the whole of two runs that have one shape. The indices are those of whole elements. */
static inline tp_status tpi_compare_items(const tpi_item *const runs[TPI_ROLE_COUNT],
                                          const tp_tolerance *limits, tp_comparison *result)
{
    const tpi_item *const expected = runs[TPI_REFERENCE];
    const tpi_item *const actual = runs[TPI_TESTED];
    const tp_type type = tpi_element_type(expected);
    const bool halves = tpi_is_complex(type);
    if (expected->height == 1)
        return tp_compare(type, expected->data, actual->data, expected->width >> halves, limits,
                          result);
    return tp_compare_2d(type, expected->data, expected->data_stride >> halves, actual->data,
                         actual->data_stride >> halves, expected->width >> halves, expected->height,
                         limits, result);
}

/* Whether it lets finite values differ. */
static inline bool tpi_is_tolerant(const tp_tolerance *tolerance)
{
    return tolerance->ulp > 0 || tolerance->abs > 0 || tolerance->rel > 0 || tolerance->norm > 0 ||
           tolerance->abs_each;
}

/* Whether a component holds each run's own poison. */
static inline bool tpi_is_untouched(const tpi_item *const runs[TPI_ROLE_COUNT], size_t row,
                                    size_t column)
{
    for (tpi_role role = 0; role < TPI_ROLE_COUNT; role++)
        if (!runs[role]->poisoned || tpi_load(runs[role]->type, tpi_row_of(runs[role], row),
                                              column) != tpi_poison_bits(runs[role]))
            return false;
    return true;
}

#endif
