/* Memory between two guard areas. Linux-only: memfd and transparent huge pages. */
#include "os/region.h"

#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    HUGE_PAGE = 2 << 20,
    GROWING_ROOM = 72 << 20,
};

static bool map_twice(tpi_region *region)
{
    const int file = memfd_create("tierparity", MFD_CLOEXEC);
    const int flags = MAP_SHARED | MAP_FIXED;
    const bool mapped =
        file >= 0 && ftruncate(file, (off_t)region->size) == 0 &&
        mmap(region->start, region->size, PROT_READ | PROT_WRITE, flags, file, 0) != MAP_FAILED &&
        mmap(region->view, region->size, PROT_READ, flags, file, 0) != MAP_FAILED;
    if (file >= 0)
        close(file);
    return mapped;
}

/* Growing in place keeps the pages that the system has already cleared. */
static bool grow(tpi_region *region, size_t size)
{
    if (!region->mapping)
        return false;
    const unsigned char *const end = (unsigned char *)region->mapping + region->mapping_size;
    if ((size_t)(end - region->start) < size + TPI_GUARD_SIZE ||
        mprotect(region->start, size, PROT_READ | PROT_WRITE) != 0)
        return false;
    region->size = size;
    region->locked = false;
    return true;
}

bool tpi_map_region(tpi_region *region, size_t size, bool with_view)
{
    const bool small = size <= TPI_SMALL_REGION;
    const bool twice = small && with_view;
    size = small ? TPI_SMALL_REGION : (size + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;

    if (!small && grow(region, size))
        return true;
    tpi_unmap_region(region);

    const size_t reserved = small ? size : size + GROWING_ROOM;
    const size_t guarded = reserved + (size_t)2 * TPI_GUARD_SIZE;
    const size_t total = (twice ? 2 : 1) * guarded + HUGE_PAGE;
    unsigned char *const mapping =
        mmap(NULL, total, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (mapping == MAP_FAILED)
        return false;
    unsigned char *const start = mapping + TPI_GUARD_SIZE + -(uintptr_t)mapping % HUGE_PAGE;
    *region = (tpi_region){start, twice ? start + guarded : start, size, mapping, total, false};

    if (twice ? !map_twice(region) : mprotect(start, size, PROT_READ | PROT_WRITE) != 0) {
        tpi_unmap_region(region);
        return false;
    }
    /* Page faults are most of a long case's time without this. It is only advice. */
    if (!small)
        madvise(start, reserved, MADV_HUGEPAGE);
    return true;
}

void tpi_unmap_region(tpi_region *region)
{
    if (region->mapping)
        munmap(region->mapping, region->mapping_size);
    *region = (tpi_region){0};
}

void tpi_protect_region(tpi_region *region, bool locked)
{
    mprotect(region->start, region->size, locked ? PROT_READ : PROT_READ | PROT_WRITE);
    region->locked = locked;
}
