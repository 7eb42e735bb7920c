/* A digest of the code that a body runs.
 *
 * Two routes that reach the same kernel still differ in how they got there: a mistyped name takes
 * another branch through the code that looks it up. So only landmarks count: the instructions of a
 * tier, the starts of functions, and loops that run longer on a longer case. And a landmark counts
 * only if every repeat of some case passes it, which leaves out what depends on time or chance. */
#include "side/trace/trace.h"

#include "arch/opcode.h"
#include "side/trace/follow.h"
#include "side/trace/threads.h"

#include <stdlib.h>
#include <sys/single_threaded.h>
#include <time.h>
#include <unistd.h>
#include <unwind.h>
#include <xxhash.h>

enum {
    REPEATS = 2,
    PATIENCE = 64,
    /* The shortest case gets past more of a loop whose length is fixed. */
    FIRST_PATIENCE = 200,
    BUDGET = 2500,
    /* A deep trace is this patient with its first cases. */
    DEEP_CASES = 2,
    DEEP_PATIENCE = 20000,
    DEEP_BUDGET = 50000,
    SMALLEST_PAGE = 4096,
};

/* ASLR shifts the stack by multiples of 16, and code may branch on the alignment of a local. */
__attribute__((noinline, no_sanitize("address"))) static bool
run_on_aligned_stack(const tpi_trace_request *request, size_t index)
{
    _Alignas(SMALLEST_PAGE) volatile bool is_useful = request->run(request->context, index);
    return is_useful;
}

static bool is_landmark(const tpi_code_regions *regions, const tpi_visit *visit)
{
    const tpi_code_region *const region = tpi_region_at(regions, visit->address);
    /* Generated code may be gone by now, and of libc only the entries are counted. */
    if (!region || region->owner == TPI_OWNER_LIBC)
        return true;
    /* Threads that wait for each other loop for any length of time. */
    if (__libc_single_threaded && visit->hits > 1 && visit->hits > visit->first_case_hits)
        return true;
    uint8_t *const code = (uint8_t *)visit->address;
    return tpi_is_tier_instruction(code) ||
           (_Unwind_FindEnclosingFunction(code + 1) == code && !tpi_is_stub(code));
}

/* Time and chance reach a body through libc or through another thread. */
static bool may_vary(const tpi_follow_options *options)
{
    for (size_t i = 0; i < options->visits->count; i++) {
        const tpi_visit *const visit = options->visits->used[i];
        const tpi_code_region *const region = tpi_region_at(options->regions, visit->address);
        if (visit->hits > 0 && region && region->owner == TPI_OWNER_LIBC)
            return true;
    }
    return !__libc_single_threaded;
}

static void note_landmarks(const tpi_follow_options *options, bool is_first_case, int repeat,
                           int repeats)
{
    for (size_t i = 0; i < options->visits->count; i++) {
        tpi_visit *const visit = options->visits->used[i];
        if (is_first_case && visit->hits > visit->first_case_hits)
            visit->first_case_hits = visit->hits;
        if (repeat == 0)
            visit->streak = 0;
        if (!visit->is_landmark && visit->hits > 0 && is_landmark(options->regions, visit))
            visit->is_landmark = ++visit->streak == repeats;
        visit->hits = 0;
    }
}

static long microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static bool others_made_landmarks(const tpi_visits *visits)
{
    for (size_t i = 0; i < visits->count; i++)
        if (visits->used[i]->streak == REPEATS && !visits->used[i]->by_caller)
            return true;
    return false;
}

/* What other threads do while no body runs is none of the body's work. Anything periodic that came
 * up in every repeat comes up again in as long a time. */
static bool note_background(const tpi_follow_options *options, long duration)
{
    if (!tpi_follow_begin(options))
        return false;
    tpi_nudge_threads();
    usleep((useconds_t)duration);
    const bool lasted = tpi_follow_end();
    for (size_t i = 0; i < options->visits->count; i++) {
        tpi_visit *const visit = options->visits->used[i];
        visit->is_background |= visit->hits > 0;
        visit->hits = 0;
    }
    return lasted;
}

static bool follow_case(const tpi_trace_request *request, tpi_follow_options *options, size_t index,
                        size_t ordinal)
{
    const bool is_first_case = ordinal == 0;
    options->budget = request->is_deep ? DEEP_BUDGET : BUDGET;
    options->patience = is_first_case ? FIRST_PATIENCE : PATIENCE;
    if (request->is_deep && ordinal < DEEP_CASES)
        options->patience = DEEP_PATIENCE;
    const long start = microseconds();
    for (int repeat = 0, repeats = 1; repeat < repeats; repeat++) {
        if (!tpi_follow_begin(options))
            return false;
        run_on_aligned_stack(request, index);
        if (!tpi_follow_end())
            return false;
        if (may_vary(options))
            repeats = REPEATS;
        note_landmarks(options, is_first_case, repeat, repeats);
    }
    return !others_made_landmarks(options->visits) ||
           note_background(options, microseconds() - start);
}

static uint64_t digest_landmarks(const tpi_follow_options *options,
                                 const tpi_trace_request *request)
{
    uint64_t by_owner[TPI_OWNER_RUNTIME + 1] = {0};
    for (size_t i = 0; i < options->visits->count; i++) {
        const tpi_visit *const visit = options->visits->used[i];
        if (!visit->is_landmark || (visit->is_background && !visit->by_caller))
            continue;
        const tpi_code_region *const region = tpi_region_at(options->regions, visit->address);
        const uintptr_t offset =
            region ? visit->address - region->begin : visit->address % SMALLEST_PAGE;
        by_owner[region ? region->owner : TPI_OWNER_LIBRARY] +=
            XXH64(&offset, sizeof offset, region ? region->name : 0);
    }
    /* That a library calls another memcpy does not show that the library stepped down. */
    if (!request->counts_libc || by_owner[TPI_OWNER_LIBRARY] != 0)
        by_owner[TPI_OWNER_LIBC] = 0;
    /* Nor does it if the body calls tp_compare, which has vector code of its own. */
    if (!request->counts_harness)
        by_owner[TPI_OWNER_HARNESS] = 0;
    return XXH64(by_owner, sizeof by_owner, 0) | 1;
}

static uint64_t trace_cases(const tpi_trace_request *request, tpi_visits *visits)
{
    tpi_code_regions regions = {0};
    tpi_follow_options options = {.regions = &regions, .visits = visits};
    size_t followed = 0;
    bool is_sound = true;
    for (size_t index = 0; index < request->case_count && is_sound; index++) {
        /* A plain run first binds symbols, loads plug-ins, fills caches and starts threads. */
        if (!run_on_aligned_stack(request, index))
            continue;
        free(regions.items);
        is_sound = tpi_list_regions(&regions) && follow_case(request, &options, index, followed++);
    }
    const uint64_t digest = is_sound && followed > 0 ? digest_landmarks(&options, request) : 0;
    free(regions.items);
    return digest;
}

uint64_t tpi_trace(const tpi_trace_request *request)
{
    tpi_visits *const visits = calloc(1, sizeof *visits);
    const uint64_t digest = visits ? trace_cases(request, visits) : 0;
    free(visits);
    return digest;
}
