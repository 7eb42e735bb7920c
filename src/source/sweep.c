/* The exhaustive sweep: the source of every value of a body's .exhaustive inputs. */
#include "source/sweep.h"

#include "judge/distances.h"

enum {
    /* A sweep is cut into at least this many chunks, if it has the cases. */
    WANTED_CHUNKS = 4096,
    LONGEST_CHUNK = 256,
    QUICK_CASES = 2048,
};

typedef struct repetition {
    tpi_segment segment;
    tpi_tier_set tiers;
} repetition;

static void add_case(tpi_batch *batch, const tpi_segment *segment)
{
    tpi_make_sweep_case(segment, &batch->cases[batch->count]);
    batch->tags[batch->count++] =
        (tpi_tag){tpi_position_of(segment), (uint32_t)segment->count, segment->is_short};
}

static repetition *last_repetition(const tpi_sweep_source *self)
{
    return self->to_repeat.size ? (repetition *)(self->to_repeat.bytes + self->to_repeat.size) - 1
                                : NULL;
}

static void add_repetitions(tpi_sweep_source *self, tpi_batch *batch)
{
    batch->tiers = last_repetition(self)->tiers;
    for (repetition *left; (left = last_repetition(self)) && left->tiers == batch->tiers &&
                           batch->count < TPI_BATCH_SIZE;) {
        tpi_segment piece = left->segment;
        piece.count = tpi_min(piece.count, piece.grid->short_span);
        piece.is_short = true;
        add_case(batch, &piece);
        left->segment.column += piece.count;
        left->segment.count -= piece.count;
        self->to_repeat.size -= left->segment.count ? 0 : sizeof *left;
    }
}

static void add_chunk(tpi_sweep_source *self, tpi_batch *batch)
{
    const uint64_t step = self->chunks_given++ * self->portion.count + self->portion.index;
    const uint64_t start = step * self->step_size;
    const uint64_t room = tpi_min(self->step_size, self->map->cases - start);
    const uint64_t count = tpi_min(self->chunk_size, room);
    const uint64_t first = start + tpi_random(self->seed, step) % (room - count + 1);
    for (uint64_t number = first; number < first + count; number++) {
        const tpi_segment segment = tpi_segment_of_case(self->map, number);
        add_case(batch, &segment);
    }
}

static void next(tpi_source *source, tpi_batch *batch)
{
    tpi_sweep_source *const self = (tpi_sweep_source *)source;
    if (last_repetition(self)) {
        add_repetitions(self, batch);
        return;
    }
    batch->tiers = self->tiers;
    /* Short batches of a short sweep leave some work for the other cores. */
    const uint64_t most =
        tpi_clamp(self->map->cases / LONGEST_CHUNK, self->chunk_size, TPI_BATCH_SIZE);
    while (self->chunks_given < self->chunks && batch->count + self->chunk_size <= most)
        add_chunk(self, batch);
}

tpi_sweep_source tpi_sweep_cases(const tpi_sweep_map *map, const tpi_plan *plan,
                                 tpi_portion portion, tpi_tier_set tiers)
{
    const bool quick = plan->effort == TPI_QUICK;
    const uint64_t chunk_size = quick ? 1 : tpi_clamp(map->cases / WANTED_CHUNKS, 1, LONGEST_CHUNK);
    const uint64_t step_size = quick ? (map->cases + QUICK_CASES - 1) / QUICK_CASES : chunk_size;
    const uint64_t steps = (map->cases + step_size - 1) / step_size;
    return (tpi_sweep_source){
        .source = {.next = next, .fills_every_core = true},
        .map = map,
        .tiers = tiers,
        .seed = plan->seed,
        .chunk_size = chunk_size,
        .step_size = step_size,
        .portion = portion,
        .chunks = (tpi_excess(steps, portion.index) + portion.count - 1) / portion.count,
    };
}

static void raise_peak(tpi_peak *peak, tpi_peak other)
{
    if (other.error > peak->error ||
        (other.error == peak->error && other.position < peak->position))
        *peak = other;
}

bool tpi_add_swept_case(tpi_sweep_source *self, tpi_tag tag, const tpi_finding *finding,
                        tpi_tier_set tiers, tpi_sweep_sums *sums)
{
    tpi_segment segment = tpi_segment_at(self->map, tag.position, tag.is_short);
    segment.count = tag.count;
    const tpi_swept swept = tpi_swept_by(finding->seen[TPI_REFERENCE]);
    if (finding->ending != TPI_FINISHED || finding->known) {
        /* tp_assume and tp_known speak of a whole case, so one element could hide all the others.
         */
        if (swept.has_arrays && segment.count > segment.grid->short_span) {
            tpi_put_bytes(&self->to_repeat, &(repetition){segment, tiers}, sizeof(repetition));
        } else {
            sums->done += segment.count;
            sums->unchecked += segment.count;
        }
        return true;
    }
    if (swept.digest != segment.grid->swept.digest || swept.span < segment.count)
        return false;
    sums->done += segment.count;
    tpi_count_part(&sums->histogram, finding, segment.count, swept.span);
    for (tpi_peak_kind kind = 0; kind < TPI_PEAK_KIND_COUNT; kind++)
        raise_peak(&sums->peaks[kind],
                   (tpi_peak){tpi_error_of_case(finding, kind), tag.position, tag.is_short});
    return true;
}
