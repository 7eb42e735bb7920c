/* Buffers that span gigabytes of addresses with little memory: a plane whose rows lie far apart, a
 * read-only input that repeats, and an output that is blank but for a few elements. */
#ifndef TPI_CASE_VAST_H
#define TPI_CASE_VAST_H

#include "case/buffer.h"

/* What such a buffer counts for in a case's bytes, for one side. */
size_t tpi_sparse_cost(const tpi_layout *layout);
size_t tpi_repeated_cost(const tpi_layout *layout);

/* Lets the pages round each row of a sparse plane be read, and perhaps written. */
void tpi_open_rows(const tpi_buffer *self, const tpi_item *item, bool writable);

/* Places, fills and maps an input for which tpi_is_repeated holds, with `paint` round it. */
void tpi_make_repeated_input(tpi_buffer *self, const tpi_item *item, unsigned char paint);

/* Places an array for which tpi_is_blank holds, with `paint` round it. */
void tpi_make_blank_output(tpi_buffer *self, const tpi_item *item, const tp_options_ *options,
                           unsigned char paint);

/* After the body: adds the index and the value of each element that is no longer 0 to the run's
 * results, which is how such outputs are compared. With too many, the case is too large. */
void tpi_list_blank_outputs(void);

#endif
