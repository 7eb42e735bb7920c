/* The stages that cross the dimensions of a case. Each is a pair of functions, as in stages.h. */
#ifndef TPI_SOURCE_CROSSED_H
#define TPI_SOURCE_CROSSED_H

#include "source/stages.h"

enum {
    /* A prime that is at least the number of dimensions, and of classes in any of them. Its square
     * is how many cases it takes to have every pair. */
    TPI_CLASS_LEVELS = 19
};

/* Each class of one dimension with each class of every other: of each length, of the values, of
 * the position of a special, of the layout, and of how the inputs resemble each other. */
tpi_stage_size tpi_class_pairs_size;
tpi_stage_maker tpi_class_pairs;

/* Each usual round length on each axis, while the others are empty, short, or round too. */
tpi_stage_size tpi_round_lengths_size;
tpi_stage_maker tpi_round_lengths;

/* Each two lengths in each simple ratio, as a scaler or a resampler has paths for. */
tpi_stage_size tpi_ratios_size;
tpi_stage_maker tpi_ratios;

#endif
