/* A verdict: the outcome of one test, parameter and tier, as plain data. Only report words it. */
#ifndef TPI_RESULT_VERDICT_H
#define TPI_RESULT_VERDICT_H

#include "compare/histogram.h"
#include "judge/error.h"
#include "result/coverage.h"
#include "result/figures.h"

enum {
    TPI_MOST_NAMES = 1 << 16, /* of one test */
    TPI_MOST_WARNINGS = 4,
    TPI_NO_TIER = TP_TIER_COUNT,
};

typedef enum tpi_outcome {
    TPI_UNDECIDED,
    TPI_PASSED,
    /* Skipped. */
    TPI_NOT_ON_CPU, /* text: the missing features */
    TPI_OTHER_ARCHITECTURE,
    TPI_NO_REFERENCE,
    TPI_NOT_SELECTED, /* by TIERPARITY_TIERS */
    TPI_OTHER_SHARD,
    TPI_SKIPPED_BY_TEST, /* text: its reason */
    TPI_KNOWN_TO_DIFFER, /* text: a reason of tp_known */
    /* Failed. */
    TPI_FAILED_CASE, /* failures */
    TPI_NOT_CONSULTED,
    TPI_TIER_CACHED,
    TPI_NOTHING_COMPARED,
    TPI_OUTPUT_UNWRITTEN, /* text: its name, as for the next two */
    TPI_INOUT_UNCHANGED,
    TPI_ZEROS_PASS,
    TPI_SAME_CODE,   /* on every route */
    TPI_FELL_BACK,   /* to the reference's code; text: a lower route that did not */
    TPI_ABOVE_CPU,   /* text: an extension that the emulated CPU lacks, and where it was used */
    TPI_NO_EVIDENCE, /* that the route ran code of its own */
    TPI_MOSTLY_DROPPED,
    TPI_STRICT_WARNING,
    TPI_LEAKED,
    TPI_CANNOT_RUN, /* text: why */
    TPI_NO_VERDICT, /* the process ended; text: how; a failure has the case, if one was running */
    TPI_FAILED_ELSEWHERE, /* the test framework has said why; only in stored reports */
    TPI_OUTCOME_COUNT
} tpi_outcome;

typedef enum tpi_warning_kind {
    TPI_WARN_DIRTY_UPPER, /* subject: the kernel */
    TPI_WARN_CONSTANT,    /* subject: the result */
    TPI_WARN_MOSTLY_NAN,
    TPI_WARN_ZERO_PASSES,
    TPI_WARN_PARTLY_UNWRITTEN,
    TPI_WARN_STALE_KNOWN, /* subject: its reason */
    TPI_WARN_SAME_CODE,
    TPI_WARN_NOT_REENTRANT,
    TPI_WARN_ABOVE_TIER, /* subject: the extension, and where it was used */
    TPI_WARNING_KIND_COUNT
} tpi_warning_kind;

typedef struct tpi_warning {
    tpi_warning_kind kind;
    char subject[TPI_TITLE_SIZE];
} tpi_warning;

typedef enum tpi_status {
    TPI_STATUS_PASSED,
    TPI_STATUS_SKIPPED,
    TPI_STATUS_FAILED,
    TPI_STATUS_COUNT
} tpi_status;

/* How one of the functions that a body tests fared. */
typedef struct tpi_named_result {
    char name[TPI_TITLE_SIZE];
    tpi_status status;
    tp_tier same_as; /* a lower tier that called the same functions for it; or TPI_NO_TIER */
    uint32_t failure_count;
    uint8_t failures[8]; /* their numbers in the verdict's list */
} tpi_named_result;

typedef struct tpi_verdict {
    char suite[TPI_TITLE_SIZE];
    char name[TPI_TITLE_SIZE];
    int32_t parameter; /* from 0, or -1 */
    tp_tier tier;
    tp_tier reference;
    tpi_outcome outcome;
    bool emulated; /* the run was on an emulated CPU */
    bool unlisted; /* a kernel has an entry for the tier, but the test does not list it */
    char text[TPI_TEXT_SIZE];

    tp_tier same_as; /* it ran only this tier's code; or TPI_NO_TIER */
    uint64_t code;   /* equal for tiers of a test that ran the same code; 0 if that is not known */
    char probed[TPI_NAME_SIZE]; /* the library's own name for the tier, from a route's probe */
    bool declared;              /* false for a plain body */
    uint64_t cases;
    uint64_t soak_cases; /* those of them that came from a soak */
    uint64_t dropped;
    uint64_t known;    /* cases whose failure tp_known expected */
    uint64_t compared; /* elements */
    uint64_t not_compared;
    uint64_t record_compared; /* elements, with those of TIERPARITY_AGAINST */
    uint64_t record_not_compared;
    uint64_t max_ulp; /* within the tolerance */
    bool max_is_integer;
    tpi_error error;
    bool has_oracle;
    double oracle_error;
    uint64_t longest;        /* the greatest length tried */
    uint64_t short_of_max;   /* the greatest tried of a length whose .max was not; else 0 */
    bool cut_short;          /* the kernel was too slow for the whole plan */
    uint32_t vector_lengths; /* SVE, RVV: bit k is set if 16 * (k + 1) bytes were tried */

    /* Distances from the reference: of a sweep's values if there was one, else of the plan's if
     * some of those differ. */
    tpi_histogram histogram;
    tpi_sweep sweep;
    tpi_timing timings[TPI_TIMED_SIZE_COUNT];
    /* A lower tier that was faster by more than the spread, as one bit; else 0. */
    tpi_tier_set slower_than;

    tpi_coverage coverage;

    uint32_t warning_count;
    tpi_warning warnings[TPI_MOST_WARNINGS];
    bool more_may_remain; /* than `failures` has: the search was stopped */
    /* It owns these two lists. */
    size_t failure_count;
    tpi_failure *failures; /* the worst first */
    size_t name_count;
    tpi_named_result *names;
} tpi_verdict;

/* Frees its lists, and leaves them empty. */
void tpi_free_verdict(tpi_verdict *verdict);

/* `copy` gets lists of its own. If memory runs out they are empty, and the outcome says so. */
void tpi_copy_verdict(tpi_verdict *copy, const tpi_verdict *verdict);

/* Gives it the coverage of another. It must have none. If memory runs out the lists are empty. */
void tpi_copy_coverage(tpi_verdict *copy, const tpi_verdict *verdict);

/* Appends a zeroed failure. If memory runs out it returns null, and the outcome says so. */
tpi_failure *tpi_add_failure(tpi_verdict *verdict);

/* The first failure, or one that is all zeros. */
const tpi_failure *tpi_worst_failure(const tpi_verdict *verdict);

/* Gives it the outcome, the text and the failures of another. */
void tpi_take_outcome(tpi_verdict *verdict, const tpi_verdict *from);

/* Fails it as TPI_CANNOT_RUN. */
void tpi_refuse_verdict(tpi_verdict *verdict, const char *reason);

static inline bool tpi_failed(const tpi_verdict *verdict)
{
    return verdict->outcome >= TPI_FAILED_CASE;
}

static inline void tpi_warn(tpi_verdict *verdict, tpi_warning_kind kind, const char *subject)
{
    if (verdict->warning_count == TPI_MOST_WARNINGS)
        return;
    tpi_warning *const warning = &verdict->warnings[verdict->warning_count++];
    warning->kind = kind;
    TPI_SET_TEXT(warning->subject, subject);
}

static inline bool tpi_swept_in_part(const tpi_verdict *verdict)
{
    return verdict->sweep.done < verdict->sweep.total;
}

/* Whether it has times of the tier's own code. */
static inline bool tpi_is_timed(const tpi_verdict *verdict)
{
    return verdict->outcome == TPI_PASSED && verdict->same_as == (tp_tier)TPI_NO_TIER &&
           verdict->timings[TPI_TIMED_SMALL].elements;
}

static inline bool tpi_skipped(const tpi_verdict *verdict)
{
    return verdict->outcome > TPI_PASSED && !tpi_failed(verdict);
}

static inline tpi_status tpi_status_of_verdict(const tpi_verdict *verdict)
{
    return verdict->outcome == TPI_PASSED ? TPI_STATUS_PASSED
           : tpi_failed(verdict)          ? TPI_STATUS_FAILED
                                          : TPI_STATUS_SKIPPED;
}

#endif
