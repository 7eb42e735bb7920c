/* The source of the cases that a record holds for a test. */
#ifndef TPI_SOURCE_RECORDED_H
#define TPI_SOURCE_RECORDED_H

#include "base/bytes.h"
#include "source/source.h"

typedef struct tpi_recorded_source {
    tpi_source source;
    tpi_cursor track; /* it fails if the track is damaged */
    const tpi_case *only;
    size_t given;
} tpi_recorded_source;

/* `track` is inflated. With `only`, all other cases are left out. */
tpi_recorded_source tpi_recorded_cases(tpi_cursor track, const tpi_case *only);

#endif
