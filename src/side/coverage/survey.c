/* A digest of the code that a routed body runs.
 *
 * Two routes that reach the same kernel still differ in how they got there: a mistyped name takes
 * another branch through the code that looks it up. So only landmarks count, and only those that
 * run in each of two rounds over the cases, which leaves out what depends on time or chance. */
#include "side/coverage/survey.h"

#include "base/clock.h"
#include "os/process.h"
#include "side/coverage/coverage.h"

#include <string.h>
#include <unistd.h>
#include <xxhash.h>

enum {
    PATIENCE = 8,
    DEEP_PATIENCE = 1000,
    GENERATED_INSTRUCTIONS = 4096,
};

/* In the last, no case runs. What other threads do then is none of the body's work. */
enum {
    FIRST_ROUND,
    SECOND_ROUND,
    IDLE_ROUND,
    ROUND_COUNT
};

static struct {
    unsigned round; /* of all surveys of this process */
    uint64_t digests[TPI_OWNER_COUNT];
} state;

/* Generated code has no file, and holds addresses that differ from process to process. The kinds of
 * its first instructions stand for it. */
static uint64_t digest_generated_code(uintptr_t address)
{
    uint64_t digest = 0;
    tpi_instruction it = {0};
    for (int i = 0; i < GENERATED_INSTRUCTIONS && it.flow != TPI_JUMPS && it.flow < TPI_RETURNS &&
                    tpi_decode((const uint8_t *)address, TPI_DECODED_BYTES, address, NULL, &it);
         i++, address += it.length)
        digest = it.is_of_tier ? XXH64((uint8_t[]){it.length, it.extension}, 2, digest) : digest;
    return digest;
}

static void visit(const tpi_code_segment *code, uintptr_t address)
{
    const unsigned round = state.round % ROUND_COUNT;
    if (!code) {
        /* It may be visited any number of times, so it sets bits. */
        const uint64_t digest = round == SECOND_ROUND ? digest_generated_code(address) : 0;
        state.digests[TPI_OWNER_SYSTEM] |= digest & digest << 1 & digest << 2;
        return;
    }
    tpi_spot *const spot = tpi_spot_at(code, address);
    if (round != FIRST_ROUND && spot->round != state.round - 1)
        return;
    spot->round = (uint16_t)state.round;
    const uintptr_t offset = address - code->loaded.base;
    const uint64_t digest = XXH64(&offset, sizeof offset, code->name);
    state.digests[code->owner] += round == SECOND_ROUND ? digest
                                  : round == IDLE_ROUND ? -digest
                                                        : 0;
}

/* ASLR shifts the stack by multiples of 16, and code may branch on the alignment of a local. */
__attribute__((noinline, no_sanitize("address"))) static void
run_on_aligned_stack(const tpi_survey *survey)
{
    _Alignas(4096) void (*const volatile run_cases)(void) = survey->run_cases;
    run_cases();
    __asm__ volatile(""); /* or it would be a tail call, on the caller's stack */
}

uint64_t tpi_digest_code(const tpi_survey *survey)
{
    const tpi_coverage_options options = {.body = survey->body,
                                          .visit = visit,
                                          .patience = survey->is_deep ? DEEP_PATIENCE : PATIENCE};
    /* A plain run first binds symbols, loads plug-ins, fills caches and starts threads. */
    tpi_stop_coverage();
    run_on_aligned_stack(survey);

    memset(state.digests, 0, sizeof state.digests);
    const unsigned first = (state.round / ROUND_COUNT + 1U) * ROUND_COUNT;
    const double start = tpi_wall_seconds();
    for (unsigned round = 0; round < (tpi_has_one_thread() ? IDLE_ROUND : ROUND_COUNT); round++) {
        state.round = first + round;
        tpi_coverage_options of_round = options;
        of_round.body = round == IDLE_ROUND ? NULL : survey->body;
        if (!tpi_start_coverage(&of_round))
            return 0;
        /* Anything periodic that came up in both rounds comes up again in as long a time. */
        if (round == IDLE_ROUND)
            usleep((useconds_t)(1e6 * (tpi_wall_seconds() - start)));
        else
            run_on_aligned_stack(survey);
        if (!tpi_stop_coverage())
            return 0;
    }
    /* That a library calls another memcpy does not show that the library stepped down. */
    if (!survey->counts_libc || state.digests[TPI_OWNER_LIBRARY] != 0)
        state.digests[TPI_OWNER_LIBC] = 0;
    state.digests[TPI_OWNER_THREAD_RUNTIME] = 0;
    return XXH64(state.digests, sizeof state.digests, 0) | 1;
}
