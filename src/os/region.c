/* Memory between two guard areas. */
#include "os/region.h"

#include "base/arithmetic.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

/* Reserves room for one or two copies between guards, each at the start of a huge page. */
static bool reserve(tpi_region *region, size_t size, bool with_view)
{
    const size_t guarded = size + (size_t)2 * TPI_GUARD_SIZE;
    const size_t total = (with_view ? 2 : 1) * guarded + TPI_HUGE_PAGE;
    unsigned char *const mapping =
        mmap(NULL, total, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (mapping == MAP_FAILED)
        return false;
    unsigned char *const start = mapping + TPI_GUARD_SIZE + -(uintptr_t)mapping % TPI_HUGE_PAGE;
    *region = (tpi_region){start, with_view ? start + guarded : start, size, mapping, total, false};
    return true;
}

static bool map_file(void *address, size_t size, int protection, int file, size_t offset)
{
    return mmap(address, size, protection, MAP_SHARED | MAP_FIXED, file, (off_t)offset) == address;
}

int tpi_create_shared_file(size_t size)
{
    int file = memfd_create("tierparity", MFD_CLOEXEC);
    /* In the place of a standard stream that is closed, it would get what the program prints. */
    if (file >= 0 && file <= STDERR_FILENO) {
        const int low = file;
        file = fcntl(low, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
        close(low);
    }

    if (file < 0 || ftruncate(file, (off_t)size) == 0)
        return file;
    close(file);
    return -1;
}

static bool map_twice(const tpi_region *region)
{
    const int file = tpi_create_shared_file(region->size);
    if (file < 0)
        return false;
    const bool mapped = map_file(region->start, region->size, PROT_READ | PROT_WRITE, file, 0) &&
                        map_file(region->view, region->size, PROT_READ, file, 0);
    close(file);
    return mapped;
}

bool tpi_map_region(tpi_region *region, bool with_view)
{
    if (!reserve(region, TPI_PRIVATE_REGION, with_view))
        return false;
    if (with_view ? map_twice(region)
                  : !mprotect(region->start, region->size, PROT_READ | PROT_WRITE))
        return true;
    tpi_unmap_region(region);
    return false;
}

bool tpi_map_shared_region(tpi_region *region, int file, size_t offset, size_t size)
{
    if (!reserve(region, size, false))
        return false;
    if (!map_file(region->start, size, PROT_READ | PROT_WRITE, file, offset)) {
        tpi_unmap_region(region);
        return false;
    }
    madvise(region->start, size, MADV_DONTDUMP);
    return true;
}

void tpi_unmap_region(tpi_region *region)
{
    if (region->mapping)
        munmap(region->mapping, region->mapping_size);
    *region = (tpi_region){0};
}

void tpi_hide_from_forks(const tpi_region *region)
{
    madvise(region->start, region->size, MADV_DONTFORK);
}

void tpi_prefer_huge_pages(void *start, size_t size)
{
    /* MADV_COLLAPSE, which older headers lack. Shared memory ignores MADV_HUGEPAGE by default. */
    const int collapse = 25;
    madvise(start, size, collapse);
}

void tpi_protect_region(tpi_region *region, bool locked)
{
    mprotect(region->start, region->size, locked ? PROT_READ : PROT_READ | PROT_WRITE);
    region->locked = locked;
}
