/* Buffers that span gigabytes of addresses with little memory: a plane whose rows lie far apart,
 * and a read-only input that repeats. */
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

#endif
