/* The stages of the plan: each is a list of short cases that hunts one kind of fault. */
#ifndef TPI_SOURCE_STAGES_H
#define TPI_SOURCE_STAGES_H

#include "source/vary.h"

/* A stage that only its budget ends. */
#define TPI_ENDLESS UINT32_MAX

typedef struct tpi_stage {
    /* How many cases it has for one combination of choices. */
    uint32_t (*size)(const tpi_shape *shape);
    /* `elements` is the shape's fewest_elements after the stage's first case, and 0 before. */
    void (*make)(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, uint32_t index,
                 size_t elements);
    /* Its share of the work at default effort. */
    unsigned mebibytes;
    /* Its first pass runs, whatever its share; and it runs so many cases for each combination. */
    unsigned essential;
} tpi_stage;

/* Ends at a null `size`. */
extern const tpi_stage tpi_stages[];

#endif
