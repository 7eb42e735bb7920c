/* A digest of the code that a routed body runs, by which two routes are told apart. */
#ifndef TPI_SIDE_COVERAGE_SURVEY_H
#define TPI_SIDE_COVERAGE_SURVEY_H

#include "os/module.h"

typedef struct tpi_survey {
    tpi_function *body;
    void (*run_cases)(void); /* calls tpi_cover_next_case before each */
    bool is_deep;            /* it counts long loops too */
    bool counts_libc;        /* the routes choose among libc's own functions */
} tpi_survey;

/* The same in any process that runs the same kernels on the same cases, or 0 if this process cannot
 * be covered. It ends the coverage that was under way. */
uint64_t tpi_digest_code(const tpi_survey *survey);

#endif
