/* Experiments on a failing case, for the shrinker and the diagnosis. */
#ifndef TPI_EXPLAIN_EXPERIMENT_H
#define TPI_EXPLAIN_EXPERIMENT_H

#include "explain/pair.h"
#include "explain/trait.h"
#include "judge/symptom.h"

enum {
    TPI_KEPT_ITEMS = 64,
    TPI_MOST_SUSPECTS = 8,
    /* Longer inputs are not searched element by element. */
    TPI_LONGEST_SEARCHED = 1 << 14,
};

typedef enum tpi_reading {
    TPI_PASSES,
    TPI_FAILS,   /* in the same way */
    TPI_UNCLEAR, /* in another way, dropped, or past the budget */
} tpi_reading;

/* An input element that the failure may depend on. */
typedef struct tpi_suspect {
    const tpi_item *input;
    size_t index;
    uint64_t bits;
} tpi_suspect;

/* Keeps an experiment to one of a test's faults. With no severities, any fault of its kind will do.
 */
typedef struct tpi_focus {
    tpi_symptom symptom;
    unsigned severities; /* of the mismatches that count */
    unsigned harmless;   /* those of another fault; a case that has no others passes */
    unsigned set_aside;  /* traits that another fault needs; a case that has one is unclear */
    uint64_t name_key;
    bool knows_overrun; /* as another fault, so a difference is not to be explained as one */
} tpi_focus;

typedef struct tpi_experiment {
    tpi_pair *pair;
    double deadline; /* in the pair's seconds */
    tpi_case best;   /* the simplest that fails */
    tpi_fault_kind kind;
    bool in_reference;
    tpi_focus focus;

    /* What the best case declared, and how it failed. The items' data are gone. */
    size_t item_count;
    tpi_item items[TPI_KEPT_ITEMS];
    size_t draw_count;
    bool at_guard;
    tp_type type;
    bool is_pointer; /* so its bits are no number */
    bool in_array;   /* the difference is in an array, not in scalar results */
    size_t elements;
    size_t mismatches;
    size_t first;
    uint64_t bits[TPI_ROLE_COUNT];
} tpi_experiment;

/* Starts from a case and its finding, of which it keeps copies. It has no focus yet, and sets
 * neither `pair` nor `deadline`. */
void tpi_start_experiment(tpi_experiment *experiment, const tpi_case *failing,
                          const tpi_finding *finding);

/* Unless it is unclear, experiment->pair->finding then has the details. */
tpi_reading tpi_try_case(tpi_experiment *experiment, const tpi_case *self);

/* Makes the case the best one if it fails in the same way. */
bool tpi_adopt(tpi_experiment *experiment, const tpi_case *self);

/* The item of this kind with number `ordinal`; null past the last. */
const tpi_item *tpi_best_item(const tpi_experiment *experiment, tp_site_kind_ kind,
                              unsigned ordinal);

/* The most elements that an input has. */
size_t tpi_longest_input(const tpi_experiment *experiment);

/* Whether an input is so long that it repeats. Each try may then take seconds. */
bool tpi_has_repeated_input(const tpi_experiment *experiment);

/* Whether the differing output has one element for each of this input's. */
bool tpi_is_elementwise(const tpi_experiment *experiment, const tpi_item *input);

/* The inputs at the first mismatch, if the output is elementwise; else the elements that are not
 * plain. Returns how many, or 0 if there are more than fit. */
size_t tpi_find_suspects(const tpi_experiment *experiment, tpi_suspect suspects[TPI_MOST_SUSPECTS]);

/* The best case, with another value for a suspect and any copies that one edit made of it. */
tpi_case tpi_with_value(const tpi_experiment *experiment, const tpi_suspect *suspect,
                        uint64_t bits);

/* The best case with nothing in place. Each output keeps the layout that it had on its input. */
tpi_case tpi_with_buffers_apart(const tpi_experiment *experiment);

/* The best case, with all its values from a pattern and another seed. */
tpi_case tpi_with_pattern(const tpi_experiment *experiment, tpi_pattern pattern,
                          unsigned variation);

/* The best case at another length, if the axis has it. In an array, values that matter at one index
 * are given to all. */
bool tpi_stretch(const tpi_experiment *experiment, unsigned axis, uint64_t length,
                 tpi_case *stretched);

#endif
