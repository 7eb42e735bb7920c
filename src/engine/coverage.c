/* Turns the marks that a search's sides have left into the coverage of each verdict. */
#include "engine/coverage.h"

#include "os/emulation.h"
#include "os/lines.h"
#include "os/scheduler.h"
#include "side/coverage/coverage.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct instruction {
    tpi_module_file *file;
    tpi_code_mark mark;
} instruction;

void tpi_plan_coverage(tpi_search *search, const char *obstacle)
{
    const tpi_job *const job = search->job;
    if (job->settings->replaying || job->debugger || job->soak.seconds > 0)
        return;
    if (!obstacle)
        obstacle = tpi_is_being_debugged() ? "the program is being debugged or traced"
                                           : tpi_prepare_coverage();
    search->side_options.covers = !obstacle;
    TPI_EACH_TIER(tier, obstacle ? job->running : 0)
        TPI_SET_TEXT(search->result->verdicts[tier].coverage.problem, obstacle);
}

/* The marks */

void tpi_gather_coverage(tpi_search *search, const tpi_side *side)
{
    const tpi_coverage_log *const log = side->coverage;
    if (!log || !(search->leaders & tpi_tier_bit(side->tier)))
        return;
    tpi_tier_run *const run = &search->runs[side->tier];
    if (log->problem[0])
        TPI_SET_TEXT(run->verdict->coverage.problem, log->problem);
    tpi_module_file *files[TPI_MOST_MODULES] = {0};
    for (size_t i = 0; i < tpi_min(log->module_count, TPI_MOST_MODULES); i++)
        files[i] = tpi_read_module(log->modules[i]);
    for (size_t i = 0; i < tpi_min(log->mark_count, TPI_MOST_MARKS); i++) {
        const instruction marked = {files[log->marks[i].module % TPI_MOST_MODULES], log->marks[i]};
        if (marked.file)
            tpi_put_bytes(&run->marks, &marked, sizeof marked);
    }
}

static int compare_places(const void *left, const void *right)
{
    const instruction *const a = left;
    const instruction *const b = right;
    return a->file != b->file
               ? strcmp(a->file->path, b->file->path)
               : (a->mark.address > b->mark.address) - (a->mark.address < b->mark.address);
}

/* Leaves one entry for each instruction, in order, and returns how many. */
static size_t merge_marks(instruction *list, size_t count)
{
    qsort(list, count, sizeof *list, compare_places);
    size_t merged = 0;
    for (size_t i = 0; i < count; i++) {
        if (!merged || compare_places(&list[i], &list[merged - 1]) != 0)
            list[merged++] = list[i];
        list[merged - 1].mark.flags |= list[i].mark.flags;
        list[merged - 1].mark.extension |= list[i].mark.extension;
    }
    return merged;
}

/* A routed test's own functions count if they are all there is, since the compiler may have put the
 * kernel inside one. */
static size_t drop_tests_code(instruction *list, size_t count, bool is_routed)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (!(list[i].mark.flags & TPI_MARK_OF_TEST))
            list[kept++] = list[i];
    return kept || !is_routed ? kept : count;
}

/* Places */

static void keep_line(const char *source, unsigned line, void *text)
{
    snprintf(text, TPI_PATH_SIZE, " (%s:%u)", basename(source), line);
}

static tpi_span span_of(const instruction *first, size_t count)
{
    const tpi_code_mark *const last = &first[count - 1].mark;
    return (tpi_span){first->mark.address, (uintptr_t)last->address + last->length};
}

static void name_place(const instruction *first, char *text, size_t size)
{
    char name[TPI_PATH_SIZE - TPI_NAME_SIZE];
    char line[TPI_PATH_SIZE] = "";
    tpi_name_place(first->file, first->mark.address, name, sizeof name);
    tpi_visit_lines(first->file, span_of(first, 1), keep_line, line);
    tpi_set_text(text, size, name);
    tpi_set_text(text + strlen(text), size - strlen(text), line);
}

/* A hole also ends at each label. */
static bool continues_range(const instruction *next)
{
    const instruction *const last = next - 1;
    return next->file == last->file && next->mark.address == span_of(last, 1).end &&
           !((next->mark.flags ^ last->mark.flags) & TPI_MARK_RAN) &&
           ((next->mark.flags & TPI_MARK_RAN) ||
            tpi_symbol_at(next->file, next->mark.address, true) ==
                tpi_symbol_at(last->file, last->mark.address, true));
}

static void describe(const instruction *list, size_t count, tpi_coverage *coverage)
{
    tpi_bytes holes = {0};
    tpi_bytes ranges = {0};
    for (size_t first = 0, size; first < count; first += size) {
        const instruction *const start = &list[first];
        for (size = 1; first + size < count && continues_range(start + size);)
            size++;
        tpi_code_range range = {.begin = start->mark.address,
                                .end = span_of(start, size).end,
                                .ran = start->mark.flags & TPI_MARK_RAN};
        char *const path =
            first && start->file == start[-1].file
                ? NULL
                : realpath(*start->file->path ? start->file->path : "/proc/self/exe", NULL);
        if (!first || start->file != start[-1].file)
            TPI_SET_TEXT(range.file, path ? path : start->file->path);
        free(path);
        tpi_put_bytes(&ranges, &range, sizeof range);
        coverage->instructions += size;
        coverage->ran += range.ran ? size : 0;
        if (range.ran)
            continue;
        char hole[TPI_PLACE_SIZE] = "";
        name_place(start, hole, sizeof hole);
        snprintf(hole + strlen(hole), sizeof hole - strlen(hole), ", %zu instruction%s", size,
                 size == 1 ? "" : "s");
        tpi_put_bytes(&holes, hole, sizeof hole);
    }
    coverage->never_ran = (void *)holes.bytes;
    coverage->hole_count = holes.size / sizeof *coverage->never_ran;
    coverage->ranges = (void *)ranges.bytes;
    coverage->range_count = ranges.size / sizeof *coverage->ranges;
}

/* Instructions above the tier */

/* Features that a variant or a route declares belong here too. */
static bool may_use(const tpi_search *search, tp_tier tier, const instruction *used)
{
    const tpi_extension *const extension = &tpi_extensions[used->mark.extension];
    const char *const compiled_for = search->job->test->written.compiled_for;
    char defined[TPI_NAME_SIZE];
    snprintf(defined, sizeof defined, " %s=1 ", extension->feature.name);
    /* glibc goes by the real CPU, unless a route masks that. */
    return (tpi_tier_closure(tier) & tpi_tier_bit(extension->tier)) ||
           (compiled_for && strstr(compiled_for, defined)) ||
           strstr(used->file->path, "/libm.so") || strstr(used->file->path, "/libmvec.so");
}

/* An instruction that an old CPU takes for another gives wrong values, and that is their cause. */
static bool may_be_explained_by_instruction(const tpi_verdict *verdict)
{
    const tpi_fault_kind kind = tpi_worst_failure(verdict)->fault.kind;
    return verdict->outcome == TPI_UNDECIDED ||
           (verdict->outcome == TPI_FAILED_CASE && (kind == TPI_DIFFERENCE || kind == TPI_INEXACT));
}

static void judge_instructions(const tpi_search *search, const instruction *list, size_t count,
                               tpi_verdict *verdict)
{
    const tpi_cpu cpu = tpi_emulator() ? tpi_read_cpu() : (tpi_cpu){0};
    bool has_warned = false;
    for (const instruction *it = list; it < list + count; it++) {
        const tpi_feature *const feature = &tpi_extensions[it->mark.extension].feature;
        if (!it->mark.extension)
            continue;
        const bool is_missing = tpi_emulator() && feature->bits &&
                                !tpi_cpu_has_feature(&cpu, feature) &&
                                may_be_explained_by_instruction(verdict);
        if (!is_missing && (has_warned || may_use(search, verdict->tier, it)))
            continue;
        char text[TPI_TITLE_SIZE];
        const int used = snprintf(text, sizeof text, "%s at ", feature->name);
        name_place(it, text + used, sizeof text - (size_t)used);
        if (is_missing) {
            tpi_free_verdict(verdict);
            verdict->outcome = TPI_ABOVE_CPU;
            TPI_SET_TEXT(verdict->text, text);
            return;
        }
        tpi_warn(verdict, TPI_WARN_ABOVE_TIER, text);
        has_warned = true;
    }
}

void tpi_conclude_coverage(tpi_search *search)
{
    TPI_EACH_TIER(tier, search->leaders) {
        tpi_tier_run *const run = &search->runs[tier];
        instruction *const list = (instruction *)run->marks.bytes;
        if (!list)
            continue;
        const size_t count = merge_marks(list, run->marks.size / sizeof *list);
        judge_instructions(search, list, count, run->verdict);
        describe(list, drop_tests_code(list, count, tpi_options_of(search)->via),
                 &run->verdict->coverage);
        free(list);
        run->marks = (tpi_bytes){0};
    }
}
