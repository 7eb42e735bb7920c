/* Adds up the cases that passed, and decides what they prove. */
#ifndef TPI_ENGINE_TALLY_H
#define TPI_ENGINE_TALLY_H

#include "judge/judge.h"
#include "result/verdict.h"

enum {
    TPI_WATCHED_RESULTS = 32
};

/* One declaration whose values are compared. */
typedef struct tpi_watched {
    const tp_site_ *site;
    uint64_t first_bits;
    bool varied;
    uint64_t cases;
    uint64_t samples;
    uint64_t nans;
} tpi_watched;

typedef struct tpi_expected {
    const tp_site_ *site;
    char why[TPI_TITLE_SIZE];
    const char *why_address;
    bool happened;
} tpi_expected;

typedef struct tpi_tally {
    tpi_verdict *verdict;
    tpi_usage setup;        /* in the fixtures and the first, discarded run */
    tpi_usage usage;        /* on the tested side */
    tpi_tier_set sensitive; /* the tiers whose presence could change a case */
    bool entries_differed;  /* between the sides */
    bool pointers_differed;
    uint64_t checks;
    bool has_inputs;
    char dirty_upper[TPI_NAME_SIZE];
    size_t watched_count;
    size_t unvaried_count;
    tpi_watched watched[TPI_WATCHED_RESULTS];
    size_t expected_count;
    tpi_expected expected[TPI_MOST_KNOWN];
} tpi_tally;

/* Adds how the tier was consulted outside the cases that count. */
void tpi_tally_setup(tpi_tally *tally, tpi_usage usage);

/* Adds any finding, a failure too. */
void tpi_tally_case(tpi_tally *tally, const tpi_finding *finding);

/* Starts a tally that counts into `verdict`, for cases that another process may run. */
void tpi_branch_tally(tpi_tally *branch, tpi_verdict *verdict, const tpi_tally *tally);
void tpi_join_tally(tpi_tally *tally, const tpi_tally *branch);

/* Adds the counts of the cases that were kept, and raises the errors. */
void tpi_add_counts(tpi_verdict *verdict, const tpi_verdict *part);

/* Whether so few cases are left that the test means nothing. */
bool tpi_mostly_dropped(const tpi_verdict *verdict);

/* Sets which code ran, as far as the override can tell. */
void tpi_tally_code(const tpi_tally *tally);

/* For a test in which no case failed: the outcome, unless it is a pass. */
tpi_outcome tpi_find_empty_pass(const tpi_tally *tally, bool routed);

/* Adds the warnings to the verdict. */
void tpi_tally_warnings(const tpi_tally *tally, bool whole_plan);

#endif
