/* Compares under `norm` and `abs_each`: the limits that are not the same for all arrays or
 * elements. */
#ifndef TPI_COMPARE_VARYING_H
#define TPI_COMPARE_VARYING_H

#include "compare/path.h"

/* Fills a result that is all zeros. Fails with TP_ERROR_ARGUMENT for a bound that is negative or
 * NaN. */
tp_status tpi_compare_varying(tp_type element, const tp_tolerance *tolerance,
                              const tpi_planes *planes, tp_comparison *result);

/* The same tolerance without its `norm`, for values whose largest expected magnitude is known. */
tp_tolerance tpi_resolve_norm(const tp_tolerance *tolerance, double largest);

#endif
