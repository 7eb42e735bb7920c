/* Records how the code under test consults its tier. */
#include "base/random.h"
#include "case/call.h"
#include "case/context.h"
#include "tier/override.h"

#include <dlfcn.h>

enum {
    REMEMBERED_FUNCTIONS = 1024
};

/* What any thread did, and what the body's thread did without the cost of atomics. */
static tpi_usage usage;
static tpi_usage own;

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
        own.offered |= offered;
        own.chosen |= tpi_tier_bit(chosen);
    } else {
        include(&usage.offered, offered);
        include(&usage.chosen, tpi_tier_bit(chosen));
    }
}

static void on_ask(void)
{
    __atomic_store_n(&usage.asked, true, __ATOMIC_RELAXED);
    if (!tpi_on_body_thread || tpi_in_checked_call())
        __atomic_store_n(&usage.asked_in_call, true, __ATOMIC_RELAXED);
}

/* A number for a function that is the same in every process, wherever its module is loaded. */
static uint64_t identify(tp_function_ function)
{
    static struct remembered {
        uintptr_t address;
        uint64_t identity;
    } functions[REMEMBERED_FUNCTIONS];
    struct remembered uncached = {0};
    const uintptr_t address = (uintptr_t)function;
    struct remembered *const cache =
        tpi_on_body_thread ? &functions[tpi_random(address, 0) % REMEMBERED_FUNCTIONS] : &uncached;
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
        own.pointers += identify(function);
    else if (site->by_pointer)
        __atomic_fetch_add(&usage.pointers, identify(function), __ATOMIC_RELAXED);
    return tpi_check_call(site, function);
}

void tpi_enter_tier(tpi_tier_set allowed)
{
    static const tpi_observer observer = {on_dispatch, on_ask, tpi_probe_call, on_call};
    tpi_set_observer(&observer);
    tpi_cap_process(allowed);
}

void tpi_leave_tier(void)
{
    tpi_set_observer(NULL);
    tpi_cap_process(TPI_ALL_TIERS);
}

tpi_usage tpi_take_usage(void)
{
    tpi_usage taken = usage;
    taken.offered |= own.offered;
    taken.chosen |= own.chosen;
    taken.pointers += own.pointers;
    usage = own = (tpi_usage){0};
    return taken;
}
