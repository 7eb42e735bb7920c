/* The program and the shared libraries that it has loaded. */
#include "os/module.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <gelf.h>
#include <link.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

/* musl gives the program's own name, where glibc gives none. */
static const char *path_of(const struct dl_phdr_info *module)
{
    return (uintptr_t)module->dlpi_phdr == getauxval(AT_PHDR) ? "" : module->dlpi_name;
}

static int find_segment(struct dl_phdr_info *module, size_t size __attribute__((unused)),
                        void *context)
{
    tpi_loaded_segment *const wanted = context;
    tpi_loaded_segment found = {.path = path_of(module), .base = module->dlpi_addr};
    for (size_t i = 0; i < module->dlpi_phnum; i++) {
        const Elf64_Phdr *const header = &module->dlpi_phdr[i];
        const uintptr_t begin = found.base + header->p_vaddr;
        if (header->p_type == PT_GNU_EH_FRAME)
            found.frame_header = (const uint8_t *)begin;
        if (header->p_type == PT_DYNAMIC)
            found.dynamic = (const Elf64_Dyn *)begin;
        if (header->p_type == PT_LOAD && wanted->span.begin - begin < header->p_memsz) {
            found.span = (tpi_span){begin, begin + header->p_memsz};
            found.is_code = header->p_flags & PF_X;
        }
    }
    if (found.span.end)
        *wanted = found;
    return found.span.end != 0;
}

bool tpi_find_segment(uintptr_t address, tpi_loaded_segment *segment)
{
    *segment = (tpi_loaded_segment){.span.begin = address};
    return dl_iterate_phdr(find_segment, segment);
}

static int read_unloads(struct dl_phdr_info *module, size_t size __attribute__((unused)),
                        void *count)
{
    *(uint64_t *)count = module->dlpi_subs;
    return true;
}

uint64_t tpi_count_unloads(void)
{
    uint64_t count = 0;
    dl_iterate_phdr(read_unloads, &count);
    return count;
}

bool tpi_follow_slot(const tpi_loaded_segment *segment, uintptr_t slot, uintptr_t *function)
{
    /* Some loaders have added the base to the addresses among these: glibc's, except on riscv64. */
    uintptr_t tags[DT_JMPREL + 1] = {0};
    for (const Elf64_Dyn *entry = segment->dynamic; entry && entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag <= DT_JMPREL)
            tags[entry->d_tag] = entry->d_un.d_ptr;
    const uintptr_t base = tags[DT_STRTAB] < segment->base ? segment->base : 0;
    tags[DT_JMPREL] += base;
    tags[DT_SYMTAB] += base;
    tags[DT_STRTAB] += base;
    for (size_t i = 0; i < tags[DT_PLTRELSZ] / sizeof(Elf64_Rela); i++) {
        const Elf64_Rela *const row = (const Elf64_Rela *)tags[DT_JMPREL] + i;
        if (segment->base + row->r_offset != slot)
            continue;
        const Elf64_Sym *const symbol =
            (const Elf64_Sym *)tags[DT_SYMTAB] + ELF64_R_SYM(row->r_info);
        const uintptr_t own = symbol->st_shndx != SHN_UNDEF ? segment->base + symbol->st_value : 0;
        *function = *(const uintptr_t *)slot;
        /* Until it is bound, the slot leads back into the table. */
        if (*function < segment->span.begin || *function >= segment->span.end || *function == own ||
            !symbol->st_name)
            return true;
        *function = (uintptr_t)dlsym(RTLD_DEFAULT, (const char *)tags[DT_STRTAB] + symbol->st_name);
        if (!*function && dlerror() && ELF64_ST_TYPE(symbol->st_info) == STT_FUNC)
            *function = own;
        return true;
    }
    return false;
}

void tpi_put_function(tpi_bytes *out, tpi_function *function)
{
    tpi_loaded_segment found = {0};
    if (function && !tpi_find_segment((uintptr_t)function, &found))
        out->failed = true;
    tpi_put_text(out, found.path);
    tpi_put_number(out, (uintptr_t)function - found.base);
}

tpi_function *tpi_take_function(tpi_cursor *in)
{
    const char *const path = tpi_take_text(in);
    const uintptr_t offset = tpi_take_number(in);
    if (!path)
        return NULL;
    void *const handle = dlopen(*path ? path : NULL, RTLD_LAZY);
    struct link_map *module;
    if (handle && dlinfo(handle, RTLD_DI_LINKMAP, &module) == 0)
        return (tpi_function *)(module->l_addr + offset);
    in->failed = true;
    return NULL;
}

typedef struct section_search {
    const char *prefix;
    tpi_section_visitor *visit;
    void *context;
} section_search;

static int visit_module(struct dl_phdr_info *module, size_t size __attribute__((unused)),
                        void *context)
{
    const section_search *const search = context;
    const int descriptor =
        open(*path_of(module) ? path_of(module) : "/proc/self/exe", O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    Elf *const file = elf_begin(descriptor, ELF_C_READ, NULL);
    size_t names = 0;
    elf_getshdrstrndx(file, &names);
    for (Elf_Scn *section = NULL; (section = elf_nextscn(file, section));) {
        GElf_Shdr header;
        const char *const name =
            gelf_getshdr(section, &header) ? elf_strptr(file, names, header.sh_name) : NULL;
        if (name && strncmp(name, search->prefix, strlen(search->prefix)) == 0)
            search->visit(name, (void *)(module->dlpi_addr + header.sh_addr), header.sh_size,
                          search->context);
    }
    elf_end(file);
    close(descriptor);
    return false;
}

void tpi_visit_sections(const char *prefix, tpi_section_visitor *visit, void *context)
{
    elf_version(EV_CURRENT);
    dl_iterate_phdr(visit_module, &(section_search){prefix, visit, context});
}
