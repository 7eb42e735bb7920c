/* Reads the names of functions and labels from ELF files. dladdr knows only exported ones. */
#include "os/symbol.h"

#include "os/module.h"

#include <errno.h>
#include <fcntl.h>
#include <gelf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A fork could inherit a lock that is held, so the list only grows, by an atomic operation. */
static tpi_module_file *files;

/* Assemblers often give a function neither a type nor a size. Arm's mark code and data by names
 * that start with a dollar. */
static void add_symbol(tpi_module_file *file, const GElf_Sym *symbol, const char *name)
{
    const int type = GELF_ST_TYPE(symbol->st_info);
    const bool is_local = GELF_ST_BIND(symbol->st_info) == STB_LOCAL;
    GElf_Shdr section;
    if (!name || !*name || *name == '$' || (type != STT_FUNC && type != STT_NOTYPE) ||
        !gelf_getshdr(elf_getscn(file->elf, symbol->st_shndx), &section) ||
        !(section.sh_flags & SHF_EXECINSTR) || (file->is_stripped && !symbol->st_size))
        return;
    const uintptr_t end =
        symbol->st_size ? symbol->st_value + symbol->st_size : section.sh_addr + section.sh_size;
    file->symbols[file->symbol_count++] =
        (tpi_symbol){{symbol->st_value, end}, name, type == STT_NOTYPE && is_local, is_local};
}

static int compare_symbols(const void *left, const void *right)
{
    const tpi_symbol *const a = left;
    const tpi_symbol *const b = right;
    if (a->span.begin != b->span.begin)
        return a->span.begin < b->span.begin ? -1 : 1;
    return a->is_label != b->is_label ? b->is_label - a->is_label : strcmp(b->name, a->name);
}

static void read_symbols(tpi_module_file *file, Elf_Scn *table)
{
    GElf_Shdr header;
    Elf_Data *const rows = elf_getdata(table, NULL);
    if (!rows || !gelf_getshdr(table, &header) ||
        !(file->symbols = calloc(header.sh_size / sizeof(GElf_Sym), sizeof(tpi_symbol))))
        return;
    GElf_Sym row;
    for (int i = 0; gelf_getsym(rows, i, &row); i++)
        add_symbol(file, &row, elf_strptr(file->elf, header.sh_link, row.st_name));
    qsort(file->symbols, file->symbol_count, sizeof(tpi_symbol), compare_symbols);
    uintptr_t function = UINTPTR_MAX; /* the start of the latest one that was passed */
    uintptr_t limit = UINTPTR_MAX;
    for (size_t i = file->symbol_count; i-- > 0;) {
        tpi_span *const span = &file->symbols[i].span;
        limit = span->begin < function ? function : limit;
        span->end = span->end < limit ? span->end : limit;
        function = file->symbols[i].is_label ? function : span->begin;
    }
}

static void read_file(tpi_module_file *file)
{
    const int descriptor = open(*file->path ? file->path : "/proc/self/exe", O_RDONLY | O_CLOEXEC);
    elf_version(EV_CURRENT);
    file->elf = elf_begin(descriptor, ELF_C_READ_MMAP, NULL);
    file->is_stripped = true;
    size_t names = 0;
    elf_getshdrstrndx(file->elf, &names);
    Elf_Scn *table = NULL;
    GElf_Shdr header;
    for (Elf_Scn *section = NULL;
         gelf_getshdr(section = elf_nextscn(file->elf, section), &header);) {
        const char *const name = elf_strptr(file->elf, names, header.sh_name);
        file->has_lines |= name && strcmp(name, ".debug_line") == 0;
        file->is_stripped &= header.sh_type != SHT_SYMTAB;
        if (header.sh_type == SHT_SYMTAB || (header.sh_type == SHT_DYNSYM && !table))
            table = section;
    }
    read_symbols(file, table);
    elf_cntl(file->elf, ELF_C_FDDONE);
    if (descriptor >= 0)
        close(descriptor);
}

tpi_module_file *tpi_read_module(const char *path)
{
    tpi_module_file *file = __atomic_load_n(&files, __ATOMIC_ACQUIRE);
    while (file && strcmp(file->path, path) != 0)
        file = file->next;
    if (file || !(file = calloc(1, sizeof *file + strlen(path) + 1)))
        return file;
    memcpy(file->path, path, strlen(path));
    read_file(file);
    while (!__atomic_compare_exchange_n(&files, &file->next, file, false, __ATOMIC_RELEASE,
                                        __ATOMIC_RELAXED))
        continue;
    return file;
}

const tpi_symbol *tpi_symbol_at(const tpi_module_file *file, uintptr_t address, bool takes_labels)
{
    size_t low = 0;
    for (size_t high = file ? file->symbol_count : 0; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (file->symbols[middle].span.begin <= address)
            low = middle + 1;
        else
            high = middle;
    }
    while (low && file->symbols[low - 1].is_label && !takes_labels)
        low--;
    return low && address < file->symbols[low - 1].span.end ? &file->symbols[low - 1] : NULL;
}

void tpi_name_place(const tpi_module_file *file, uintptr_t address, char *text, size_t size)
{
    const tpi_symbol *const symbol = tpi_symbol_at(file, address, true);
    const char *const module = *file->path ? basename(file->path) : program_invocation_short_name;
    snprintf(text, size, "%s+0x%lx", symbol ? symbol->name : module,
             address - (symbol ? symbol->span.begin : 0));
}

void tpi_name_address(const void *address, char *text, size_t size)
{
    tpi_loaded_segment segment;
    const tpi_module_file *const file =
        tpi_find_segment((uintptr_t)address, &segment) ? tpi_read_module(segment.path) : NULL;
    if (file)
        tpi_name_place(file, (uintptr_t)address - segment.base, text, size);
    else
        snprintf(text, size, "%p", address);
}
