/* The values of a case's inputs, as pure functions of the case. */
#ifndef TPI_CASE_INPUT_H
#define TPI_CASE_INPUT_H

#include "case/case.h"
#include "case/observation.h"

enum {
    /* In a case that `repeats`, a read-only input of TPI_LEAST_REPEATED bytes or more has this
     * period. It is whole huge pages, and divides no power of two, so that an offset which wraps
     * round reads other values. */
    TPI_REPEATED_PERIOD = 6 << 20,
    TPI_LEAST_REPEATED = 8 * TPI_REPEATED_PERIOD,
    /* Of such an input, only these many bytes at each end can be edited apart from the rest. */
    TPI_EDITABLE_END = 1 << 20,
    /* In a case that also `blanks`, an output of this many bytes or more is blank. */
    TPI_LEAST_BLANK = 8 << 20,
};

/* Whether an array is an output, or an in/out buffer, that starts as zeros. */
static inline bool tpi_is_blank(const tpi_case *self, const tpi_item *item)
{
    return self->repeats && self->blanks &&
           (item->site->kind == TPI_SITE_OUT || item->site->kind == TPI_SITE_INOUT) &&
           !item->is_plane && item->width >= TPI_LEAST_BLANK / item->site->size;
}

/* Whether an array's values repeat, as those of a blank one do too. */
static inline bool tpi_is_repeated(const tpi_case *self, const tpi_item *item)
{
    return tpi_is_blank(self, item) ||
           (self->repeats && item->site->kind == TPI_SITE_IN && !item->is_plane &&
            item->width >= TPI_LEAST_REPEATED / item->site->size);
}

/* Writes elements `first` to `first + length` of an input, counted row by row. */
void tpi_fill_input(const tpi_case *self, const tpi_item *input, size_t first, size_t length,
                    void *out);

/* The bits of one element of an input. */
uint64_t tpi_input_element(const tpi_case *self, const tpi_item *input, size_t index);

#endif
