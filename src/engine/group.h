/* A group: a reference, and a tested side for each tier, which are given the same cases. */
#ifndef TPI_ENGINE_GROUP_H
#define TPI_ENGINE_GROUP_H

#include "side/live.h"
#include "source/source.h"

typedef struct tpi_group {
    tpi_side_options *options;
    tpi_side *reference;
    tpi_side *tested[TP_TIER_COUNT]; /* null until tpi_tested_side */

    tpi_pool pool;
    tpi_region batches[2]; /* each holds a tpi_batch */
    pid_t owner;
    struct tpi_group *next; /* among those that are not in use */
} tpi_group;

/* No process starts yet. Null, with errno set, if the system refuses the memory. */
tpi_group *tpi_open_group(tpi_side_options *options);

/* Kills the processes that are left. The group then has no reference. */
void tpi_close_sides(tpi_group *group);

/* The same, and the memory is kept for the next test. */
void tpi_close_group(tpi_group *group);

/* A further side that can be compared with the reference. The caller closes it. */
tpi_side *tpi_open_tested_side(tpi_group *group, tp_tier tier);

static inline tpi_side *tpi_tested_side(tpi_group *group, tp_tier tier)
{
    if (!group->tested[tier])
        group->tested[tier] = tpi_open_tested_side(group, tier);
    return group->tested[tier];
}

/* Asks one of the group's sides while all others are idle. Earlier observations lose their values.
 */
tpi_reply tpi_ask_alone(tpi_group *group, tpi_side *side, const tpi_request *request);

#endif
