/* The values of a case's inputs and draws, as pure functions of the case. */
#ifndef TPI_CASE_INPUT_H
#define TPI_CASE_INPUT_H

#include "case/case.h"
#include "case/observation.h"

/* Writes elements `first` to `first + length` of an input, counted row by row. */
void tpi_fill_input(const tpi_case *self, const tpi_item *input, size_t first, size_t length,
                    void *out);

/* The bits of one element of an input. */
uint64_t tpi_input_element(const tpi_case *self, const tpi_item *input, size_t index);

/* The result of a run's call number `index` of tp_draw(low, high). */
int64_t tpi_drawn_value(const tpi_case *self, size_t index, int64_t low, int64_t high);

#endif
