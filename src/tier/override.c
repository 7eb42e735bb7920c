/* The override, which lowers the tier in test builds. */
#include "tier/override.h"

#include "tier/detect.h"
#include "tier/dispatch.h"

static struct {
    const tpi_observer *observer;
    tpi_tier_set denied; /* to every thread */
} process;

static _Thread_local tpi_tier_set thread_denied __attribute__((tls_model("initial-exec")));

static const tpi_observer *current_observer(void)
{
    return __atomic_load_n(&process.observer, __ATOMIC_ACQUIRE);
}

static tpi_tier_set allowed_tiers(void)
{
    const tpi_tier_set denied = __atomic_load_n(&process.denied, __ATOMIC_RELAXED) | thread_denied;
    return tpi_detected_tiers() & ~denied;
}

void tpi_set_observer(const tpi_observer *observer)
{
    __atomic_store_n(&process.observer, observer, __ATOMIC_RELEASE);
}

void tpi_cap_process(tpi_tier_set allowed)
{
    __atomic_store_n(&process.denied, ~allowed, __ATOMIC_RELAXED);
}

void tpi_reset_thread_override(void)
{
    thread_denied = 0;
}

uint32_t tp_override_enter_(tp_tier tier)
{
    const tpi_tier_set saved = thread_denied;
    thread_denied |= ~tpi_tier_closure(tier);
    return saved;
}

void tp_override_leave_(const uint32_t *saved)
{
    thread_denied = *saved;
}

tp_tier tp_overridden_tier_(void)
{
    const tpi_observer *const observer = current_observer();
    if (observer)
        observer->asked();
    return tpi_best_tier(allowed_tiers());
}

tp_function_ tp_overridden_entry_(const tp_kernel_ *kernel, uint32_t *noted)
{
    const tpi_observer *const observer = current_observer();
    const tp_kernel_entry_ *const entry = tpi_best_entry(kernel, allowed_tiers());
    if (observer)
        observer->dispatched(kernel, entry, noted);
    return entry->function;
}

tp_function_ tp_probe_(tp_call_site_ *site)
{
    const tpi_observer *const observer = current_observer();
    const bool known = __atomic_load_n(&site->signature, __ATOMIC_RELAXED);
    return observer && !known ? observer->probe(site) : NULL;
}

tp_function_ tp_checked_(tp_call_site_ *site, tp_function_ function)
{
    const tpi_observer *const observer = current_observer();
    return observer ? observer->checked(site, function) : function;
}
