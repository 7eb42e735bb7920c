/* A case as a record holds it. */
#ifndef TPI_SIDE_RECORD_DESCRIPTOR_H
#define TPI_SIDE_RECORD_DESCRIPTOR_H

#include "base/bytes.h"
#include "case/case.h"

void tpi_put_case(tpi_bytes *out, const tpi_case *self);

/* Fields that the format does not have become 0. A case that is out of bounds fails the reader. */
void tpi_take_case(tpi_cursor *in, tpi_case *self);

#endif
