/* The arena: memory for long buffers, which several processes share. */
#include "os/arena.h"

#include "base/arithmetic.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    MOST_KEYS = 256,
    CROWDED = 64 << 20,
    /* The header has a huge page of address space to itself, which keeps the parts aligned. */
    FIRST_PART = TPI_HUGE_PAGE,
};

static const size_t greatest_capacity = (size_t)4 << 30;

/* At the start of the file. Sizes count from FIRST_PART. */
typedef struct header {
    size_t capacity;
    size_t in_use;
    size_t backed; /* the file is this long, and has been given huge pages */
    size_t key_count;
    struct {
        uint64_t key;
        size_t offset;
        size_t size;
    } keys[MOST_KEYS];
} header;

static header *header_of(const tpi_arena *arena)
{
    return (header *)arena->mapped.start;
}

bool tpi_create_arena(tpi_arena *arena)
{
    /* The creator maps all of it, which counts towards `ulimit -v`. */
    struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &limit);
    const size_t capacity =
        tpi_round_up(tpi_min(greatest_capacity, limit.rlim_cur / 3 * 2), TPI_HUGE_PAGE);
    *arena = (tpi_arena){.file = tpi_create_shared_file(sizeof(header))};
    if (!tpi_map_shared_region(&arena->mapped, arena->file, 0, FIRST_PART + capacity)) {
        tpi_close_arena(arena);
        return false;
    }
    header_of(arena)->capacity = capacity;
    arena->creators_view = (uintptr_t)arena->mapped.start;
    return true;
}

bool tpi_join_arena(tpi_arena *arena, int file, uintptr_t creators_view)
{
    *arena = (tpi_arena){.file = file, .creators_view = creators_view};
    return tpi_map_shared_region(&arena->mapped, file, 0, TPI_LARGEST_BASE_PAGE);
}

void tpi_close_arena(tpi_arena *arena)
{
    tpi_unmap_region(&arena->mapped);
    if (arena->file >= 0)
        close(arena->file);
    arena->file = -1;
}

/* A process maps a huge page twenty times as fast as half a megabyte of small ones. Only a case
 * with very many buffers cannot afford one for each. */
static size_t alignment_for(size_t size, size_t in_use)
{
    return size > TPI_HUGE_PAGE / 2 || in_use < CROWDED ? TPI_HUGE_PAGE : TPI_LARGEST_BASE_PAGE;
}

/* Lengthens the file. Several processes may do so at once, and so it is never cut to a length. */
static bool back(const tpi_arena *arena, size_t end)
{
    header *const shared = header_of(arena);
    const size_t from = __atomic_load_n(&shared->backed, __ATOMIC_ACQUIRE);
    const size_t to = tpi_round_up(end, TPI_HUGE_PAGE);
    if (to <= from)
        return true;
    for (size_t page_end = from + TPI_HUGE_PAGE; page_end <= to; page_end += TPI_HUGE_PAGE)
        if (posix_fallocate(arena->file, (off_t)(FIRST_PART + page_end - 1), 1) != 0)
            return false;
    tpi_region added;
    if (!tpi_map_shared_region(&added, arena->file, FIRST_PART + from, to - from))
        return false;
    /* A page that was only allocated does not count as written until it has been mapped. */
    for (size_t page_end = TPI_HUGE_PAGE; page_end <= added.size; page_end += TPI_HUGE_PAGE)
        (void)*(volatile unsigned char *)&added.start[page_end - 1];
    tpi_prefer_huge_pages(added.start, added.size);
    tpi_unmap_region(&added);
    __atomic_store_n(&shared->backed, to, __ATOMIC_RELEASE);
    return true;
}

static size_t map_part(const tpi_arena *arena, tpi_region *region, size_t offset, size_t size)
{
    if (!tpi_map_shared_region(region, arena->file, offset, size))
        return 0;
    /* Where the pages are not huge, this is several times quicker than a fault for each. */
    madvise(region->start, size, MADV_POPULATE_READ);
    return offset;
}

size_t tpi_take_from_arena(const tpi_arena *arena, tpi_region *region, size_t size, uint64_t key)
{
    header *const shared = header_of(arena);
    size_t in_use = __atomic_load_n(&shared->in_use, __ATOMIC_RELAXED);
    const size_t alignment = alignment_for(size, in_use);
    size = tpi_round_up(size, alignment);
    size_t start;
    do
        start = tpi_round_up(in_use, alignment);
    while (!__atomic_compare_exchange_n(&shared->in_use, &in_use, start + size, false,
                                        __ATOMIC_ACQ_REL, __ATOMIC_RELAXED));
    if (start + size > shared->capacity || !back(arena, start + size))
        return 0;
    if (key && shared->key_count < MOST_KEYS) {
        shared->keys[shared->key_count].key = key;
        shared->keys[shared->key_count].size = size;
        shared->keys[shared->key_count++].offset = FIRST_PART + start;
    }
    return map_part(arena, region, FIRST_PART + start, size);
}

size_t tpi_find_in_arena(const tpi_arena *arena, tpi_region *region, size_t size, uint64_t key)
{
    const header *const shared = header_of(arena);
    for (size_t i = 0; i < shared->key_count; i++)
        if (shared->keys[i].key == key && shared->keys[i].size >= size)
            return map_part(arena, region, shared->keys[i].offset, shared->keys[i].size);
    return 0;
}

size_t tpi_arena_in_use(const tpi_arena *arena)
{
    return __atomic_load_n(&header_of(arena)->in_use, __ATOMIC_ACQUIRE);
}

void tpi_rewind_arena(const tpi_arena *arena, size_t in_use)
{
    header *const shared = header_of(arena);
    /* The pages that the creator has read stop counting as its memory. They keep their bytes. */
    if (!in_use && shared->in_use)
        madvise(arena->mapped.start + FIRST_PART, shared->backed, MADV_DONTNEED);
    while (shared->key_count && shared->keys[shared->key_count - 1].offset >= FIRST_PART + in_use)
        shared->key_count--;
    shared->in_use = in_use;
}

void tpi_trim_arena(const tpi_arena *arena, size_t kept)
{
    header *const shared = header_of(arena);
    kept = tpi_round_up(kept, TPI_HUGE_PAGE);
    if (shared->backed > kept && ftruncate(arena->file, (off_t)(FIRST_PART + kept)) == 0)
        shared->backed = kept;
}
