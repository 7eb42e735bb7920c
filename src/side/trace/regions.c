/* The executable segments of this process, and whose code each holds. */
#include "side/trace/regions.h"

#include "os/symbol.h"

#include <fnmatch.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <xxhash.h>

/* Present only in a program built with a sanitizer. */
extern void __sanitizer_set_report_path(const char *path) __attribute__((weak));

static tpi_owner owner_of(const char *path)
{
    static const char runtimes[] = "@(ld-linux*|linux-vdso*|libpthread.*|libgcc_s.*|libstdc++.*|"
                                   "libc++*|libgomp.*|libomp.*|lib@(a|l|ub)san.*|libclang_rt.*|"
                                   "vgpreload_*)";
    const char *const name = basename(path);
    if (!*name)
        return TPI_OWNER_PROGRAM;
    if (fnmatch("libc.so*", name, 0) == 0)
        return TPI_OWNER_LIBC;
    return fnmatch(runtimes, name, FNM_EXTMATCH) == 0 ? TPI_OWNER_RUNTIME : TPI_OWNER_LIBRARY;
}

static tpi_code_region region_of(const struct dl_phdr_info *object, const Elf64_Phdr *segment)
{
    const uintptr_t page_mask = (uintptr_t)getpagesize() - 1;
    const uintptr_t begin = object->dlpi_addr + segment->p_vaddr;
    const bool is_harness =
        *object->dlpi_name && (uintptr_t)tpi_list_regions - begin < segment->p_memsz;
    return (tpi_code_region){
        .begin = begin & ~page_mask,
        .end = (begin + segment->p_memsz + page_mask) & ~page_mask,
        .name = XXH64(object->dlpi_name, strlen(object->dlpi_name), segment->p_vaddr),
        .protection = PROT_READ | PROT_EXEC | (segment->p_flags & PF_W ? PROT_WRITE : 0),
        .owner = is_harness ? TPI_OWNER_HARNESS : owner_of(object->dlpi_name),
    };
}

static bool add_region(tpi_code_regions *regions, tpi_code_region region)
{
    tpi_code_region *const items = reallocarray(regions->items, regions->count + 1, sizeof *items);
    if (!items)
        return false;
    regions->items = items;
    items[regions->count++] = region;
    return true;
}

/* Clang links a sanitizer's runtime into the program, in one piece. */
static tpi_span linked_runtime(void)
{
    static bool is_known;
    static tpi_span span;
    if (!is_known && __sanitizer_set_report_path)
        span = tpi_span_of_functions(
            "@(__interceptor_*|__ubsan_handle_*|_ZN11__sanitizer*|_ZN6__asan*)");
    is_known = true;
    return span;
}

static bool add_program(tpi_code_regions *regions, tpi_code_region whole, uintptr_t base)
{
    const uintptr_t page_mask = (uintptr_t)getpagesize() - 1;
    const tpi_span span = linked_runtime();
    tpi_code_region before = whole;
    tpi_code_region runtime = whole;
    tpi_code_region after = whole;
    before.end = runtime.begin = (base + span.begin + page_mask) & ~page_mask;
    after.begin = runtime.end = (base + span.end) & ~page_mask;
    if (runtime.begin >= runtime.end || runtime.begin < whole.begin || runtime.end > whole.end)
        return add_region(regions, whole);
    runtime.owner = TPI_OWNER_RUNTIME;
    after.name++;
    return add_region(regions, before) && add_region(regions, runtime) &&
           add_region(regions, after);
}

static int add_object(struct dl_phdr_info *object, size_t size, void *regions)
{
    (void)size;
    for (size_t i = 0; i < object->dlpi_phnum; i++) {
        const Elf64_Phdr *const segment = &object->dlpi_phdr[i];
        if (segment->p_type != PT_LOAD || !(segment->p_flags & PF_X))
            continue;
        const tpi_code_region region = region_of(object, segment);
        if (region.owner == TPI_OWNER_PROGRAM ? !add_program(regions, region, object->dlpi_addr)
                                              : !add_region(regions, region))
            return 1;
    }
    return 0;
}

bool tpi_list_regions(tpi_code_regions *regions)
{
    *regions = (tpi_code_regions){0};
    return dl_iterate_phdr(add_object, regions) == 0;
}
