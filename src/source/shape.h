/* What is known of a body, from the runs so far. */
#ifndef TPI_SOURCE_SHAPE_H
#define TPI_SOURCE_SHAPE_H

#include "case/case.h"
#include "case/observation.h"

/* One TP_LENGTH. Where its bounds vary, these are the widest seen. */
typedef struct tpi_axis {
    uint64_t least;
    uint64_t step;
    uint64_t count;
} tpi_axis;

typedef struct tpi_shape {
    unsigned axis_count;
    tpi_axis axes[TPI_CASE_LENGTHS];
    unsigned choices;
    unsigned operands;
    unsigned buffers;
    size_t narrowest;  /* the size of the smallest element of a buffer; 0 without buffers */
    uint8_t aliasable; /* as tpi_case's in_place */
    bool has_planes;
    bool has_floats; /* among the inputs */
    bool has_bytes;  /* an input array of them, which may be text */
    bool has_draws;
    bool has_exhaustive;

    /* Of the latest run. */
    size_t fewest_elements; /* in an input array; 1 without any */
    bool reduces;           /* it read much more than it wrote */
} tpi_shape;

void tpi_learn_shape(tpi_shape *shape, const tpi_observation *seen);

/* The number that gives an axis the least value from `length` on, or else its greatest. */
uint32_t tpi_length_number(const tpi_axis *axis, uint64_t length);

#endif
