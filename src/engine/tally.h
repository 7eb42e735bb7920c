/* Adds up one tier's cases, and decides what they prove. */
#ifndef TPI_ENGINE_TALLY_H
#define TPI_ENGINE_TALLY_H

#include "judge/judge.h"
#include "result/verdict.h"

/* A tp_known that names the tier. */
typedef struct tpi_expected {
    uint64_t site;
    char why[TPI_TITLE_SIZE];
    bool happened;
} tpi_expected;

/* What a verdict does not keep. It starts as zeros. */
typedef struct tpi_tally {
    tpi_usage fixtures_usage;
    tpi_usage usage;       /* on the tested side */
    bool entries_differed; /* between the sides */
    bool pointers_differed;
    bool reference_changes_statics;
    bool results_differed;
    uint64_t checks;
    uint64_t comparing_cases; /* that have values or assertions */
    uint64_t excused_cases;   /* those of them in which no value could have failed */
    char last_excuse[TPI_TITLE_SIZE];
    char dirty_upper[TPI_NAME_SIZE];
    size_t expected_count;
    tpi_expected expected[TPI_MOST_KNOWN];
} tpi_tally;

/* Adds which code a case ran. That is all for a case that is run again, or only to measure it. */
void tpi_tally_usage(tpi_tally *tally, const tpi_finding *finding);

/* Adds all of any finding, a failure too. */
void tpi_tally_case(tpi_tally *tally, tpi_verdict *verdict, const tpi_finding *finding);

/* Whether so few cases are left that the test means nothing. */
bool tpi_mostly_dropped(const tpi_verdict *verdict);

/* Sets which code ran, as far as the override can tell. */
void tpi_tally_code(const tpi_tally *tally, tpi_verdict *verdict);

/* For a test in which no case failed: why that proves nothing, or TPI_UNDECIDED. It may give the
 * verdict a text to go with that. */
tpi_outcome tpi_find_empty_pass(const tpi_tally *tally, tpi_verdict *verdict, bool routed);

void tpi_tally_warnings(const tpi_tally *tally, tpi_verdict *verdict, bool whole_plan);

#endif
