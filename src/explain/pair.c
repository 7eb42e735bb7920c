/* A reference and a tested side, on which single cases are tried. */
#include "explain/pair.h"

#include <math.h>

/* Time in which a side does not run counts this much, lest a kernel that sleeps be tried for hours.
 */
static const double share_of_waiting = 0.05;

static const tpi_observation *observe(tpi_pair *pair, tpi_role role, const tpi_case *self)
{
    tpi_side *const side = pair->sides[role];
    const double before = side->seconds_awaited;
    const tpi_reply reply = tpi_ask(side, &(tpi_request){.cases = self,
                                                         .count = 1,
                                                         .expects_hangs = pair->expects_hangs,
                                                         .is_quiet = pair->is_quiet});
    const double awaited = side->seconds_awaited - before;
    /* A process that hangs or dies gives no account of its time. */
    pair->seconds += reply.seen[0]->spoils_process
                         ? awaited
                         : fmax(reply.cpu_seconds, share_of_waiting * awaited);
    pair->broken = pair->broken || reply.error;
    return reply.seen[0];
}

const tpi_finding *tpi_try(tpi_pair *pair, const tpi_case *self)
{
    if (pair->arena)
        tpi_rewind_arena(pair->arena, 0);
    const tpi_observation *const reference = observe(pair, TPI_REFERENCE, self);
    const tpi_observation *const tested =
        tpi_is_hopeless(reference) ? reference : observe(pair, TPI_TESTED, self);
    tpi_judge(&pair->finding, reference, tested, pair->tiers);
    return &pair->finding;
}
