/* A body's shape: a summary of what it has declared in the runs so far. The plan fits its cases to
 * this, since a body's declarations can only be learnt by running it. */
#ifndef TPI_SOURCE_SHAPE_H
#define TPI_SOURCE_SHAPE_H

#include "case/case.h"
#include "case/observation.h"

/* An axis is one TP_LENGTH. It allows `count` values: least, least + step, and so on. Where its
 * bounds vary from run to run, these are the ones that allowed the most. */
typedef struct tpi_axis {
    uint64_t least;
    uint64_t step;
    uint64_t count;
    bool has_max; /* it was declared, and has been the same in every run */
} tpi_axis;

static inline uint64_t tpi_greatest_length(const tpi_axis *axis)
{
    return axis->least + (axis->count - 1) * axis->step;
}

typedef struct tpi_shape {
    unsigned axis_count;
    tpi_axis axes[TPI_CASE_LENGTHS];
    /* The most of each that one run has declared. Operands are inputs, both scalars and arrays. */
    unsigned choices;
    unsigned operands;
    unsigned buffers;
    unsigned input_arrays;
    size_t narrowest;  /* the size of the smallest element of a buffer; 0 without buffers */
    size_t max_stride; /* the greatest that a plane has declared, or 0 */
    uint8_t aliasable; /* a bit for each buffer that an output may alias or overlap */
    uint8_t overlappable;
    bool multiplies;  /* a buffer's size is the product of two lengths, or more */
    bool has_outputs; /* arrays or planes */
    bool has_strings;
    bool has_planes;
    bool has_floats; /* among the inputs */
    bool has_bytes;  /* an input is an array of bytes, which may be text */
    bool has_draws;
    bool has_exhaustive;

    /* Of the latest run. */
    size_t fewest_elements; /* of any input array that is not empty; 1 if there is none */
    bool reduces;           /* it read over 16 times as many elements as it wrote */
} tpi_shape;

/* How many buffers have a place of their own in a case. Later ones reuse those places. */
static inline unsigned tpi_placed_buffers(const tpi_shape *shape)
{
    return shape->buffers < TPI_CASE_LAYOUTS ? shape->buffers : TPI_CASE_LAYOUTS;
}

/* Adds one run to a shape, which starts as zeros. */
void tpi_learn_shape(tpi_shape *shape, const tpi_observation *seen);

/* A case holds a length as a number of steps from the least that the axis allows. This is the
 * number of the first allowed length that is at least `length`, or TPI_GREATEST_LENGTH if there is
 * none. With .min = 8 and .multiple_of = 4, a length of 14 gives 2, which stands for 16. */
uint64_t tpi_length_number(const tpi_axis *axis, uint64_t length);

#endif
