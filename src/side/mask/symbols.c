/* Reads and edits the ELF tables of an object that the dynamic loader has just mapped. */
#include "side/mask/symbols.h"

#include "os/patch.h"

#include <dlfcn.h>
#include <string.h>
#include <sys/mman.h>

tpi_segments tpi_segments_of(const struct link_map *object)
{
    Dl_info info;
    if (!dladdr(object->l_ld, &info))
        return (tpi_segments){0};
    const Elf64_Ehdr *const header = info.dli_fbase;
    const Elf64_Phdr *const first = (const void *)((const char *)header + header->e_phoff);
    return (tpi_segments){first, first + header->e_phnum};
}

int tpi_segment_protection(const Elf64_Phdr *segment)
{
    return PROT_READ | (segment->p_flags & PF_W ? PROT_WRITE : 0) |
           (segment->p_flags & PF_X ? PROT_EXEC : 0);
}

static int protection_at(const struct link_map *object, const void *address)
{
    const tpi_segments segments = tpi_segments_of(object);
    for (const Elf64_Phdr *segment = segments.begin; segment != segments.end; segment++)
        if (segment->p_type == PT_LOAD &&
            (uintptr_t)address - object->l_addr - segment->p_vaddr < segment->p_memsz)
            return tpi_segment_protection(segment);
    return PROT_READ;
}

/* The loader has already added the load address to these entries. */
static void *dynamic_table(const struct link_map *object, Elf64_Sxword tag)
{
    for (const Elf64_Dyn *entry = object->l_ld; entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == tag)
            return (void *)entry->d_un.d_ptr;
    return NULL;
}

static uint32_t gnu_hash(const char *name)
{
    uint32_t hash = 5381;
    for (; *name; name++)
        hash = hash * 33 + (unsigned char)*name;
    return hash;
}

typedef struct gnu_hash_table {
    uint32_t bucket_count;
    uint32_t first_symbol;
    uint32_t filter_words;
    uint32_t filter_shift;
    uint64_t filter[]; /* then the buckets, then the chains */
} gnu_hash_table;

tpi_function tpi_redirect_symbol(const struct link_map *object, const char *name,
                                 tpi_function replacement)
{
    const gnu_hash_table *const table = dynamic_table(object, DT_GNU_HASH);
    Elf64_Sym *const symbols = dynamic_table(object, DT_SYMTAB);
    const char *const names = dynamic_table(object, DT_STRTAB);
    if (!table || !symbols || !names)
        return NULL;

    const uint32_t *const buckets = (const uint32_t *)(table->filter + table->filter_words);
    const uint32_t *const chains = buckets + table->bucket_count;
    const Elf64_Addr value = (uintptr_t)replacement - object->l_addr;
    tpi_function original = NULL;
    /* A name has one symbol for each of its versions. An odd hash ends the chain. */
    for (uint32_t i = buckets[gnu_hash(name) % table->bucket_count]; i != 0; i++) {
        if (strcmp(names + symbols[i].st_name, name) == 0) {
            original = (tpi_function)(object->l_addr + symbols[i].st_value);
            if (!tpi_patch(&symbols[i].st_value, &value, sizeof value,
                           protection_at(object, symbols)))
                return NULL;
        }
        if (chains[i - table->first_symbol] & 1)
            break;
    }
    return original;
}
