/* Records how the code under test consults its tier. */
#include "base/random.h"
#include "case/call.h"
#include "case/context.h"
#include "tier/override.h"

#include <dlfcn.h>
#include <pthread.h>

/* Threads of a pool share the record, and the usual call changes nothing in it. */
/* NOLINTNEXTLINE(readability-non-const-parameter): the atomic operation writes through it. */
static void include(tpi_tier_set *set, tpi_tier_set tiers)
{
    if (~__atomic_load_n(set, __ATOMIC_RELAXED) & tiers)
        __atomic_fetch_or(set, tiers, __ATOMIC_RELAXED);
}

static void on_dispatch(tpi_tier_set offered, tp_tier chosen)
{
    if (tpi_on_body_thread) {
        tpi_context.own_usage.offered |= offered;
        tpi_context.own_usage.chosen |= tpi_tier_bit(chosen);
    } else {
        include(&tpi_context.others_usage.offered, offered);
        include(&tpi_context.others_usage.chosen, tpi_tier_bit(chosen));
    }
}

static void on_ask(void)
{
    __atomic_store_n(&tpi_context.others_usage.asked, true, __ATOMIC_RELAXED);
    if (!tpi_on_body_thread || tpi_in_checked_call())
        __atomic_store_n(&tpi_context.others_usage.asked_in_call, true, __ATOMIC_RELAXED);
}

/* A number for a function that is the same in every process, wherever its module is loaded. */
static uint64_t identify(tp_function_ function)
{
    struct tpi_function_identity uncached = {0};
    const uintptr_t address = (uintptr_t)function;
    struct tpi_function_identity *const cache =
        tpi_on_body_thread
            ? &tpi_context.remembered.functions[tpi_random(address, 0) % TPI_REMEMBERED_FUNCTIONS]
            : &uncached;
    if (cache->address != address) {
        Dl_info module = {0};
        dladdr((const void *)address, &module);
        cache->address = address;
        cache->identity = tpi_random(address - (uintptr_t)module.dli_fbase, 0) | 1;
    }
    return cache->identity;
}

static tp_function_ on_call(tp_call_site_ *site, tp_function_ function)
{
    if (site->by_pointer && tpi_on_body_thread)
        tpi_context.own_usage.pointers += identify(function);
    else if (site->by_pointer)
        __atomic_fetch_add(&tpi_context.others_usage.pointers, identify(function),
                           __ATOMIC_RELAXED);
    return tpi_check_call(site, function);
}

/* What a child of the code calls is not seen, and so may be any tier's. */
static void on_fork(void)
{
    include(&tpi_context.others_usage.offered, TPI_ALL_TIERS);
}

void tpi_watch_forks(void)
{
    pthread_atfork(on_fork, NULL, NULL);
}

void tpi_enter_tier(tp_tier tier)
{
    static const tpi_observer observer = {on_dispatch, on_ask, tpi_probe_call, on_call};
    tpi_set_observer(&observer);
    tpi_cap_process(tpi_tier_closure(tier));
}

void tpi_leave_tier(void)
{
    tpi_set_observer(NULL);
    tpi_cap_process(TPI_ALL_TIERS);
}

void tpi_take_usage(tpi_usage *total)
{
    tpi_add_usage(total, &tpi_context.own_usage);
    tpi_add_usage(total, &tpi_context.others_usage);
    tpi_context.own_usage = tpi_context.others_usage = (tpi_usage){0};
}
