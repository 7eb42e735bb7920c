/* Writes a side's observations into its channel. */
#ifndef TPI_SIDE_WRITER_H
#define TPI_SIDE_WRITER_H

#include "side/channel.h"

enum {
    TPI_SHARED_NAME_BITS = 12
};

/* A site or a text of this process, and its copy in the channel. */
typedef struct tpi_shared_name {
    const void *own;
    const void *copy;
    uint64_t identity;
} tpi_shared_name;

/* It starts with only the first three members set. */
typedef struct tpi_writer {
    tpi_channel *channel;
    const tpi_channel *reference; /* may be null */
    const tpi_arena *arena;

    tpi_page *page;
    size_t used; /* of the page's entries */

    const tpi_observation *last_same; /* the latest in this page with `same_as_reference` */
    size_t name_count;
    tpi_shared_name names[1 << TPI_SHARED_NAME_BITS];
} tpi_writer;

void tpi_start_page(tpi_writer *writer, tpi_page *page);

/* Returns the copy's address in the engine, or null if there is no room. `reference` is null, or
 * the engine's address of the reference's observation of the same case. */
const tpi_observation *tpi_write_observation(tpi_writer *writer, const tpi_observation *seen,
                                             const tpi_observation *reference);

/* Whether the page should go to the engine before another case runs. */
static inline bool tpi_page_is_full(const tpi_writer *writer)
{
    return writer->used > TPI_ENTRIES_SIZE - TPI_PRIVATE_REGION;
}

#endif
