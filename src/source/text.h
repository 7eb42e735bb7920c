/* The stages that put a few bytes into plain text; see tpi_stage. */
#ifndef TPI_SOURCE_TEXT_H
#define TPI_SOURCE_TEXT_H

#include "source/vary.h"

/* Each of the 256 values of a byte, once in text that is otherwise one repeated character. */
uint32_t tpi_lone_bytes_size(const tpi_shape *shape);
void tpi_lone_bytes(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, uint32_t index,
                    size_t elements);

/* Sequences of bytes that are just valid, or just invalid, as UTF-8. */
uint32_t tpi_sequences_size(const tpi_shape *shape);
void tpi_sequences(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, uint32_t index,
                   size_t elements);

#endif
