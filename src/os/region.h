/* Memory between two guard areas, kept from case to case so that a case makes no system call. */
#ifndef TPI_OS_REGION_H
#define TPI_OS_REGION_H

#include <stdbool.h>
#include <stddef.h>

enum {
    /* Up to this size, a region is mapped twice and is read-only for free. */
    TPI_SMALL_REGION = 256 << 10,
    TPI_GUARD_SIZE = 2 << 20,
};

typedef struct tpi_region {
    unsigned char *start; /* writable unless locked; null if it is not mapped */
    unsigned char *view;  /* the same bytes, read-only; a large region has only `start` */
    size_t size;
    void *mapping;
    size_t mapping_size;
    bool locked;
} tpi_region;

/* Maps at least `size` bytes; what the region held is lost. False if the system refuses. */
bool tpi_map_region(tpi_region *region, size_t size, bool with_view);

void tpi_unmap_region(tpi_region *region);

/* Makes a region without a view of its own read-only, or writable again. */
void tpi_protect_region(tpi_region *region, bool locked);

static inline void tpi_lock_region(tpi_region *region, bool locked)
{
    if (region->view == region->start && region->locked != locked)
        tpi_protect_region(region, locked);
}

#endif
