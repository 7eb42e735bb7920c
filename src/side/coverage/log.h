/* What a side has found out about its code, as it tells the engine.
 *
 * It only grows. So it outlives a process that dies, and the forks of a side write to it too. One
 * instruction may have many marks, whose flags add up. */
#ifndef TPI_SIDE_COVERAGE_LOG_H
#define TPI_SIDE_COVERAGE_LOG_H

#include "base/text.h"

#include <stdint.h>

enum {
    TPI_MOST_MODULES = 64,
    TPI_MOST_MARKS = 1 << 20,
};

enum {
    TPI_MARK_RAN = 1,
    TPI_MARK_OF_TEST =
        2, /* it is in a routed body, or in another function that calls the harness */
};

typedef struct tpi_code_mark {
    uint32_t address; /* in the module's file */
    uint8_t module;
    uint8_t length;
    uint8_t extension; /* as in tpi_instruction */
    uint8_t flags;
} tpi_code_mark;

typedef struct tpi_coverage_log {
    uint32_t mark_count; /* may be greater than TPI_MOST_MARKS */
    uint32_t module_count;
    char problem[TPI_PATH_SIZE]; /* why some code, or all, has no marks; or empty */
    char modules[TPI_MOST_MODULES][TPI_PATH_SIZE];
    tpi_code_mark marks[TPI_MOST_MARKS];
} tpi_coverage_log;

/* `module` is the path that the loader gives. False if the log is full. */
bool tpi_add_mark(tpi_coverage_log *log, const char *module, tpi_code_mark mark);

#endif
