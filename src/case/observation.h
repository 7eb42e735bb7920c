/* An observation: all that one side saw of one case. Comparing and shrinking see nothing else. */
#ifndef TPI_CASE_OBSERVATION_H
#define TPI_CASE_OBSERVATION_H

#include "base/element.h"
#include "case/fault.h"
#include "corpus/domain.h"
#include "tier/table.h"

#include <tierparity/internal/declare.h>

enum {
    TPI_MOST_KNOWN = 32,
    TPI_SHOWN_DRAWS = 16,
    TPI_MOST_FAULTS = 16,
};

/* Which of a comparison's two runs this is. Poison, padding and junk differ between them. */
typedef enum tpi_role {
    TPI_REFERENCE,
    TPI_TESTED,
    TPI_ROLE_COUNT
} tpi_role;

typedef enum tpi_ending {
    TPI_FINISHED,  /* the body returned, or a fault ended it */
    TPI_DROPPED,   /* by tp_assume */
    TPI_TOO_LARGE, /* an optional case is past the memory limit */
    TPI_SKIPPED,   /* by the body or a fixture; `reason` says why */
    TPI_TIMED_OUT, /* the test's .timeout passed */
} tpi_ending;

/* Any declaration but a scalar result. An input's values are not here: they follow from the case.
 */
typedef struct tpi_item {
    const tp_site_ *site;
    size_t width; /* a scalar is 1 by 1; but here a complex number counts as two elements */
    size_t height;
    union {
        struct {             /* a length or a choice */
            uint64_t value;  /* a choice's bits */
            uint64_t number; /* as the case would give it, after wrapping */
            uint64_t count;  /* of the values that it can take */
            uint64_t step;
            bool has_max; /* a length was given a .max */
        };
        struct {                   /* a value, a buffer or a result array */
            const void *data;      /* outputs only */
            ptrdiff_t data_stride; /* in elements; a copy of the rows may have no gaps */
            ptrdiff_t stride;      /* as the body was given it; of a result array, in bytes */
            size_t max_stride;     /* 0 unless it was declared */
            tpi_domain domain;
            union {
                /* Of an input: if .exhaustive, the product of earlier such domains, of its kind. */
                uint64_t divisor;
                uintptr_t source; /* of a result array: where the body has it */
            };
            tp_tolerance tolerance;
            size_t unbounded; /* elements whose .abs_each is infinite */
            tp_type type;     /* a result array of structs is bytes */
            uint16_t operand; /* its number among the inputs */
            uint16_t buffer;  /* its number among the buffers */
            int16_t
                may_alias; /* the number of that buffer, or -1; if `aliased`, of the one under it */
            int16_t may_overlap;
            int32_t overlap;      /* the bytes from the start of the buffer under it to its own */
            uint16_t page_offset; /* of the first row, from a multiple of 4096 */
            uint8_t poison;
            bool is_string; /* its last element is the terminator */
            bool poisoned;
            bool compared;
            bool inherits; /* its tolerance, from the test */
            bool aliased;
            bool is_plane;
            bool may_be_backwards;
            bool in_arena; /* `data` is an address in the process that created the arena */
        };
    };
} tpi_item;

typedef struct tpi_result {
    const tp_site_ *site;
    uint64_t bits;
    tp_tolerance tolerance;
    bool inherits; /* it, from the test */
} tpi_result;

typedef struct tpi_known {
    const tp_site_ *site;
    const char *why;
    tpi_tier_set tiers;
    tp_known_kind_ kind;
    bool holds;
} tpi_known;

/* An element that a tp_known_at names. */
typedef struct tpi_known_element {
    size_t index;  /* counted row by row */
    uint32_t item; /* numbers in the observation's lists */
    uint32_t known;
} tpi_known_element;

/* How the code under test consulted its tier, and what else it did besides its results. */
typedef struct tpi_usage {
    tpi_tier_set offered; /* tiers for which some kernel that was called has an entry */
    tpi_tier_set chosen;
    tpi_tier_set owners;  /* for each of those entries, the lowest tier that has its function */
    bool asked;           /* tp_current_tier() was called */
    bool asked_in_call;   /* ... inside a checked call */
    bool layout_asked;    /* an option such as .padding called it, which counts as neither */
    bool changes_statics; /* a call changed static storage that earlier ones had changed too */
    uint8_t exceptions;   /* the FE_ flags that it raised, in a test with .fp_exceptions */
    uint64_t pointers;    /* a digest of the functions given to TP_CALL_PTR, or 0 */
} tpi_usage;

static inline void tpi_add_usage(tpi_usage *total, const tpi_usage *usage)
{
    total->offered |= usage->offered;
    total->chosen |= usage->chosen;
    total->owners |= usage->owners;
    total->asked |= usage->asked;
    total->asked_in_call |= usage->asked_in_call;
    total->layout_asked |= usage->layout_asked;
    total->changes_statics |= usage->changes_statics;
    total->exceptions |= usage->exceptions;
    total->pointers += usage->pointers;
}

static inline bool tpi_same_usage(const tpi_usage *a, const tpi_usage *b)
{
    return a->offered == b->offered && a->chosen == b->chosen && a->owners == b->owners &&
           a->asked == b->asked && a->layout_asked == b->layout_asked &&
           a->asked_in_call == b->asked_in_call && a->changes_statics == b->changes_statics &&
           a->exceptions == b->exceptions && a->pointers == b->pointers;
}

/* The tiers whose presence could have changed what the code did. */
static inline tpi_tier_set tpi_sensitivity_of(const tpi_usage *usage)
{
    return usage->asked || usage->layout_asked ? TPI_ALL_TIERS : usage->offered;
}

typedef struct tpi_observation {
    /* How the run went. */
    tpi_ending ending;
    bool declared;     /* false for a plain body */
    bool has_returned; /* the body reached its end, though perhaps with a fault */
    bool has_oracle;
    bool reached_new_code; /* an instruction ran that no earlier case had run in its process */
    /* It made the reference's declarations, and got the same bits for them all. Nothing below
     * `dirty_upper` is then set. */
    bool same_as_reference;
    bool spoils_process; /* it may have left a lock held, or has stopped a thread */
    bool is_named;       /* by tp_name */
    bool name_may_vary;  /* with more than the case's choices */
    bool is_left_out;    /* by TIERPARITY_ONLY, which has dropped it */
    const char *name;    /* may be null */
    uint64_t name_key;   /* in the copy that a side reports, a digest of the name; 0 for none */
    tpi_usage usage;
    size_t checks;           /* assertions and TP_EXPECTs */
    double oracle_error;     /* the largest of TP_EXPECT, in ULPs */
    const char *dirty_upper; /* a kernel that left upper vector halves in use, or null */

    /* Null, or the faults in the order of their finding: the first of each class, so that one which
     * is excused hides no other. A plain body has each of its failed assertions. */
    const tpi_fault *fault;
    size_t bytes;      /* the memory that the case needs on two sides together */
    uint64_t longest;  /* the greatest length that it declared */
    size_t comparable; /* values in its outputs and results */
    size_t unbounded;  /* others, whose tolerance is infinite */
    uint32_t known_count;
    uint32_t fault_count;
    size_t item_count;
    size_t result_count;
    size_t draw_count;
    size_t known_element_count;
    size_t bound_count;
    const double *bounds; /* those of every .abs_each; the items point into them */
    tpi_item *items;
    tpi_result *results;
    const tpi_known *known;
    const tpi_known_element *known_elements; /* in the order of their items and indices */
    const int64_t *draws;                    /* the first TPI_SHOWN_DRAWS */
    const char *reason;
    double nanoseconds; /* of a timed case */
} tpi_observation;

static inline bool tpi_is_float_site(const tp_site_ *site)
{
    return site->type != TP_TYPE_COUNT && tpi_is_float(site->type);
}

static inline bool tpi_is_complex_site(const tp_site_ *site)
{
    return site->form & TPI_FORM_COMPLEX;
}

/* How many components each of a declaration's elements has. */
static inline size_t tpi_parts_of(const tp_site_ *site)
{
    return 1 + (size_t)tpi_is_complex_site(site);
}

/* The type of whole elements, for the comparators. */
static inline tp_type tpi_element_type(const tpi_item *item)
{
    return tpi_is_complex_site(item->site) ? tpi_complex_of(item->type) : item->type;
}

static inline bool tpi_is_input(const tpi_item *item)
{
    const tp_site_kind_ kind = item->site->kind;
    return kind == TPI_SITE_VALUE || kind == TPI_SITE_IN || kind == TPI_SITE_INOUT;
}

static inline bool tpi_is_buffer(const tpi_item *item)
{
    return item->site->kind >= TPI_SITE_IN && item->site->kind <= TPI_SITE_DERIVED;
}

static inline bool tpi_is_compared(const tpi_item *item)
{
    return item->site->kind > TPI_SITE_IN && item->compared;
}

static inline size_t tpi_elements(const tpi_item *item)
{
    return item->width * item->height;
}

static inline size_t tpi_element_size(const tpi_item *item)
{
    return item->site->kind == TPI_SITE_ARRAY ? tpi_size_of(item->type)
                                              : item->site->size >> tpi_is_complex_site(item->site);
}

/* An element of a poisoned output that nothing has written. */
static inline uint64_t tpi_poison_bits(const tpi_item *item)
{
    return UINT64_C(0x0101010101010101) * item->poison & tpi_all_bits(item->type);
}

/* The first element of an output's row. */
static inline const void *tpi_row_of(const tpi_item *item, size_t row)
{
    return (const char *)item->data +
           (ptrdiff_t)row * item->data_stride * (ptrdiff_t)tpi_element_size(item);
}

#endif
