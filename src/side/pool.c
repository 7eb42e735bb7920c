/* The shared memory for one reference and the sides that are compared with it. */
#include "side/pool.h"

#include <stdlib.h>
#include <unistd.h>

bool tpi_open_pool(tpi_pool *pool)
{
    pool->unused = NULL;
    if (!tpi_create_arena(&pool->arena))
        return false;
    tpi_hide_from_forks(&pool->arena.mapped);
    return true;
}

static void free_channel(tpi_pooled_channel *channel)
{
    tpi_unmap_region(&channel->mapped);
    if (channel->file >= 0)
        close(channel->file);
    free(channel);
}

void tpi_close_pool(tpi_pool *pool)
{
    while (pool->unused)
        free_channel(tpi_take_channel(pool));
    tpi_close_arena(&pool->arena);
}

tpi_pooled_channel *tpi_take_channel(tpi_pool *pool)
{
    tpi_pooled_channel *channel = pool->unused;
    if (channel) {
        pool->unused = channel->next;
        return channel;
    }
    channel = calloc(1, sizeof *channel);
    if (!channel)
        return NULL;
    channel->file = tpi_create_shared_file(TPI_CHANNEL_SIZE);
    if (channel->file < 0 ||
        !tpi_map_shared_region(&channel->mapped, channel->file, 0, TPI_CHANNEL_SIZE)) {
        free_channel(channel);
        return NULL;
    }
    tpi_hide_from_forks(&channel->mapped);
    return channel;
}

void tpi_give_back_channel(tpi_pool *pool, tpi_pooled_channel *channel)
{
    channel->next = pool->unused;
    pool->unused = channel;
}
