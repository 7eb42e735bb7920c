/* The shared memory for one reference and the sides that are compared with it: an arena, and a
 * channel for each side. It is kept from test to test, so that its pages are cleared only once. */
#ifndef TPI_SIDE_POOL_H
#define TPI_SIDE_POOL_H

#include "side/channel.h"

typedef struct tpi_pooled_channel {
    struct tpi_pooled_channel *next;
    int file;
    tpi_region mapped;
} tpi_pooled_channel;

typedef struct tpi_pool {
    tpi_arena arena;
    tpi_pooled_channel *unused;
} tpi_pool;

/* False, with errno set, if the system refuses. */
bool tpi_open_pool(tpi_pool *pool);

/* Every channel must have been given back. */
void tpi_close_pool(tpi_pool *pool);

/* Null, with errno set, if the system refuses. */
tpi_pooled_channel *tpi_take_channel(tpi_pool *pool);
void tpi_give_back_channel(tpi_pool *pool, tpi_pooled_channel *channel);

#endif
