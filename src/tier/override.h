/* How the harness limits the tiers that a whole process may use, and watches code choose a tier. */
#ifndef TPI_TIER_OVERRIDE_H
#define TPI_TIER_OVERRIDE_H

#include "tier/table.h"

#include <tierparity/dispatch.h>
#include <tierparity/internal/hooks.h>

/* Any thread may call these. */
typedef struct tpi_observer {
    /* A kernel chose an entry. `noted` is a word that the observer may keep for this kernel. */
    void (*dispatched)(const tp_kernel_ *kernel, const tp_kernel_entry_ *chosen,
                       tpi_tier_set *noted);
    /* Code read the tier itself. */
    void (*asked)(void);
    tp_function_ (*probe)(tp_call_site_ *site);
    tp_function_ (*checked)(tp_call_site_ *site, tp_function_ function);
} tpi_observer;

/* Installs the one observer of this process. Null removes it. */
void tpi_set_observer(const tpi_observer *observer);

/* Limits every thread to a set of tiers. TPI_ALL_TIERS lifts the limit. */
void tpi_cap_process(tpi_tier_set allowed);

/* Ends this thread's TP_MAX_TIER scopes, which a longjmp has skipped. */
void tpi_reset_thread_override(void);

#endif
