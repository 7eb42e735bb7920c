/* Numbers the inputs of a sweep, and gives the case that holds each.
 *
 * Each combination of choices has a grid. A line of a grid has one combination of the .exhaustive
 * scalars, and every combination of the .exhaustive arrays' elements; a case holds a segment of one
 * line. All else in a grid's cases is the same. */
#ifndef TPI_SOURCE_SWEEP_MAP_H
#define TPI_SOURCE_SWEEP_MAP_H

#include "source/fit.h"
#include "source/plan.h"

/* What a run declared of .exhaustive inputs. */
typedef struct tpi_swept {
    uint64_t digest; /* of their bounds; 0 if there are none */
    uint64_t lines;
    uint64_t columns;
    size_t span; /* the elements of the shortest array, or 1 */
    bool has_arrays;
} tpi_swept;

typedef struct tpi_grid {
    tpi_swept swept;
    tpi_case model;
    /* With these lengths, the case is as short as the body allows. */
    uint64_t short_lengths[TPI_CASE_LENGTHS];
    size_t short_span;
    uint64_t first_case;
    uint64_t first_position;
} tpi_grid;

typedef struct tpi_sweep_map {
    tpi_grid *grids;
    size_t grid_count;
    uint64_t cases;
    uint64_t positions;
} tpi_sweep_map;

/* A run of inputs of one line, which one case holds. */
typedef struct tpi_segment {
    const tpi_grid *grid;
    uint64_t line;
    uint64_t column;
    size_t count; /* the case's later elements belong to other segments */
    bool is_short;
} tpi_segment;

tpi_swept tpi_swept_by(const tpi_observation *seen);

/* Surveys the plan's combinations. False if memory runs out. The caller frees `grids`. */
bool tpi_map_sweep(tpi_sweep_map *map, tpi_prober *prober, const tpi_plan *plan);

tpi_segment tpi_segment_of_case(const tpi_sweep_map *map, uint64_t number);

/* The segment that starts with this input. */
tpi_segment tpi_segment_at(const tpi_sweep_map *map, uint64_t position, bool is_short);

static inline uint64_t tpi_position_of(const tpi_segment *segment)
{
    const tpi_grid *const grid = segment->grid;
    return grid->first_position + segment->line * grid->swept.columns + segment->column;
}

void tpi_make_sweep_case(const tpi_segment *segment, tpi_case *self);

#endif
