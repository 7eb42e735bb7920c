/* Runs the engine on a body, with sides that are forks of the test. */
#ifndef TESTS_ENGINE_DIRECT_H
#define TESTS_ENGINE_DIRECT_H

#include "engine/job.h"
#include "plugin/subjects.h"

#include <stdlib.h>
#include <sys/mman.h>

#ifdef __x86_64__
#define VECTOR_TIER TP_TIER_SSE2
#else
#define VECTOR_TIER TP_TIER_NEON
#endif

/* The parts of a job that a test may change. */
typedef struct search_setting {
    tpi_settings settings;
    tp_tier tier;        /* whose verdict is wanted */
    tpi_tier_set others; /* that run beside it */
    tpi_portion portion;
} search_setting;

static inline search_setting default_setting(void)
{
    return (search_setting){
        .settings = tpi_default_settings(), .tier = VECTOR_TIER, .portion = {0, 1}};
}

/* Zeros that a body can write and the test can read. Each side has its own copy of all else. */
static inline void *map_shared(size_t size)
{
    void *const memory =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    cr_assert_neq(memory, MAP_FAILED);
    return memory;
}

/* The verdict lasts until the next call. */
static inline const tpi_verdict *search_body(void (*body)(void *), search_setting setting)
{
    static tpi_job_result result;
    for (tp_tier tier = 0; tier < TP_TIER_COUNT; tier++)
        tpi_free_verdict(&result.verdicts[tier]);
    memset(&result, 0, sizeof result);
    const tpi_test test = {
        .written = {.suite = "", .name = "", .body = body, .options = tp_unset_test_options_},
        .parameter_number = -1};
    const tpi_job job = {.test = &test,
                         .settings = &setting.settings,
                         .running = tpi_tier_bit(setting.tier) | setting.others,
                         .reference = TP_TIER_SCALAR,
                         .portion = setting.portion};
    tpi_run_job(&job, &result);
    tpi_free_notes(&result.notes);
    free(result.track.bytes);
    cr_assert_str_empty(result.error);
    return &result.verdicts[setting.tier];
}

#endif
