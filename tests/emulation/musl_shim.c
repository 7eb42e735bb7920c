/* Debian has no library for musl but the C library. Its glibc builds of Jansson, zlib, elfutils and
 * Zydis load under musl once they find these functions, which fortified code calls. So does
 * gcc's unwinder. */
#include <link.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* NOLINTBEGIN(bugprone-reserved-identifier, clang-analyzer-security.insecureAPI.strcpy): the names
 * and the meanings are glibc's. */
#define UNUSED __attribute__((unused))

#define FORMATS(call)       \
    va_list list;           \
    va_start(list, format); \
    const int count = call; \
    va_end(list);           \
    return count

int __vsnprintf_chk(char *text, size_t size, int flag UNUSED, size_t room UNUSED,
                    const char *format, va_list list)
{
    return vsnprintf(text, size, format, list);
}

int __snprintf_chk(char *text, size_t size, int flag UNUSED, size_t room UNUSED, const char *format,
                   ...)
{
    FORMATS(vsnprintf(text, size, format, list));
}

int __sprintf_chk(char *text, int flag UNUSED, size_t room UNUSED, const char *format, ...)
{
    FORMATS(vsprintf(text, format, list));
}

int __asprintf_chk(char **text, int flag UNUSED, const char *format, ...)
{
    FORMATS(vasprintf(text, format, list));
}

char *__strncpy_chk(char *to, const char *from, size_t size, size_t room UNUSED)
{
    return strncpy(to, from, size);
}

void *rawmemchr(const void *bytes, int value)
{
    const char *at = bytes;
    while (*at != (char)value)
        at++;
    return (void *)at;
}

/* The start of glibc's struct dl_find_object. */
typedef struct found_object {
    unsigned long long flags;
    uintptr_t begin;
    uintptr_t end;
    void *module;
    uintptr_t frame_header;
} found_object;

static int find_object(struct dl_phdr_info *module, size_t size UNUSED, void *context)
{
    found_object *const found = context;
    int holds = 0;
    for (const Elf64_Phdr *at = module->dlpi_phdr; at < module->dlpi_phdr + module->dlpi_phnum;
         at++) {
        const uintptr_t begin = module->dlpi_addr + at->p_vaddr;
        holds |= at->p_type == PT_LOAD && found->begin - begin < at->p_memsz;
        if (at->p_type == PT_GNU_EH_FRAME)
            found->frame_header = begin;
    }
    return holds;
}

int find_object_at(void *address, found_object *found) __asm__("_dl_find_object");
int find_object_at(void *address, found_object *found)
{
    *found = (found_object){.begin = (uintptr_t)address};
    return dl_iterate_phdr(find_object, found) ? 0 : -1;
}
/* NOLINTEND(bugprone-reserved-identifier, clang-analyzer-security.insecureAPI.strcpy) */
