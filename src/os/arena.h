/* The arena: memory for long buffers, which several processes share.
 *
 * One process creates it, and can read all of it. The others take parts, and map only those. Parts
 * are given back all at once, and their pages are kept, since the system takes longer to clear a
 * new page than a kernel takes to run over it. */
#ifndef TPI_OS_ARENA_H
#define TPI_OS_ARENA_H

#include "os/region.h"

#include <stdint.h>

typedef struct tpi_arena {
    int file;
    uintptr_t creators_view; /* the address at which the creator reads the file */
    tpi_region mapped;       /* the whole file in the creator, and only its header elsewhere */
} tpi_arena;

/* These two return false, with errno set, if the system refuses. */
bool tpi_create_arena(tpi_arena *arena);
bool tpi_join_arena(tpi_arena *arena, int file, uintptr_t creators_view);

void tpi_close_arena(tpi_arena *arena);

/* Maps a new part of at least `size` bytes, and returns its offset in the file; 0 if there is no
 * room. With a `key` other than 0, other processes can then find the part. */
size_t tpi_take_from_arena(const tpi_arena *arena, tpi_region *region, size_t size, uint64_t key);

/* Maps the part that was taken with this key and size, and returns its offset; 0 if none was. */
size_t tpi_find_in_arena(const tpi_arena *arena, tpi_region *region, size_t size, uint64_t key);

/* The rest are for the creator. */

/* How many bytes have been taken. */
size_t tpi_arena_in_use(const tpi_arena *arena);

/* Gives back all that was taken after tpi_arena_in_use returned `in_use`. */
void tpi_rewind_arena(const tpi_arena *arena, size_t in_use);

/* Returns the pages past `kept` bytes to the system. Nothing may be in use. */
void tpi_trim_arena(const tpi_arena *arena, size_t kept);

#endif
