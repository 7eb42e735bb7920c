/* The stages that put buffers where few programs would. Each is a pair of functions, as in
 * stages.h. */
#ifndef TPI_SOURCE_PLACED_H
#define TPI_SOURCE_PLACED_H

#include "source/stages.h"

/* Each offset from a cache line: for each buffer while the others are aligned, and then for all of
 * them together. */
tpi_stage_size tpi_alignments_size;
tpi_stage_maker tpi_alignments;

/* Short buffers that each start a little before a readable page. Code that reads whole vectors
 * round its input has paths of its own there, which must ignore what lies outside. */
tpi_stage_size tpi_page_crossings_size;
tpi_stage_maker tpi_page_crossings;

/* Strides that are multiples of a page, and of 64 and 128 KiB, which do not fit in 16 bits. Every
 * other case runs some planes backwards. */
tpi_stage_size tpi_wide_strides_size;
tpi_stage_maker tpi_wide_strides;

/* Strides up to a .max_stride, where they or the offsets of rows do not fit in 32 bits. */
tpi_stage_size tpi_far_strides_size;
tpi_stage_maker tpi_far_strides;

#endif
