/* Puts hostile values just outside a read-only input. Code may read whole aligned vectors round its
 * input, and must then ignore a terminator or a match that lies outside. */
#ifndef TPI_CASE_SURROUND_H
#define TPI_CASE_SURROUND_H

#include "case/buffer.h"

/* Gives an input that has just been filled the case's surroundings. */
void tpi_surround(tpi_buffer *self, const tpi_item *input);

/* Offers the bits of a TP_VALUE as the surroundings of all inputs, earlier and later. */
void tpi_surround_with_scalar(uint64_t bits);

#endif
