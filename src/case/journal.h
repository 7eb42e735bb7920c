/* A journal: what a side learns from all of its runs together, and no one observation says. It has
 * a note of each kernel entry that the code could have called, and of each compared declaration. */
#ifndef TPI_CASE_JOURNAL_H
#define TPI_CASE_JOURNAL_H

#include "base/bytes.h"
#include "case/observation.h"

#include <tierparity/internal/kernel.h>

enum {
    TPI_JOURNAL_ENTRIES = 16384,
    TPI_JOURNAL_OUTPUTS = 8192,
    TPI_OUTPUT_PARTS = 8,
    /* An output that is written in fewer of its parts than this may be declared too large. */
    TPI_ENOUGH_WRITTEN_PARTS = 6,
};

/* An entry of a kernel that was called. */
typedef struct tpi_entry_note {
    uint64_t function; /* as tpi_identify_function gives it; 0 if that is not known */
    tp_tier tier;
    bool has_run;
} tpi_entry_note;

/* Each of these is true of a compared declaration if it was in some run of the reference. */
enum {
    TPI_WAS_WRITTEN = 1 << 0, /* an output lost its poison, or an in/out buffer changed */
    TPI_HAD_VALUE = 1 << 1,
    TPI_HAD_OTHER_VALUE = 1 << 2,
    TPI_WAS_NOT_ZERO = 1 << 3,       /* a value was finite, and not zero */
    TPI_WOULD_FAIL_AS_ZERO = 1 << 4, /* and its tolerance did not reach to zero */
    TPI_WAS_BOUNDED = 1 << 5,        /* its tolerance was not infinite */
    TPI_HAD_INPUTS = 1 << 6,         /* the case had */
    TPI_HAD_CHECKS = 1 << 7,         /* the case made an assertion or a TP_EXPECT */
};

/* A compared declaration that had at least one element. */
typedef struct tpi_output_note {
    uint64_t site; /* a digest */
    tp_site_kind_ kind;
    unsigned facts;
    uint64_t first_bits;
    uint64_t runs;
    uint64_t samples; /* of its values */
    uint64_t nans;    /* among those */
    /* Of an output's columns, and of its rows: the runs in which it had at least TPI_OUTPUT_PARTS,
     * and a bit for each of so many equal parts in which something was then written. */
    uint64_t divided_runs[2];
    uint8_t written_parts[2];
    char name[TPI_NAME_SIZE];
} tpi_output_note;

typedef struct tpi_journal_counts {
    uint32_t entries; /* those past the end of the list too */
    uint32_t outputs;
    tpi_tier_set lost_tiers; /* of the entries that had no room */
} tpi_journal_counts;

/* It is empty when its counts are zeros. */
typedef struct tpi_journal {
    tpi_journal_counts counts;
    tpi_output_note outputs[TPI_JOURNAL_OUTPUTS];
    tpi_entry_note entries[TPI_JOURNAL_ENTRIES];
} tpi_journal;

/* A number, not 0, that is the same in every process, wherever the function's module is loaded. */
uint64_t tpi_identify_function(tp_function_ function);

/* In a side. Any thread may call the first. */
void tpi_note_entries(tpi_journal *journal, const tp_kernel_ *kernel,
                      const tp_kernel_entry_ *chosen);
void tpi_note_outputs(tpi_journal *journal);
void tpi_note_expectation(tpi_journal *journal, const tpi_result *checked);

/* The notes of several journals. It starts as zeros. */
typedef struct tpi_notes {
    tpi_bytes entries; /* of tpi_entry_note, with repetitions */
    tpi_bytes outputs; /* of tpi_output_note, one for each site */
} tpi_notes;

void tpi_add_journal(tpi_notes *total, const tpi_journal *journal);
void tpi_add_notes(tpi_notes *total, const tpi_notes *notes);
void tpi_free_notes(tpi_notes *notes);

#define TPI_EACH_NOTE(type, note, list)                                                          \
    for (type *note = (type *)(list).bytes; note && note < (type *)((list).bytes + (list).size); \
         note++)

#endif
