/* Opens groups of sides, and keeps their memory from test to test. */
#include "engine/group.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

/* The usual plan's longest cases fit in this much. */
#define KEPT_ARENA (TPI_OPTIONAL_MEMORY_LIMIT + ((size_t)20 << 20))

_Static_assert(sizeof(tpi_batch) <= TPI_PRIVATE_REGION, "a batch must fit its region");

static pthread_mutex_t unused_lock = PTHREAD_MUTEX_INITIALIZER;
static tpi_group *unused;

static tpi_group *take_unused(void)
{
    pthread_mutex_lock(&unused_lock);
    /* A fork inherits the list, but none of the memory that it describes. */
    tpi_group *const group = unused && unused->owner == getpid() ? unused : NULL;
    if (group)
        unused = group->next;
    pthread_mutex_unlock(&unused_lock);
    return group;
}

static tpi_group *create_group(void)
{
    tpi_group *const group = calloc(1, sizeof *group);
    if (!group)
        return NULL;
    if (tpi_map_region(&group->batches[0], false) && tpi_map_region(&group->batches[1], false) &&
        tpi_open_pool(&group->pool)) {
        /* Otherwise each page would be copied again after each side has been forked. */
        tpi_hide_from_forks(&group->batches[0]);
        tpi_hide_from_forks(&group->batches[1]);
        group->owner = getpid();
        return group;
    }
    tpi_unmap_region(&group->batches[0]);
    tpi_unmap_region(&group->batches[1]);
    free(group);
    return NULL;
}

tpi_group *tpi_open_group(tpi_side_options *options)
{
    tpi_group *group = take_unused();
    group = group ? group : create_group();
    if (!group)
        return NULL;
    group->options = options;
    group->reference =
        tpi_open_live_side(options, &group->pool, options->reference_tier, TPI_REFERENCE, NULL);
    return group;
}

void tpi_close_sides(tpi_group *group)
{
    /* Channels come back from the pool in the opposite order, so each keeps its part. */
    for (size_t tier = TP_TIER_COUNT; tier-- > 0;)
        tpi_close_side(&group->tested[tier]);
    tpi_close_side(&group->reference);
}

void tpi_close_group(tpi_group *group)
{
    tpi_close_sides(group);

    tpi_rewind_arena(&group->pool.arena, 0);
    tpi_trim_arena(&group->pool.arena, KEPT_ARENA);
    pthread_mutex_lock(&unused_lock);
    group->next = unused;
    unused = group;
    pthread_mutex_unlock(&unused_lock);
}

tpi_side *tpi_open_tested_side(tpi_group *group, tp_tier tier)
{
    return tpi_open_live_side(group->options, &group->pool, tier, TPI_TESTED, group->reference);
}

tpi_reply tpi_ask_alone(tpi_group *group, tpi_side *side, const tpi_request *request)
{
    tpi_rewind_arena(&group->pool.arena, 0);
    return tpi_ask(side, request);
}
