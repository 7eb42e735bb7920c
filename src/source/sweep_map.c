/* Numbers the inputs of a sweep, and gives the case that holds each. */
#include "source/sweep_map.h"

#include "base/arithmetic.h"
#include "base/random.h"

#include <stdlib.h>

enum {
    /* Long enough to bury the fixed cost of a case, and well within the second-level cache. */
    LONGEST_SPAN = 8192,
    /* Even a line of a few inputs goes through a kernel's main loop. */
    LEAST_SPAN = 256,
};

tpi_swept tpi_swept_by(const tpi_observation *seen)
{
    tpi_swept swept = {.lines = 1, .columns = 1, .span = 1};
    for (const tpi_item *item = seen->items; item < seen->items + seen->item_count; item++) {
        if (!tpi_is_input(item) || !item->divisor)
            continue;
        const uint64_t size = tpi_domain_size(&item->domain);
        swept.digest = tpi_random(tpi_random(swept.digest, item->domain.low), size) | 1;
        if (!tpi_is_buffer(item)) {
            swept.lines *= size;
            continue;
        }
        swept.columns *= size;
        swept.span =
            swept.has_arrays ? tpi_min(swept.span, tpi_elements(item)) : tpi_elements(item);
        swept.has_arrays = true;
    }
    return swept;
}

static size_t span_of_any(const tpi_observation *seen)
{
    const tpi_swept swept = tpi_swept_by(seen);
    return swept.digest ? swept.span : 0;
}

static size_t span_of_finished(const tpi_observation *seen)
{
    return seen->ending == TPI_FINISHED ? span_of_any(seen) : 0;
}

static tpi_swept probe_swept(tpi_prober *prober, const tpi_case *self)
{
    const tpi_finding *const finding = tpi_probe_case(prober, self);
    return finding ? tpi_swept_by(finding->seen[TPI_REFERENCE]) : (tpi_swept){0};
}

static void find_short_case(tpi_grid *grid, tpi_prober *prober)
{
    tpi_case shortest = grid->model;
    if (!tpi_find_case(prober, &shortest, span_of_finished, 1))
        return;
    /* Only the lengths are kept, so they must do with the model's seed. */
    shortest.seed = grid->model.seed;
    const tpi_swept swept = probe_swept(prober, &shortest);
    if (swept.digest == grid->swept.digest && swept.span && swept.span < grid->short_span) {
        grid->short_span = swept.span;
        memcpy(grid->short_lengths, shortest.lengths, sizeof shortest.lengths);
    }
}

/* False if this combination of choices declares nothing to sweep. */
static bool survey(tpi_grid *grid, tpi_prober *prober)
{
    tpi_case *const model = &grid->model;
    /* Where tp_assume drops nearly everything, the sweep is what finds the rest. */
    const bool finishes = tpi_find_case(prober, model, span_of_finished, 1);
    tpi_measure *const measure = finishes ? span_of_finished : span_of_any;
    if (!finishes && !tpi_find_case(prober, model, measure, 1))
        return false;
    const tpi_case found = *model;
    const tpi_swept first = probe_swept(prober, model);
    if (first.has_arrays &&
        !tpi_fit_case(prober, model, measure, tpi_clamp(first.columns, LEAST_SPAN, LONGEST_SPAN)))
        *model = found;
    grid->swept = probe_swept(prober, model);
    grid->short_span = grid->swept.span;
    if (finishes && grid->swept.span > 1)
        find_short_case(grid, prober);
    return grid->swept.digest && grid->swept.span;
}

static uint64_t cases_in_line(const tpi_grid *grid)
{
    return (grid->swept.columns + grid->swept.span - 1) / grid->swept.span;
}

bool tpi_map_sweep(tpi_sweep_map *map, tpi_prober *prober, const tpi_plan *plan)
{
    *map = (tpi_sweep_map){.grids = calloc(plan->combination_count, sizeof *map->grids)};
    for (size_t i = 0; map->grids && i < plan->combination_count && !prober->stopped; i++) {
        tpi_grid *const grid = &map->grids[map->grid_count];
        *grid = (tpi_grid){
            .model = {.seed = (uint32_t)tpi_random(plan->seed, i), .pattern = TPI_EXHAUSTIVE},
            .first_case = map->cases,
            .first_position = map->positions,
        };
        memcpy(grid->model.choices, plan->combinations[i], sizeof grid->model.choices);
        if (!survey(grid, prober))
            continue;
        map->grid_count++;
        map->cases += grid->swept.lines * cases_in_line(grid);
        map->positions += grid->swept.lines * grid->swept.columns;
    }
    return map->grids;
}

static const tpi_grid *find_grid(const tpi_sweep_map *map, uint64_t number, bool is_position)
{
    size_t low = 0;
    for (size_t high = map->grid_count; high - low > 1;) {
        const size_t middle = low + (high - low) / 2;
        const tpi_grid *const grid = &map->grids[middle];
        *((is_position ? grid->first_position : grid->first_case) <= number ? &low : &high) =
            middle;
    }
    return &map->grids[low];
}

static tpi_segment segment_from(const tpi_grid *grid, uint64_t line, uint64_t column, bool is_short)
{
    const size_t span = is_short ? grid->short_span : grid->swept.span;
    return (tpi_segment){grid, line, column, tpi_min(span, grid->swept.columns - column), is_short};
}

tpi_segment tpi_segment_of_case(const tpi_sweep_map *map, uint64_t number)
{
    const tpi_grid *const grid = find_grid(map, number, false);
    const uint64_t own = number - grid->first_case;
    const uint64_t width = cases_in_line(grid);
    return segment_from(grid, own / width, own % width * grid->swept.span, false);
}

tpi_segment tpi_segment_at(const tpi_sweep_map *map, uint64_t position, bool is_short)
{
    const tpi_grid *const grid = find_grid(map, position, true);
    const uint64_t own = position - grid->first_position;
    return segment_from(grid, own / grid->swept.columns, own % grid->swept.columns, is_short);
}

void tpi_make_sweep_case(const tpi_segment *segment, tpi_case *self)
{
    tpi_copy_case(self, &segment->grid->model);
    self->phase = segment->line << TPI_SCALAR_PHASE_SHIFT | segment->column;
    if (segment->is_short)
        memcpy(self->lengths, segment->grid->short_lengths, sizeof self->lengths);
}
