/* Which instructions of the code under test a tier ran. */
#ifndef TPI_RESULT_COVERAGE_H
#define TPI_RESULT_COVERAGE_H

#include "base/text.h"

#include <stdint.h>

enum {
    TPI_PLACE_SIZE = 512
};

typedef char tpi_place_text[TPI_PLACE_SIZE];

/* Adjacent instructions that all ran, or all did not. */
typedef struct tpi_code_range {
    char file[TPI_PATH_SIZE]; /* the program or library; empty if it is that of the range before */
    uint64_t begin;           /* addresses in that file */
    uint64_t end;
    bool ran;
} tpi_code_range;

typedef struct tpi_coverage {
    uint64_t instructions;
    uint64_t ran;
    char problem[TPI_PATH_SIZE]; /* why some of the code, or all, is not counted; or empty */
    /* It owns these two lists. */
    size_t hole_count;
    tpi_place_text *never_ran; /* such as "add_avx2+0x1c (add.c:12), 5 instructions" */
    size_t range_count;
    tpi_code_range *ranges;
} tpi_coverage;

#endif
