/* Records how the code under test consults its tier. */
#include "base/random.h"
#include "case/call.h"
#include "case/context.h"
#include "case/name.h"

#include "tier/override.h"

#include <pthread.h>

/* Threads of a pool share the record, and the usual call changes nothing in it. */
/* NOLINTNEXTLINE(readability-non-const-parameter): the atomic operation writes through it. */
static void include(tpi_tier_set *set, tpi_tier_set tiers)
{
    if (~__atomic_load_n(set, __ATOMIC_RELAXED) & tiers)
        __atomic_fetch_or(set, tiers, __ATOMIC_RELAXED);
}

static tp_tier owner_of(const tp_kernel_ *kernel, const tp_kernel_entry_ *chosen)
{
    tp_tier owner = chosen->tier;
    for (const tp_kernel_entry_ *entry = kernel->entries; entry < kernel->entries + kernel->count;
         entry++)
        if (entry->function == chosen->function && entry->tier < owner)
            owner = entry->tier;
    return owner;
}

/* `noted` has the tiers whose entries the journal already lists as having run. */
static void on_dispatch(const tp_kernel_ *kernel, const tp_kernel_entry_ *entry,
                        tpi_tier_set *noted)
{
    const tpi_tier_set chosen = tpi_tier_bit(entry->tier);
    const tpi_tier_set owner = tpi_tier_bit(owner_of(kernel, entry));
    /* What a fixture calls is not compared, so only a body's calls are noted. */
    if (tpi_context.journal && !(__atomic_load_n(noted, __ATOMIC_RELAXED) & chosen) &&
        __atomic_load_n(&tpi_context.traps.is_armed, __ATOMIC_ACQUIRE)) {
        include(noted, chosen);
        tpi_note_entries(tpi_context.journal, kernel, entry);
    }
    if (tpi_on_body_thread) {
        tpi_context.own_usage.offered |= kernel->tiers;
        tpi_context.own_usage.chosen |= chosen;
        tpi_context.own_usage.owners |= owner;
    } else {
        include(&tpi_context.others_usage.offered, kernel->tiers);
        include(&tpi_context.others_usage.chosen, chosen);
        include(&tpi_context.others_usage.owners, owner);
    }
}

void tp_set_in_layout_(bool is_inside)
{
    if (tpi_on_body_thread)
        tpi_context.in_layout = is_inside;
}

static void on_ask(void)
{
    if (tpi_on_body_thread && tpi_context.in_layout) {
        tpi_context.own_usage.layout_asked = true;
        return;
    }
    __atomic_store_n(&tpi_context.others_usage.asked, true, __ATOMIC_RELAXED);
    if (!tpi_on_body_thread || tpi_in_checked_call())
        __atomic_store_n(&tpi_context.others_usage.asked_in_call, true, __ATOMIC_RELAXED);
}

static uint64_t identify(tp_function_ function)
{
    struct tpi_function_identity uncached = {0};
    const uintptr_t address = (uintptr_t)function;
    struct tpi_function_identity *const cache =
        tpi_on_body_thread
            ? &tpi_context.remembered.functions[tpi_random(address, 0) % TPI_REMEMBERED_FUNCTIONS]
            : &uncached;
    if (cache->address != address)
        *cache = (struct tpi_function_identity){address, tpi_identify_function(function)};
    return cache->identity;
}

static tp_function_ on_call(tp_call_site_ *site, tp_function_ function)
{
    if (tpi_on_body_thread && !tpi_context.seen->name && !tpi_context.seen->is_named)
        tpi_name_by_call(site, function);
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

void tpi_keep_journal(tpi_journal *journal)
{
    tpi_context.journal = journal;
}

void tpi_enter_tier(tp_tier tier, tpi_tier_set avoided)
{
    static const tpi_observer observer = {on_dispatch, on_ask, tpi_probe_call, on_call};
    tpi_set_observer(&observer);
    tpi_cap_process(tpi_tier_closure(tier) & ~avoided);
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
