/* Line coverage of the tiers' code. A line's count is the number of verdicts that ran any of it. */
#include "report/lcov.h"

#include "base/bytes.h"
#include "os/lines.h"

#include <stdlib.h>

typedef struct line {
    size_t source; /* where its path is in `sources` */
    unsigned number;
    size_t ran_in; /* the number of a verdict, from 1; or 0 */
} line;

typedef struct listing {
    tpi_bytes sources;
    tpi_bytes lines;
    line latest;
} listing;

static void add_line(const char *source, unsigned number, void *context)
{
    listing *const self = context;
    const char *const paths = (const char *)self->sources.bytes;
    size_t *const at = &self->latest.source;
    /* The format has no way to write such a name. */
    if (strchr(source, '\n'))
        return;
    if (*at < self->sources.size && strcmp(paths + *at, source) != 0)
        for (*at = 0; *at < self->sources.size && strcmp(paths + *at, source) != 0;)
            *at += strlen(paths + *at) + 1;
    if (*at == self->sources.size)
        tpi_put_bytes(&self->sources, source, strlen(source) + 1);
    self->latest.number = number;
    tpi_put_bytes(&self->lines, &self->latest, sizeof(line));
}

static int compare_lines(const void *left, const void *right)
{
    const line *const a = left;
    const line *const b = right;
    if (a->source != b->source)
        return a->source < b->source ? -1 : 1;
    if (a->number != b->number)
        return a->number < b->number ? -1 : 1;
    return (a->ran_in > b->ran_in) - (a->ran_in < b->ran_in);
}

/* Returns the first line of the next source. */
static const line *write_source(FILE *out, const char *path, const line *first, const line *end)
{
    size_t found = 0;
    size_t hit = 0;
    const line *at = first;
    fprintf(out, "TN:\nSF:%s\n", path);
    while (at < end && at->source == first->source) {
        const line *const same = at;
        size_t count = 0;
        for (; at < end && at->source == same->source && at->number == same->number; at++)
            count += at->ran_in != (at == same ? 0 : at[-1].ran_in);
        fprintf(out, "DA:%u,%zu\n", same->number, count);
        found++;
        hit += count > 0;
    }
    fprintf(out, "LF:%zu\nLH:%zu\nend_of_record\n", found, hit);
    return at;
}

bool tpi_write_lcov(FILE *out, const tpi_report *report)
{
    listing self = {0};
    for (size_t i = 0; i < report->count; i++) {
        const tpi_coverage *const coverage = &report->verdicts[i].coverage;
        tpi_module_file *file = NULL;
        for (size_t j = 0; j < coverage->range_count; j++) {
            const tpi_code_range *const range = &coverage->ranges[j];
            file = range->file[0] ? tpi_read_module(range->file) : file;
            self.latest.ran_in = range->ran ? i + 1 : 0;
            if (file)
                tpi_visit_lines(file, (tpi_span){range->begin, range->end}, add_line, &self);
        }
    }
    const bool is_whole = !self.sources.failed && !self.lines.failed;
    if (is_whole && self.lines.size) {
        const line *at = (const line *)self.lines.bytes;
        const line *const end = at + self.lines.size / sizeof *at;
        qsort(self.lines.bytes, (size_t)(end - at), sizeof *at, compare_lines);
        while (at < end)
            at = write_source(out, (const char *)self.sources.bytes + at->source, at, end);
    }
    free(self.sources.bytes);
    free(self.lines.bytes);
    return is_whole;
}
