/* The state of the runs in this process. A body's declarations take no argument through which to
 * reach it, so it is the one process-wide variable of this folder. */
#ifndef TPI_CASE_CONTEXT_H
#define TPI_CASE_CONTEXT_H

#include "case/bounds.h"
#include "case/buffer.h"
#include "case/draw.h"
#include "case/known.h"
#include "case/machine.h"
#include "case/run.h"
#include "os/trap.h"

enum {
    TPI_REMEMBERED_FUNCTIONS = 256,
    TPI_REMEMBERED_DOMAINS = 8,
    TPI_REMEMBERED_SITES = 256,
    TPI_BAND_SIZE = 8192,
};

/* How many of each thing the run has declared so far. */
typedef struct tpi_counts {
    uint32_t lengths;
    uint32_t choices;
    uint32_t operands;
    uint32_t buffers;
    uint32_t draw_ranges;        /* that have been given a chunk */
    uint32_t scalars;            /* that were offered as surroundings */
    uint64_t surrounding_scalar; /* the bits of the one that was taken */
    size_t calls;
    uint64_t exhaustive_products[2]; /* of scalars, and of arrays */
    size_t array_bytes;
    tp_function_ first_pointer; /* if the first call was a TP_CALL_PTR */
    size_t known_places;
    size_t bound_sources;
    uint32_t faults[TPI_FAULT_CLASS_COUNT]; /* raised, though not all are kept */
} tpi_counts;

/* What the observation points into. */
typedef struct tpi_storage {
    tpi_item *items;
    size_t item_capacity;
    tpi_result *results;
    size_t result_capacity;
    unsigned char *arrays;
    size_t array_capacity;
    tpi_known_place *known_places;
    size_t known_place_capacity;
    tpi_known_element *known_elements;
    size_t known_element_capacity;
    tpi_bound_source *bound_sources;
    size_t bound_source_capacity;
    double *bounds;
    size_t bound_capacity;
    int64_t draws[TPI_SHOWN_DRAWS];
    tpi_draw_chunk draw_chunks[TPI_DRAW_CHUNKS];
    tpi_known known[TPI_MOST_KNOWN];
    tpi_fault faults[TPI_MOST_FAULTS + TPI_FAULT_CLASS_COUNT];
    char reason[TPI_TEXT_SIZE];
    char name[TPI_TITLE_SIZE];
    _Alignas(TPI_CACHE_LINE) unsigned char band[TPI_BAND_SIZE]; /* rows on their way into a plane */
} tpi_storage;

/* Work that a body would have the harness repeat for every case. */
typedef struct tpi_remembered {
    struct tpi_known_tiers {
        char list[TPI_NAME_SIZE];
        tpi_tier_set tiers;
    } known_tiers[TPI_MOST_KNOWN];
    struct tpi_function_identity {
        uintptr_t address;
        uint64_t identity;
    } functions[TPI_REMEMBERED_FUNCTIONS];
    struct tpi_function_name {
        uintptr_t address;
        char name[TPI_TITLE_SIZE];
    } names[TPI_REMEMBERED_FUNCTIONS];
    struct tpi_noted_site {
        const tp_site_ *site;
        tpi_output_note *note;
    } sites[TPI_REMEMBERED_SITES];
    const void *bounds; /* the latest .abs_each that was looked up */
    bool bounds_are_static;
    struct tpi_resolved_bounds {
        bool is_set;
        int finite;
        long double min;
        long double max;
        tpi_domain domain;
    } domains[TPI_REMEMBERED_DOMAINS];
} tpi_remembered;

typedef struct tpi_case_context {
    /* The run in progress. */
    const tpi_body_listener *listener;
    const tpi_case *current;
    tpi_observation *seen;
    tpi_role role;
    bool calls_plainly; /* TP_CALL is not checked */
    bool uses_arena;
    bool in_layout;    /* the body is working out an option such as .padding */
    bool starts_again; /* the run was left so that the case can be run with a greater stride */
    unsigned restarts; /* of this case so far */
    bool notes_exceptions;
    size_t vast_buffers; /* no later one has a `vast` region */
    tpi_counts counts;
    tpi_usage own_usage;    /* by the body's thread, which needs no atomic operation for it */
    tpi_usage others_usage; /* by any other */

    /* All runs. */
    const tpi_body *body;
    tpi_journal *journal; /* may be null */
    bool ever_declared;
    tpi_modes outside_modes; /* each run starts from them, and restores them */
    tpi_traps traps;
    size_t last_with_need; /* no later buffer has ever had a tpi_pitch_need */
    bool compares_floats;  /* some run has */
    /* The last is for the bytes of other types, and is exact. */
    tp_tolerance default_tolerances[TP_TYPE_COUNT + 1];
    tpi_storage storage;
    tpi_remembered remembered;
    unsigned char *ordered_space; /* for the first few buffers' own regions; or null */
    tpi_buffer buffers[TPI_MOST_BUFFERS];
} tpi_case_context;

extern tpi_case_context tpi_context __attribute__((visibility("hidden")));

/* True on the thread that runs bodies, while one runs. */
extern _Thread_local bool tpi_on_body_thread
    __attribute__((visibility("hidden"), tls_model("initial-exec")));

/* The run's fault, blank and of this kind; null if the run already has one of its class. */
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

_Noreturn void tpi_refuse_to_declare(const tp_site_ *site);

/* Every declaration starts here. `site` may be null. */
static inline void tpi_declaring(const tp_site_ *site)
{
    if (__builtin_expect(!tpi_on_body_thread, 0))
        tpi_refuse_to_declare(site);
    tpi_context.seen->declared = true;
}

/* Whether this run's outputs are noted in the journal. */
static inline bool tpi_notes_outputs(void)
{
    return tpi_context.role == TPI_REFERENCE && tpi_context.journal && !tpi_context.current->timed;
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

/* The plan is budgeted in the bytes that cases need. These stand for the harness's own records, and
 * are fixed so that the plan does not change with the size of a struct. */
enum {
    TPI_ITEM_COST = 136,
    TPI_RESULT_COST = 112,
};

/* Appends an item of 1 by 1, with nothing else set. The pointer is valid until the next. */
static inline tpi_item *tpi_add_item(const tp_site_ *site)
{
    tpi_declaring(site);
    tpi_storage *const storage = &tpi_context.storage;
    tpi_observation *const seen = tpi_context.seen;
    tpi_charge(site, TPI_ITEM_COST);
    if (seen->item_count == storage->item_capacity)
        seen->items = storage->items = tpi_grow(storage->items, &storage->item_capacity,
                                                seen->item_count + 1, sizeof(tpi_item));
    tpi_item *const item = &seen->items[seen->item_count++];
    item->site = site;
    item->width = 1;
    item->height = 1;
    return item;
}

/* Gives an item its domain and its number among the inputs. */
void tpi_make_input(tpi_item *item, const tp_options_ *options);

/* Works out the tolerances of declarations that have no options. */
void tpi_set_default_tolerances(void);

/* For tpi_set_tolerance. */
bool tpi_work_out_tolerance(const tp_site_ *site, const tp_options_ *options,
                            tp_tolerance *tolerance);

/* Returns whether its limits are the test's. An .abs_each still points to the body's memory. */
static inline bool tpi_set_tolerance(const tp_site_ *site, const tp_options_ *options,
                                     tp_tolerance *tolerance)
{
    if (options || (site->form & TPI_FORM_BOOL) ||
        (!tpi_context.compares_floats && tpi_is_float_site(site)))
        return tpi_work_out_tolerance(site, options, tolerance);
    *tolerance = tpi_context.default_tolerances[site->type];
    return true;
}

/* Adds values that the judge will compare to the observation's counts. */
static inline void tpi_offer_values(const tp_tolerance *tolerance, size_t count)
{
    tpi_observation *const seen = tpi_context.seen;
    *(__builtin_isinf(tolerance->abs) ? &seen->unbounded : &seen->comparable) += count;
}

#endif
