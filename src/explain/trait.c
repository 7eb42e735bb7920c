/* The traits of a case, and those that a failure's causes point to. */
#include "explain/trait.h"

#include "case/layout.h"

unsigned tpi_traits_of(const tpi_case *self, const tpi_finding *finding)
{
    const tpi_observation *const seen = tpi_declarations_of(finding);
    const bool is_ordinary =
        self->pattern == TPI_ORDINARY && self->relation == TPI_INDEPENDENT && !self->edit_count;
    unsigned traits = (is_ordinary ? 0 : TPI_HAS_UNUSUAL_VALUES) |
                      (seen->longest >= TPI_LONG_LENGTH ? TPI_IS_LONG : 0);
    if (finding->items[TPI_REFERENCE])
        traits |= tpi_found_unwritten(finding, TPI_TESTED, finding->first) ? TPI_IS_UNWRITTEN
                                                                           : TPI_IS_WRITTEN;
    bool is_first_length = true;
    for (const tpi_item *item = seen->items; item < seen->items + seen->item_count; item++) {
        if (item->site->kind == TPI_SITE_LENGTH) {
            traits |= (item->value ? 0 : TPI_IS_EMPTY) |
                      (is_first_length && item->value % TPI_NO_TAIL ? TPI_HAS_TAIL : 0);
            is_first_length = false;
        } else if (tpi_is_buffer(item)) {
            traits |= (item->aliased ? TPI_IS_IN_PLACE : 0) |
                      (item->page_offset % TPI_CACHE_LINE ? TPI_IS_MISALIGNED : 0) |
                      (item->is_plane && item->stride != (ptrdiff_t)item->width ? TPI_HAS_GAPS : 0);
        }
    }
    return traits;
}

unsigned tpi_traits_behind(const tpi_failure *failure)
{
    static const unsigned traits[TPI_CAUSE_COUNT] = {
        /* In place, what was never written still holds the input. */
        [TPI_CAUSE_NEVER_WRITTEN] = TPI_IS_UNWRITTEN | TPI_IS_IN_PLACE,
        [TPI_CAUSE_TAIL] = TPI_HAS_TAIL,
        [TPI_CAUSE_EMPTY] = TPI_IS_EMPTY,
        [TPI_CAUSE_LONG] = TPI_IS_LONG,
        [TPI_CAUSE_FLOAT_INDEX] = TPI_IS_LONG,
        [TPI_CAUSE_IN_PLACE] = TPI_IS_IN_PLACE,
        [TPI_CAUSE_OVERLAP] = TPI_IS_IN_PLACE,
        [TPI_CAUSE_ALIGNMENT] = TPI_IS_MISALIGNED,
        [TPI_CAUSE_NEGATIVE_STRIDE] = TPI_HAS_GAPS,
        [TPI_CAUSE_STRIDE] = TPI_HAS_GAPS,
        [TPI_CAUSE_NAN_ORDER] = TPI_HAS_UNUSUAL_VALUES,
        [TPI_CAUSE_NAN] = TPI_HAS_UNUSUAL_VALUES,
        [TPI_CAUSE_SUBNORMAL] = TPI_HAS_UNUSUAL_VALUES,
        [TPI_CAUSE_INFINITY] = TPI_HAS_UNUSUAL_VALUES,
        [TPI_CAUSE_ZERO_SIGN] = TPI_HAS_UNUSUAL_VALUES,
        [TPI_CAUSE_ROUNDING_TIE] = TPI_HAS_UNUSUAL_VALUES,
    };
    unsigned needed = 0;
    for (tpi_cause cause = 0; cause < TPI_CAUSE_COUNT; cause++)
        needed |= tpi_has_cause(failure, cause) ? traits[cause] : 0;
    return needed;
}
