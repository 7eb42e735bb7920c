/* The stages of the plan: each is a list of short cases that aims at one kind of fault. */
#ifndef TPI_SOURCE_STAGES_H
#define TPI_SOURCE_STAGES_H

#include "source/vary.h"

/* The size of a stage that goes on until it has used its share of the work. */
#define TPI_ENDLESS UINT32_MAX

/* How many cases a stage has for one combination of choices; 0 if it does not apply to the body. */
typedef uint32_t tpi_stage_size(const tpi_shape *shape);

/* Makes case number `index`. `self` starts as zeros but for its seed, choices, floating-point mode
 * and vector length. `elements` is the size of the smallest input array in the stage's first case
 * (the shape's fewest_elements), and 0 while that case is being made. */
typedef void tpi_stage_maker(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, uint32_t index,
                             size_t elements);

typedef struct tpi_stage {
    tpi_stage_size *size;
    tpi_stage_maker *make;
    /* Its share of the work at default effort, counted in the bytes of its cases' buffers. */
    unsigned mebibytes;
    /* If not 0, the stage may exceed its share, up to a far higher limit, until it has made each of
     * its cases once and this many cases for each combination of choices. */
    unsigned essential;
    /* If not 0, the most cases that it runs at default effort, for those that cost more than their
     * bytes. */
    unsigned most_cases;
    /* If not 0, how many it runs where its cases are large, in place of the usual number. */
    unsigned wanted_cases;
} tpi_stage;

/* In the order in which they run. The list ends at a null `size`. */
extern const tpi_stage tpi_stages[];

#endif
