/* Copies the arrays of .abs_each out of the body's memory, into the observation. */
#ifndef TPI_CASE_BOUNDS_H
#define TPI_CASE_BOUNDS_H

#include "case/observation.h"

typedef struct tpi_bound_source {
    const double *bounds;
    const char *scope; /* while the block that declares the output lasts; then null */
    size_t item;       /* its number */
    size_t offset;     /* of the copy, among the observation's bounds */
} tpi_bound_source;

/* Takes over the `abs_each` of an item's tolerance, which is null until the body has ended. Without
 * a `scope`, it reads the bounds at once. */
void tpi_take_bounds(tpi_item *item, const char *scope);

/* When the body has returned: checks the bounds, and gives the items their copies. */
void tpi_finish_bounds(void);

#endif
