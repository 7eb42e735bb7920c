/* Finds out which instructions of this process run, with no help from the compiler. */
#ifndef TPI_SIDE_COVERAGE_COVERAGE_H
#define TPI_SIDE_COVERAGE_COVERAGE_H

#include "side/coverage/code.h"
#include "side/coverage/log.h"

/* Hears of a landmark that runs: the start of a function, an instruction of a tier, or a loop whose
 * length depends on the case. For code that is in no module, `code` is null. */
typedef void tpi_landmark_visitor(const tpi_code_segment *code, uintptr_t address);

typedef struct tpi_coverage_options {
    tpi_function *body;    /* null, or a function to cover besides those of the checked calls */
    tpi_coverage_log *log; /* may be null */
    /* The rest are for a survey, and are null or 0 otherwise. */
    tpi_landmark_visitor *visit;
    unsigned patience; /* how often in one case a loop is counted, or an indirect branch followed */
} tpi_coverage_options;

/* Null, or why no code of this program can be covered. A process that calls it before it forks
 * saves each child the work. */
const char *tpi_prepare_coverage(void);

/* It starts with no knowledge of the code. False if it cannot work. */
bool tpi_start_coverage(const tpi_coverage_options *options);

/* Covers a function and all that it reaches. Any thread may call it, and it is quick for a function
 * that it has had before. */
void tpi_cover_function(tpi_function *function);

/* Comes before each run of the body. */
void tpi_cover_next_case(void);

/* Whether a block has run for the first time since then. */
bool tpi_case_reached_new_code(void);

/* Completes the log. False if the code could not be followed to the end. */
bool tpi_stop_coverage(void);

#endif
