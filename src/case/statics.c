/* Finds code that keeps changing static storage. */
#include "case/statics.h"

#include "base/arithmetic.h"
#include "case/call.h"
#include "case/context.h"

#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    ENOUGH_CHANGES = 3,
    MOST_MODULES = 4,
    /* Copying ends after both of these, which are counted over the life of the process. */
    LEAST_COPIES = 12,
    MOST_COPIED_BYTES = 32 << 20,
};

/* Present only in a program built with AddressSanitizer. */
extern const char *__asan_locate_address(void *address, char *name, size_t name_size, void **start,
                                         size_t *size) __attribute__((weak));

/* The pages of a module's last writable segment. */
typedef struct variables {
    uintptr_t start;
    size_t size;
    /* Each is as long as the pages, and takes memory only where it is used. */
    uint64_t *copy;
    uint8_t *changes;  /* of each byte */
    uint8_t *resident; /* for each page, whether it has ever been used */
} variables;

static struct {
    variables modules[MOST_MODULES];
    variables *copied; /* for the call that is under way */
    size_t copies;
    size_t copied_bytes;
} watch;

/* Before the search, `start` is an address in the module. */
static int find_variables(struct dl_phdr_info *module, size_t size __attribute__((unused)),
                          void *context)
{
    variables *const self = context;
    bool holds = false;
    uintptr_t start = UINTPTR_MAX;
    uintptr_t end = 0;
    for (const ElfW(Phdr) *segment = module->dlpi_phdr;
         segment < module->dlpi_phdr + module->dlpi_phnum; segment++) {
        const uintptr_t address = module->dlpi_addr + segment->p_vaddr;
        if (segment->p_type != PT_LOAD)
            continue;
        holds = holds || self->start - address < segment->p_memsz;
        /* An earlier writable segment is constant once it has been relocated. */
        if (segment->p_flags & PF_W) {
            start = address & -(uintptr_t)getpagesize();
            end = address + segment->p_memsz;
        }
    }
    if (holds)
        *self = (variables){.start = start,
                            .size = tpi_round_up(tpi_excess(end, start), (size_t)getpagesize())};
    return holds;
}

static variables *variables_beside(tp_function_ function)
{
    variables found = {.start = (uintptr_t)function};
    if (!dl_iterate_phdr(find_variables, &found) || !found.size)
        return NULL;
    variables *self = watch.modules;
    while (self < watch.modules + MOST_MODULES && self->size && self->start != found.start)
        self++;
    if (self == watch.modules + MOST_MODULES || self->size)
        return self < watch.modules + MOST_MODULES ? self : NULL;
    uint8_t *const memory = mmap(NULL, 3 * found.size, PROT_READ | PROT_WRITE,
                                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED)
        return NULL;
    *self = (variables){found.start, found.size, (void *)memory, memory + found.size,
                        memory + 2 * found.size};
    return self;
}

static bool is_within(uintptr_t address, const void *object, size_t size)
{
    return address - (uintptr_t)object < size;
}

/* The harness and a sanitizer may be linked into the same module, and change during a call. */
static bool is_the_programs(uintptr_t address)
{
    return !is_within(address, &tpi_calls, sizeof tpi_calls) &&
           !is_within(address, &tpi_context, sizeof tpi_context) &&
           !is_within(address, &watch, sizeof watch) &&
           (!__asan_locate_address ||
            strcmp(__asan_locate_address((void *)address, NULL, 0, NULL, NULL), "global") == 0);
}

static bool count_changes(variables *self, size_t word, uint64_t changed_bits)
{
    bool again = false;
    for (size_t at = word * sizeof changed_bits; changed_bits; at++, changed_bits >>= 8) {
        if (!(changed_bits & UINT8_MAX))
            continue;
        if (self->changes[at] < ENOUGH_CHANGES)
            self->changes[at]++;
        again = again || (self->changes[at] == ENOUGH_CHANGES && is_the_programs(self->start + at));
    }
    return again;
}

/* Brings the copy up to date. It reads between the variables too, where a sanitizer would object.
 */
__attribute__((no_sanitize("address", "thread"))) static bool update_copy(variables *self,
                                                                          bool counts)
{
    const size_t page_words = (size_t)getpagesize() / sizeof(uint64_t);
    const volatile uint64_t *const words = (const volatile uint64_t *)self->start;
    bool again = false;
    if (mincore((void *)self->start, self->size, self->resident) != 0)
        return false;
    for (size_t page = 0; page < self->size / sizeof *words / page_words; page++) {
        if (!(self->resident[page] & 1))
            continue;
        watch.copied_bytes += page_words * sizeof *words;
        for (size_t i = page * page_words; i < (page + 1) * page_words; i++) {
            const uint64_t word = words[i];
            if (word == self->copy[i])
                continue;
            again = (counts && count_changes(self, i, word ^ self->copy[i])) || again;
            self->copy[i] = word;
        }
    }
    return again;
}

void tpi_copy_statics(tp_function_ function)
{
    const bool has_budget = watch.copies++ < LEAST_COPIES || watch.copied_bytes < MOST_COPIED_BYTES;
    watch.copied = has_budget ? variables_beside(function) : NULL;
    if (watch.copied)
        update_copy(watch.copied, false);
}

bool tpi_statics_changed_again(void)
{
    variables *const copied = watch.copied;
    watch.copied = NULL;
    return copied && update_copy(copied, true);
}
