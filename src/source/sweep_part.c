/* Runs some cases of a sweep on one pair of sides, and adds up what they show. */
#include "source/sweep_part.h"

#include "base/arithmetic.h"
#include "judge/distances.h"

static void raise_peak(tpi_peak *peak, tpi_peak other)
{
    if (other.error > peak->error ||
        (other.error == peak->error && other.position < peak->position))
        *peak = other;
}

void tpi_add_sums(tpi_sums *total, const tpi_sums *sums)
{
    total->done += sums->done;
    total->unchecked += sums->unchecked;
    for (tpi_peak_kind kind = 0; kind < TPI_PEAK_KIND_COUNT; kind++)
        raise_peak(&total->peaks[kind], sums->peaks[kind]);
    tpi_add_histogram(&total->histogram, &sums->histogram);
}

static bool is_checked(const tpi_finding *finding)
{
    return finding->ending == TPI_FINISHED && !finding->known;
}

/* False if the case shows that the grid does not hold every input. */
static bool add_case(tpi_sweeper *self, const tpi_segment *segment, const tpi_finding *finding,
                     tpi_sums *sums)
{
    tpi_tally_case(self->tally, finding);
    sums->done += segment->count;
    if (!is_checked(finding)) {
        sums->unchecked += segment->count;
        return true;
    }
    const tpi_swept swept = tpi_swept_by(finding->seen[TPI_REFERENCE]);
    self->misshapen = swept.digest != segment->grid->swept.digest || swept.span < segment->count;
    if (self->misshapen)
        return false;
    tpi_count_part(&sums->histogram, finding, segment->count, swept.span);
    for (tpi_peak_kind kind = 0; kind < TPI_PEAK_KIND_COUNT; kind++)
        raise_peak(&sums->peaks[kind], (tpi_peak){tpi_error_of(finding, kind),
                                                  tpi_position_of(segment), segment->is_short});
    return true;
}

/* tp_assume and tp_known speak of a whole case, so one element could hide all the others. */
static bool hides_inputs(const tpi_segment *segment, const tpi_finding *finding)
{
    return !is_checked(finding) && segment->count > segment->grid->short_span &&
           tpi_swept_by(finding->seen[TPI_REFERENCE]).has_arrays;
}

static bool sweep_in_short_cases(tpi_sweeper *self, const tpi_segment *whole, tpi_sums *sums)
{
    const uint64_t end = whole->column + whole->count;
    tpi_segment segment = *whole;
    segment.is_short = true;
    for (; segment.column < end; segment.column += segment.count) {
        segment.count = tpi_min(whole->grid->short_span, end - segment.column);
        tpi_case shortened;
        tpi_make_sweep_case(&segment, &shortened);
        const tpi_finding *const finding = tpi_probe_case(self->prober, &shortened);
        if (!finding || !add_case(self, &segment, finding, sums))
            return false;
    }
    return true;
}

bool tpi_sweep_cases(tpi_sweeper *self, uint64_t first, size_t count, tpi_sums *sums)
{
    tpi_prober *const prober = self->prober;
    for (size_t i = 0; i < count; i++) {
        self->segments[i] = tpi_segment_of_case(self->map, first + i);
        tpi_make_sweep_case(&self->segments[i], &self->batch[i]);
    }
    tpi_sums own = {0};
    tpi_submit(prober->pair, self->batch, count);
    for (size_t i = 0; i < count; i++) {
        const tpi_finding *const finding = tpi_collect(prober->pair);
        if (tpi_decides_test(finding)) {
            prober->stopped = true;
            tpi_copy_case(&prober->tried, &self->batch[i]);
            return false;
        }
        if (!hides_inputs(&self->segments[i], finding)) {
            if (!add_case(self, &self->segments[i], finding, &own))
                return false;
            continue;
        }
        tpi_tally_case(self->tally, finding);
        if (!sweep_in_short_cases(self, &self->segments[i], &own))
            return false;
        if (i + 1 < count)
            tpi_submit(prober->pair, &self->batch[i + 1], count - i - 1);
    }
    tpi_add_sums(sums, &own);
    return true;
}
