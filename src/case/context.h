/* The run in progress. A body's declarations have no other way to reach it, so it is process-wide.
 */
#ifndef TPI_CASE_CONTEXT_H
#define TPI_CASE_CONTEXT_H

#include "case/run.h"

#include <setjmp.h>

typedef struct tpi_counts {
    uint32_t lengths;
    uint32_t choices;
    uint32_t operands;
    uint32_t buffers;
    uint64_t exhaustive_products[2]; /* of scalars, and of arrays */
    size_t array_bytes;
} tpi_counts;

/* What a role's observation points into. */
typedef struct tpi_storage {
    tpi_observation observation;
    size_t item_capacity;
    size_t result_capacity;
    unsigned char *arrays;
    size_t array_capacity;
} tpi_storage;

typedef struct tpi_case_context {
    const tpi_body *body; /* null between runs */
    const tpi_body_listener *listener;
    const tpi_case *current;
    tpi_role role;
    bool follows_reference;
    bool calls_plainly; /* a scalar reference is compiled code, and its own test checks the call */
    bool ever_declared; /* since the runs were opened */
    uint64_t serial;    /* counts runs */
    tpi_counts counts;
    tpi_observation *seen;
    tpi_storage storage[TPI_ROLE_COUNT];
    tp_tolerance default_tolerances[TP_TYPE_COUNT];
    sigjmp_buf exit;
} tpi_case_context;

extern tpi_case_context tpi_context __attribute__((visibility("hidden")));

/* True on the thread that runs bodies, while one runs. */
extern _Thread_local bool tpi_on_body_thread
    __attribute__((visibility("hidden"), tls_model("initial-exec")));

/* The run's fault, blank and of this kind; null if the run already has one. */
tpi_fault *tpi_raise(tpi_fault_kind kind, const tp_site_ *site);

_Noreturn void tpi_leave_body(tpi_ending ending);

/* Ends the run because the test is wrong. The text follows the declaration's name. */
_Noreturn __attribute__((format(printf, 2, 3))) void tpi_refuse(const tp_site_ *site,
                                                                const char *format, ...);

static inline const void *tpi_pause_listener(const void *caller)
{
    if (__builtin_expect(tpi_context.listener != NULL, 0))
        tpi_context.listener->pause();
    return caller;
}

static inline void tpi_resume_listener(const void *const *caller)
{
    if (__builtin_expect(tpi_context.listener != NULL, 0))
        tpi_context.listener->resume(*caller);
}

/* Opens each function that a body calls, so that none of its work is taken for the body's. */
#define TPI_HARNESS_WORK                                                                 \
    __attribute__((cleanup(tpi_resume_listener), unused)) const void *const tpi_caller = \
        tpi_pause_listener(__builtin_return_address(0))

void tpi_begin_declaring(const tp_site_ *site);

/* Every declaration starts here. `site` may be null. */
static inline void tpi_declaring(const tp_site_ *site)
{
    if (__builtin_expect(!tpi_on_body_thread || !tpi_context.seen->declared, 0))
        tpi_begin_declaring(site);
}

void tpi_exceed_limit(const tp_site_ *site);

/* Counts memory towards the case's limit, and ends the run past it. */
static inline void tpi_charge(const tp_site_ *site, size_t bytes)
{
    tpi_context.seen->bytes += bytes;
    if (__builtin_expect(tpi_context.seen->bytes > TPI_OPTIONAL_MEMORY_LIMIT, 0))
        tpi_exceed_limit(site);
}

/* A larger copy of an array, with room for `needed` elements. */
void *tpi_grow(void *array, size_t *capacity, size_t needed, size_t size);

/* Appends an item of 1 by 1, with nothing else set. The pointer is valid until the next. */
static inline tpi_item *tpi_add_item(const tp_site_ *site)
{
    tpi_declaring(site);
    tpi_storage *const storage = &tpi_context.storage[tpi_context.role];
    tpi_observation *const seen = tpi_context.seen;
    tpi_charge(site, sizeof(tpi_item));
    if (seen->item_count == storage->item_capacity)
        seen->items =
            tpi_grow(seen->items, &storage->item_capacity, seen->item_count + 1, sizeof(tpi_item));
    tpi_item *const item = &seen->items[seen->item_count++];
    item->site = site;
    item->width = 1;
    item->height = 1;
    return item;
}

/* Gives an item its domain and its number among the inputs. */
void tpi_make_input(tpi_item *item, const tp_options_ *options);

void tpi_set_own_tolerance(const tp_site_ *site, const tp_options_ *options, tp_type type,
                           tp_tolerance *tolerance);

static inline void tpi_set_tolerance(const tp_site_ *site, const tp_options_ *options, tp_type type,
                                     tp_tolerance *tolerance)
{
    if (options)
        tpi_set_own_tolerance(site, options, type, tolerance);
    else
        *tolerance = tpi_context.default_tolerances[type];
}

#endif
