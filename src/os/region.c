/* Memory between two guard areas. */
#include "os/region.h"

#include "base/arithmetic.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

unsigned char *tpi_reserve_addresses(size_t size)
{
    void *const space =
        mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return space == MAP_FAILED ? NULL : space;
}

/* Lays out one or two copies between guards, the first at the start of a huge page. */
static tpi_region region_in(unsigned char *space, size_t size, size_t guard, bool with_view)
{
    unsigned char *const start = space + guard + -(uintptr_t)space % TPI_HUGE_PAGE;
    return (tpi_region){
        .start = start, .view = with_view ? start + size + 2 * guard : start, .size = size};
}

static bool reserve(tpi_region *region, size_t size, size_t guard, bool with_view)
{
    const size_t total = (with_view ? 2 : 1) * (size + 2 * guard) + TPI_HUGE_PAGE;
    unsigned char *const space = tpi_reserve_addresses(total);
    if (!space)
        return false;
    *region = region_in(space, size, guard, with_view);
    region->mapping = space;
    region->mapping_size = total;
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

static bool give_memory(tpi_region *region)
{
    if (region->view != region->start ? map_twice(region)
                                      : tpi_open_pages(region, 0, region->size, true))
        return true;
    tpi_unmap_region(region);
    return false;
}

bool tpi_map_region(tpi_region *region, bool with_view)
{
    return reserve(region, TPI_PRIVATE_REGION, TPI_GUARD_SIZE, with_view) && give_memory(region);
}

bool tpi_map_region_at(tpi_region *region, bool with_view, unsigned char *space)
{
    *region = region_in(space, TPI_PRIVATE_REGION, TPI_GUARD_SIZE, with_view);
    return give_memory(region);
}

bool tpi_reserve_region(tpi_region *region, size_t size)
{
    return reserve(region, size, ((size_t)1 << 32) + TPI_GUARD_SIZE, false);
}

bool tpi_open_pages(const tpi_region *region, size_t offset, size_t size, bool writable)
{
    const size_t skipped = offset % (size_t)getpagesize();
    return mprotect(region->start + offset - skipped, skipped + size,
                    writable ? PROT_READ | PROT_WRITE : PROT_READ) == 0;
}

bool tpi_open_blank_pages(const tpi_region *region)
{
    madvise(region->start, region->size, MADV_NOHUGEPAGE);
    return tpi_open_pages(region, 0, region->size, true);
}

size_t tpi_next_used_page(const tpi_region *region, size_t offset)
{
    const size_t page = (size_t)getpagesize();
    unsigned char used[4096];
    for (size_t count; offset < region->size; offset += count * page) {
        count = tpi_min((region->size - offset) / page, sizeof used);
        if (mincore(region->start + offset, count * page, used) != 0)
            return offset;
        for (size_t i = 0; i < count; i++)
            if (used[i] & 1)
                return offset + i * page;
    }
    return region->size;
}

bool tpi_map_pages(const tpi_region *region, size_t offset, size_t size, int file,
                   size_t file_offset)
{
    return map_file(region->start + offset, size, PROT_READ, file, file_offset);
}

bool tpi_map_shared_region(tpi_region *region, int file, size_t offset, size_t size)
{
    if (!reserve(region, size, TPI_GUARD_SIZE, false))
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
