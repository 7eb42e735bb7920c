/* Reads the names of functions from ELF files. dladdr alone knows only exported ones. */
#include "os/symbol.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <gelf.h>
#include <link.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* Assemblers often give a function neither a type nor a size. */
static bool is_function(const GElf_Sym *symbol)
{
    const int type = GELF_ST_TYPE(symbol->st_info);
    const bool is_label = type == STT_NOTYPE && GELF_ST_BIND(symbol->st_info) == STB_GLOBAL;
    return symbol->st_shndx != SHN_UNDEF && (type == STT_FUNC || is_label);
}

typedef void function_visitor(const char *name, const GElf_Sym *symbol, void *context);

static void visit_table(Elf *file, Elf_Scn *section, function_visitor *visit, void *context)
{
    GElf_Shdr header;
    if (!gelf_getshdr(section, &header) ||
        (header.sh_type != SHT_SYMTAB && header.sh_type != SHT_DYNSYM))
        return;
    Elf_Data *const table = elf_getdata(section, NULL);
    GElf_Sym symbol;
    for (int i = 0; gelf_getsym(table, i, &symbol); i++) {
        const char *const name = elf_strptr(file, header.sh_link, symbol.st_name);
        if (name && is_function(&symbol))
            visit(name, &symbol, context);
    }
}

/* `path` is as the loader gives it: empty for the program. */
static void visit_functions(const char *path, function_visitor *visit, void *context)
{
    const int descriptor = open(*path ? path : "/proc/self/exe", O_RDONLY | O_CLOEXEC);
    elf_version(EV_CURRENT);
    Elf *const file = elf_begin(descriptor, ELF_C_READ_MMAP, NULL);
    for (Elf_Scn *section = NULL; (section = elf_nextscn(file, section));)
        visit_table(file, section, visit, context);
    elf_end(file);
    if (descriptor >= 0)
        close(descriptor);
}

typedef struct naming {
    GElf_Addr offset;
    GElf_Addr start;
    const char *module;
    char *text;
    size_t size;
} naming;

/* The last function that starts at or before the offset names it, unless it also ends there. */
static void name_by_nearest(const char *name, const GElf_Sym *symbol, void *context)
{
    naming *const self = context;
    if (symbol->st_value > self->offset || symbol->st_value <= self->start)
        return;
    self->start = symbol->st_value;
    const bool holds = !symbol->st_size || self->offset < self->start + symbol->st_size;
    snprintf(self->text, self->size, "%s+0x%lx", holds ? name : self->module,
             holds ? self->offset - self->start : self->offset);
}

void tpi_name_address(const void *address, char *text, size_t size)
{
    Dl_info info;
    struct link_map *module;
    if (!dladdr1(address, &info, (void **)&module, RTLD_DL_LINKMAP)) {
        snprintf(text, size, "%p", address);
        return;
    }
    naming self = {(GElf_Addr)address - module->l_addr, 0, basename(info.dli_fname), text, size};
    snprintf(text, size, "%s+0x%lx", self.module, self.offset);
    visit_functions(module->l_name, name_by_nearest, &self);
}

typedef struct spanning {
    const char *pattern;
    tpi_span span;
} spanning;

static void widen_span(const char *name, const GElf_Sym *symbol, void *context)
{
    spanning *const self = context;
    if (fnmatch(self->pattern, name, FNM_EXTMATCH) != 0)
        return;
    if (!self->span.end || symbol->st_value < self->span.begin)
        self->span.begin = symbol->st_value;
    if (symbol->st_value + symbol->st_size > self->span.end)
        self->span.end = symbol->st_value + symbol->st_size;
}

tpi_span tpi_span_of_functions(const char *pattern)
{
    spanning self = {.pattern = pattern};
    visit_functions("", widen_span, &self);
    return self.span;
}
