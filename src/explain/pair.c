/* A pair of sides, on which cases are tried. */
#include "explain/pair.h"

#include <time.h>

bool tpi_open_pair(tpi_pair *pair, tpi_side_opener *open, const tpi_body *body, tp_tier reference,
                   tp_tier tested, char error[TPI_TEXT_SIZE])
{
    pair->tiers[TPI_REFERENCE] = reference;
    pair->tiers[TPI_TESTED] = tested;
    pair->broken = false;
    pair->sides[TPI_REFERENCE] = open(body, reference, TPI_REFERENCE, error);
    pair->sides[TPI_TESTED] =
        pair->sides[TPI_REFERENCE] ? open(body, tested, TPI_TESTED, error) : NULL;
    if (!pair->sides[TPI_TESTED])
        tpi_close_pair(pair);
    return pair->sides[TPI_TESTED];
}

void tpi_close_pair(tpi_pair *pair)
{
    for (tpi_role role = 0; role < TPI_ROLE_COUNT; role++) {
        if (pair->sides[role])
            pair->sides[role]->close(pair->sides[role]);
        pair->sides[role] = NULL;
    }
}

void tpi_submit(tpi_pair *pair, const tpi_case *cases, size_t count)
{
    for (tpi_role role = 0; role < TPI_ROLE_COUNT; role++)
        pair->sides[role]->submit(pair->sides[role], cases, count);
}

const tpi_finding *tpi_collect(tpi_pair *pair)
{
    tpi_side *const *const sides = pair->sides;
    const tpi_observation *const reference = sides[TPI_REFERENCE]->collect(sides[TPI_REFERENCE]);
    const bool hopeless = reference->broken || reference->fault.kind == TPI_HANG;
    const tpi_observation *const tested =
        hopeless ? reference : sides[TPI_TESTED]->collect(sides[TPI_TESTED]);
    pair->broken = pair->broken || reference->broken || tested->broken;
    tpi_judge(&pair->finding, reference, tested, pair->tiers);
    return &pair->finding;
}

const tpi_finding *tpi_try(tpi_pair *pair, const tpi_case *self)
{
    tpi_submit(pair, self, 1);
    return tpi_collect(pair);
}

double tpi_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
