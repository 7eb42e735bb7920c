/* The program and the shared libraries that it has loaded. */
#include "os/module.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <gelf.h>
#include <link.h>
#include <string.h>
#include <unistd.h>

typedef struct place {
    uintptr_t address; /* made relative to the module, once that is found */
    const char *module;
} place;

static int find_module(struct dl_phdr_info *module, size_t size __attribute__((unused)),
                       void *context)
{
    place *const self = context;
    const uintptr_t offset = self->address - module->dlpi_addr;
    for (size_t i = 0; i < module->dlpi_phnum; i++) {
        const ElfW(Phdr) *const segment = &module->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD && offset - segment->p_vaddr < segment->p_memsz) {
            *self = (place){offset, module->dlpi_name};
            return true;
        }
    }
    return false;
}

void tpi_put_function(tpi_bytes *out, tpi_function *function)
{
    place found = {(uintptr_t)function, NULL};
    if (function && !dl_iterate_phdr(find_module, &found))
        out->failed = true;
    tpi_put_text(out, found.module);
    tpi_put_number(out, found.address);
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
        open(*module->dlpi_name ? module->dlpi_name : "/proc/self/exe", O_RDONLY | O_CLOEXEC);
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
