/* Reads the constants of marked instructions from their modules' files. */
#include "side/coverage/constants.h"

#include "arch/instruction.h"
#include "base/arithmetic.h"
#include "os/symbol.h"

#include <elf.h>
#include <libelf.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_DECODED = 1 << 15, /* instructions of one side */
    READ_WORDS = 2,         /* at each address: the lanes of a wider vector mostly repeat */
};

/* Code is decoded as if it lay here, which tells its relative addresses from its immediates. */
static const uintptr_t pretended_base = (uintptr_t)0x5a17 << 32;

typedef struct image {
    const uint8_t *bytes;
    size_t size;
    const Elf64_Phdr *segments;
    size_t segment_count;
} image;

static image image_of(const char *path)
{
    const tpi_module_file *const file = tpi_read_module(path);
    image self = {0};
    if (!file || !file->elf)
        return self;
    self.bytes = (const uint8_t *)elf_rawfile(file->elf, &self.size);
    self.segments = elf64_getphdr(file->elf);
    if (!self.bytes || !self.segments || elf_getphdrnum(file->elf, &self.segment_count) != 0)
        self.segment_count = 0;
    return self;
}

/* From an address in the file to the end of its segment; empty unless that is read-only. */
static tpi_cursor bytes_at(const image *self, uint64_t address)
{
    for (size_t i = 0; i < self->segment_count; i++) {
        const Elf64_Phdr *const segment = &self->segments[i];
        const uint64_t offset = address - segment->p_vaddr;
        if (segment->p_type == PT_LOAD && !(segment->p_flags & PF_W) &&
            offset < segment->p_filesz &&
            segment->p_filesz <= tpi_excess(self->size, segment->p_offset))
            return (tpi_cursor){self->bytes + segment->p_offset + offset,
                                segment->p_filesz - offset, false};
    }
    return (tpi_cursor){0};
}

static void read_instruction(tpi_constants *constants, const image *self, uint32_t address)
{
    const tpi_cursor code = bytes_at(self, address);
    tpi_instruction it;
    if (!code.size ||
        !tpi_decode(code.bytes, tpi_min(code.size, TPI_DECODED_BYTES), pretended_base + address,
                    NULL, &it) ||
        it.flow != TPI_GOES_ON || it.is_padding)
        return;
    if (it.immediate)
        tpi_add_number(&constants->immediates, it.immediate);
    if (it.data - pretended_base > UINT32_MAX) {
        /* A displacement may be a subtraction, as in a test of a range. */
        if (it.data)
            tpi_add_number(&constants->immediates, it.data);
        return;
    }
    tpi_cursor data = bytes_at(self, it.data - pretended_base);
    for (unsigned i = 0; i < READ_WORDS && data.size; i++) {
        uint64_t word = 0;
        tpi_take_bytes(&data, &word, tpi_min(data.size, sizeof word));
        tpi_add_number(&constants->words, word);
    }
}

void tpi_find_constants(tpi_constants *constants, const tpi_coverage_log *log, size_t first,
                        uint8_t flags)
{
    image images[TPI_MOST_MODULES] = {0};
    for (size_t i = 0; i < tpi_min(log->module_count, TPI_MOST_MODULES); i++)
        images[i] = image_of(log->modules[i]);
    const size_t count = tpi_min(log->mark_count, TPI_MOST_MARKS);
    for (size_t i = first, decoded = 0; i < count && decoded < MOST_DECODED; i++) {
        const tpi_code_mark mark = log->marks[i];
        if (mark.flags != flags)
            continue;
        read_instruction(constants, &images[mark.module % TPI_MOST_MODULES], mark.address);
        decoded++;
    }
    tpi_sort_numbers(&constants->immediates);
    tpi_sort_numbers(&constants->words);
}

size_t tpi_count_marks(const tpi_coverage_log *log, uint8_t flags)
{
    size_t count = 0;
    for (size_t i = 0; i < tpi_min(log->mark_count, TPI_MOST_MARKS); i++)
        count += log->marks[i].flags == flags;
    return count;
}

static int compare_numbers(const void *left, const void *right)
{
    const uint64_t a = *(const uint64_t *)left;
    const uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

void tpi_sort_numbers(tpi_bytes *list)
{
    const size_t count = tpi_number_count(list);
    if (!count)
        return;
    uint64_t *const numbers = (uint64_t *)(void *)list->bytes;
    qsort(numbers, count, sizeof *numbers, compare_numbers);
    size_t kept = 1;
    for (size_t i = 1; i < count; i++)
        if (numbers[i] != numbers[kept - 1])
            numbers[kept++] = numbers[i];
    list->size = kept * sizeof *numbers;
}
