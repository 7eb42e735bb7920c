/* Finds source lines with libdw, which is opened here so that it slows no other process's start. */
#include "os/lines.h"

#include "base/arithmetic.h"

#include <dlfcn.h>
#include <dwarf.h>
#include <elfutils/libdw.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

/* clang-format off */
#define FUNCTIONS(X)                                                                     \
    X(begin_elf) X(get_units) X(haspc) X(getsrclines) X(getsrcfiles) X(getsrcdirs)       \
    X(onesrcline) X(lineaddr) X(lineno) X(linesrc) X(lineendsequence) X(child)           \
    X(siblingof) X(attr) X(formudata) X(filesrc)
/* clang-format on */
#define DECLARE(name) __typeof__(dwarf_##name) *(name);
#define FIND(name) dw.name = (__typeof__(dw.name))(uintptr_t)dlsym(dw.library, "dwarf_" #name);

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
    void *library;
    FUNCTIONS(DECLARE)
} dw;

static bool open_lines(tpi_module_file *file)
{
    if (!dw.library && (dw.library = dlopen("libdw.so.1", RTLD_LAZY))) {
        FUNCTIONS(FIND)
    }
    if (dw.library && !file->lines)
        file->lines = dw.begin_elf(file->elf, DWARF_C_READ, NULL);
    return file->lines;
}

static Dwarf_Addr address_of(Dwarf_Lines *rows, size_t index)
{
    Dwarf_Addr address = 0;
    dw.lineaddr(dw.onesrcline(rows, index), &address);
    return address;
}

static bool is_system_header(const char *source)
{
    return strncmp(source, "/usr/", strlen("/usr/")) == 0 && strstr(source, "/include/");
}

/* An intrinsic is a function in a system header. This finds the line that it was inlined into. */
static void find_caller(Dwarf_Die scope, Dwarf_Files *sources, Dwarf_Addr address,
                        const char **source, int *line)
{
    for (int ended = dw.child(&scope, &scope); !ended;) {
        const bool holds = dw.haspc(&scope, address) > 0;
        Dwarf_Attribute attribute;
        Dwarf_Word file;
        Dwarf_Word number;
        const char *caller;
        if (holds && !dw.formudata(dw.attr(&scope, DW_AT_call_file, &attribute), &file) &&
            !dw.formudata(dw.attr(&scope, DW_AT_call_line, &attribute), &number) &&
            (caller = dw.filesrc(sources, file, NULL, NULL)) && !is_system_header(caller)) {
            *source = caller;
            *line = (int)number;
        }
        ended = (holds ? dw.child : dw.siblingof)(&scope, &scope);
    }
}

static void visit_unit(Dwarf_Die *unit, tpi_span span, tpi_line_visitor *visit, void *context)
{
    Dwarf_Lines *rows;
    Dwarf_Files *sources;
    const char *const *folders; /* the first is where the unit was compiled */
    size_t count;
    if (dw.getsrcfiles(unit, &sources, &count) || dw.getsrcdirs(sources, &folders, &count) ||
        dw.getsrclines(unit, &rows, &count))
        return;
    size_t index = 0;
    for (size_t high = count; index < high;) {
        const size_t middle = index + (high - index) / 2;
        if (address_of(rows, middle) < span.begin)
            index = middle + 1;
        else
            high = middle;
    }
    index -= index && address_of(rows, index) != span.begin;
    for (; index < count && address_of(rows, index) < span.end; index++) {
        Dwarf_Line *const row = dw.onesrcline(rows, index);
        const char *source = dw.linesrc(row, NULL, NULL);
        bool is_end;
        int line;
        /* Of several rows at one address, only the last has code. */
        if (index + 1 < count && address_of(rows, index + 1) == address_of(rows, index))
            continue;
        if (!source || dw.lineendsequence(row, &is_end) || is_end || dw.lineno(row, &line) || !line)
            continue;
        if (is_system_header(source))
            find_caller(*unit, sources, tpi_max(address_of(rows, index), span.begin), &source,
                        &line);
        const bool is_relative = *source != '/' && folders[0];
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s%s%s", is_relative ? folders[0] : "", is_relative ? "/" : "",
                 source);
        visit(path, (unsigned)line, context);
    }
}

void tpi_visit_lines(tpi_module_file *file, tpi_span span, tpi_line_visitor *visit, void *context)
{
    pthread_mutex_lock(&lock);
    Dwarf_Die unit;
    /* clang writes no index of addresses, so each unit is asked. */
    if (file->has_lines && open_lines(file))
        for (Dwarf_CU *at = NULL; !dw.get_units(file->lines, at, &at, NULL, NULL, &unit, NULL);)
            if (dw.haspc(&unit, span.begin) > 0 || dw.haspc(&unit, span.end - 1) > 0)
                visit_unit(&unit, span, visit, context);
    pthread_mutex_unlock(&lock);
}
