/* The source of the cases that a record holds for a test. */
#include "source/recorded.h"

#include "case/token.h"
#include "side/record/track.h"

static void next(tpi_source *source, tpi_batch *batch)
{
    tpi_recorded_source *const self = (tpi_recorded_source *)source;
    while (batch->count < TPI_BATCH_SIZE && self->track.size && !self->track.failed) {
        tpi_case *const recorded = &batch->cases[batch->count];
        tpi_take_entry(&self->track, recorded);
        batch->count +=
            !self->track.failed && (!self->only || tpi_is_same_case(recorded, self->only));
    }
    self->given += batch->count;
}

tpi_recorded_source tpi_recorded_cases(tpi_cursor track, const tpi_case *only)
{
    return (tpi_recorded_source){{.next = next}, track, only, 0};
}
