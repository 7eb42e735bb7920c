/* Sums over short stretches of values. A record holds them where the values would take too much
 * room, and where a digest cannot tell a difference within the tolerance from a gross one.
 *
 * Each value is mapped to an integer that rises with it, on a scale where the tolerance is about
 * equally wide everywhere. A later build knows from its own values and tolerance between which
 * bounds each recorded value must have been, and so between which bounds each sum must be. Values
 * within the tolerance never leave those bounds, and one that is far off always does. */
#ifndef TPI_SIDE_RECORD_SUMS_H
#define TPI_SIDE_RECORD_SUMS_H

#include "base/bytes.h"
#include "case/observation.h"

/* Values of one type: the elements of an output, or scalar results. */
typedef struct tpi_series {
    tp_type type;
    size_t count;
    const tpi_item *const *runs;      /* the output in the two runs of a case; or null */
    const tpi_result *const *results; /* otherwise */
    tp_tolerance limits;              /* of an output, as tpi_limits_of gives them */
} tpi_series;

tpi_series tpi_series_of_output(const tpi_item *const runs[TPI_ROLE_COUNT]);

/* The results of one type that have a tolerance. The series points into `list`, and is empty if
 * that has run out of memory. */
tpi_series tpi_series_of_results(const tpi_observation *seen, tp_type type, tpi_bytes *list);

void tpi_put_sums(tpi_bytes *out, const tpi_series *series);

typedef enum tpi_agreement {
    TPI_SUMS_AGREE,
    TPI_SUMS_DIFFER,
    TPI_SUMS_UNFIT, /* they are of another type or count, or are damaged */
} tpi_agreement;

/* Reads the sums of a recorded series, and compares this build's with them. The mask must be the
 * same in both builds. */
tpi_agreement tpi_compare_sums(tpi_cursor *in, const tpi_series *series);

#endif
