/* Memory between two guard areas. */
#ifndef TPI_OS_REGION_H
#define TPI_OS_REGION_H

#include <stdbool.h>
#include <stddef.h>

enum {
    TPI_PRIVATE_REGION = 512 << 10,
    TPI_HUGE_PAGE = 2 << 20,
    TPI_LARGEST_BASE_PAGE = 64 << 10,
    TPI_GUARD_SIZE = TPI_HUGE_PAGE,
    /* The address space that a private region takes, with its view and its guards. */
    TPI_REGION_SPACE = 2 * (TPI_PRIVATE_REGION + 2 * TPI_GUARD_SIZE) + TPI_HUGE_PAGE,
};

typedef struct tpi_region {
    unsigned char *start; /* writable unless locked; null if it is not mapped */
    unsigned char *view;  /* the same bytes, read-only; or else equal to `start` */
    size_t size;
    void *mapping; /* with the guards */
    size_t mapping_size;
    bool locked;
} tpi_region;

/* Maps TPI_PRIVATE_REGION bytes of this process's own. With a view, they are mapped twice, and so
 * are read-only with no further system call. False if the system refuses. */
bool tpi_map_region(tpi_region *region, bool with_view);

/* Address space that nothing else will take, for as long as the process lasts; or null. */
unsigned char *tpi_reserve_addresses(size_t size);

/* As tpi_map_region, but for good, in TPI_REGION_SPACE bytes that were reserved at `space`. */
bool tpi_map_region_at(tpi_region *region, bool with_view, unsigned char *space);

/* A region with no memory yet, whose guards reach further than any 32-bit offset. */
bool tpi_reserve_region(tpi_region *region, size_t size);

/* Lets the pages that hold these bytes of such a region be read, and perhaps written. */
bool tpi_open_pages(const tpi_region *region, size_t offset, size_t size, bool writable);

/* Gives all of such a region zeros, which take memory only where they are written. */
bool tpi_open_blank_pages(const tpi_region *region);

/* The offset of the first page, from the one at `offset` on, that has been read or written; or else
 * the size. */
size_t tpi_next_used_page(const tpi_region *region, size_t offset);

/* Maps whole pages of a file into such a region, read-only. */
bool tpi_map_pages(const tpi_region *region, size_t offset, size_t size, int file,
                   size_t file_offset);

/* Maps part of a file, which other processes may map too. */
bool tpi_map_shared_region(tpi_region *region, int file, size_t offset, size_t size);

/* Does nothing if it is not mapped. */
void tpi_unmap_region(tpi_region *region);

/* A fork of this process then lacks the region. */
void tpi_hide_from_forks(const tpi_region *region);

/* A new file in memory, or -1. */
int tpi_create_shared_file(size_t size);

/* Asks that a shared region's memory be huge pages, which every process then maps at almost no
 * cost. Each huge page needs a byte that has been written. It is only advice. */
void tpi_prefer_huge_pages(void *start, size_t size);

/* Makes a region without a view of its own read-only, or writable again. */
void tpi_protect_region(tpi_region *region, bool locked);

static inline void tpi_lock_region(tpi_region *region, bool locked)
{
    if (region->view == region->start && region->locked != locked)
        tpi_protect_region(region, locked);
}

#endif
