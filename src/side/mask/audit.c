/* The LD_AUDIT module that makes the CPU look older to the process that loads it.
 *
 * The dynamic loader shows it each object before any of that object's code runs, ifunc resolvers
 * included. It turns each CPUID and XGETBV there into an instruction that traps. */
#include "os/patch.h"
#include "side/mask/children.h"
#include "side/mask/features.h"
#include "side/mask/sites.h"
#include "side/mask/symbols.h"
#include "side/mask/trap.h"

#include <errno.h>
#include <gnu/lib-names.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define EXPORTED __attribute__((visibility("default")))

/* Ends the process, because these hooks cannot return an error to the loader. If it ran on with
 * only some code masked, a test could pass without running the tier that it names. */
static _Noreturn void give_up(const char *action, const char *object)
{
    dprintf(STDERR_FILENO, "tierparity: the CPUID mask cannot %s %s: %s\n", action,
            *object ? object : "the program", strerror(errno));
    _exit(EXIT_FAILURE);
}

/* The scan has mapped every page in, which makes each later mprotect of a large library slow. A
 * small one is left alone, for the sake of a debugger's breakpoints. */
static void release(const tpi_code *code)
{
    const ptrdiff_t large = 4 << 20;
    uint8_t *const first_page = code->begin - (uintptr_t)code->begin % (size_t)getpagesize();
    if (code->end - first_page >= large)
        madvise(first_page, (size_t)(code->end - first_page), MADV_DONTNEED);
}

/* Patches from the last site to the first. Finding a site decodes the code before it, which must
 * not have been patched yet. */
static bool patch_from(const tpi_code *code, uint8_t *from, int protection)
{
    static const uint8_t trap = TPI_TRAP_BYTE;
    uint8_t *const site = tpi_next_site(code, from);
    if (site)
        return patch_from(code, site + 1, protection) && tpi_patch(site, &trap, 1, protection);
    release(code);
    return true;
}

static void patch_object(const struct link_map *object)
{
    const tpi_segments segments = tpi_segments_of(object);
    if (!segments.begin)
        give_up("find the code of", object->l_name);

    tpi_code code = {0};
    for (const Elf64_Phdr *segment = segments.begin; segment != segments.end; segment++)
        if (segment->p_type == PT_GNU_EH_FRAME)
            code.frame_header = (const uint8_t *)(object->l_addr + segment->p_vaddr);
    for (const Elf64_Phdr *segment = segments.begin; segment != segments.end; segment++) {
        if (segment->p_type != PT_LOAD || !(segment->p_flags & PF_X))
            continue;
        code.begin = (uint8_t *)(object->l_addr + segment->p_vaddr);
        code.end = code.begin + segment->p_filesz;
        if (!patch_from(&code, code.begin, tpi_segment_protection(segment)))
            give_up("change the code of", object->l_name);
    }
}

/* Returning 0 unloads the module, which the routed process then notices. */
EXPORTED unsigned la_version(unsigned version)
{
    const char *const name = getenv(TPI_MASK_VARIABLE);
    for (tp_tier tier = 0; name && tier < TP_TIER_COUNT; tier++)
        if (strcmp(name, tpi_tiers[tier].name) == 0 && tpi_trap_install(tier)) {
            tpi_open_mask_log();
            return version < LAV_CURRENT ? version : LAV_CURRENT;
        }
    return 0;
}

// NOLINTNEXTLINE(readability-non-const-parameter): <link.h> fixes the signature.
EXPORTED unsigned la_objopen(struct link_map *object, Lmid_t space, uintptr_t *cookie)
{
    (void)cookie;
    /* The loader has asked the CPU already, and follows GLIBC_TUNABLES. The vDSO is the kernel's.
     */
    const char *const name = basename(object->l_name);
    if (strcmp(name, LD_SO) == 0 || strcmp(name, "linux-vdso.so.1") == 0)
        return 0;
    patch_object(object);
    if (space != LM_ID_BASE || strcmp(name, LIBC_SO) != 0)
        return 0;
    if (!tpi_trap_defend(object))
        give_up("keep its SIGILL handler from", object->l_name);
    if (!tpi_watch_children(object))
        give_up("watch the programs that are started by", object->l_name);
    return 0;
}
