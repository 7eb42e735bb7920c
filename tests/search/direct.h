/* Runs the engine on one tier of a body, in the test's own process. */
#ifndef TESTS_SEARCH_DIRECT_H
#define TESTS_SEARCH_DIRECT_H

#include "engine/search.h"
#include "plugin/subjects.h"

#include <sched.h>

#ifdef __x86_64__
#define VECTOR_TIER TP_TIER_SSE2
#else
#define VECTOR_TIER TP_TIER_NEON
#endif

/* The parts of a job that a test may change. */
typedef struct search_setting {
    tpi_settings settings;
    tp_tier tier;
    tpi_tier_set others;
    tpi_portion portion;
} search_setting;

static inline search_setting default_setting(void)
{
    return (search_setting){.settings = tpi_default_settings(), .tier = VECTOR_TIER};
}

/* A sweep then forks no process. */
static inline void stay_on_one_core(void)
{
    cpu_set_t cores;
    CPU_ZERO(&cores);
    CPU_SET(sched_getcpu(), &cores);
    cr_assert_eq(sched_setaffinity(0, sizeof cores, &cores), 0);
}

/* The verdict lasts until the next call. */
static inline const tpi_verdict *search_body(void (*body)(void *), search_setting setting)
{
    static tpi_verdict verdict;
    const tp_test_ test = {
        .suite = "", .name = "", .body = body, .options = tp_unset_test_options_};
    tpi_tier_set sensitive = 0;
    const tpi_job job = {.body = {.test = &test},
                         .open_side = tpi_open_local_side,
                         .settings = &setting.settings,
                         .others = setting.others,
                         .sensitive = &sensitive,
                         .portion = setting.portion};
    tpi_start_verdict(&verdict, &test, -1, setting.tier, TP_TIER_SCALAR, TPI_UNDECIDED);
    tpi_enter_tier(tpi_tier_closure(setting.tier));
    tpi_search(&job, &verdict);
    tpi_leave_tier();
    return &verdict;
}

#endif
