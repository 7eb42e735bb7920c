/* The source of one case. */
#include "source/source.h"

static void next(tpi_source *source, tpi_batch *batch)
{
    tpi_single_source *const self = (tpi_single_source *)source;
    if (self->left)
        tpi_copy_case(&batch->cases[batch->count++], self->left);
    batch->tiers = self->tiers;
    self->left = NULL;
}

tpi_single_source tpi_single_case(const tpi_case *self, tpi_tier_set tiers)
{
    return (tpi_single_source){{.next = next}, self, tiers};
}
