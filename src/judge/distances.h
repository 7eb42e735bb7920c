/* Adds the values of a case that passed to a histogram. */
#ifndef TPI_JUDGE_DISTANCES_H
#define TPI_JUDGE_DISTANCES_H

#include "compare/histogram.h"
#include "judge/judge.h"

/* Counts the first `part` of every `whole` values of each output. */
void tpi_count_part(tpi_histogram *histogram, const tpi_finding *finding, size_t part,
                    size_t whole);

static inline void tpi_count_finding(tpi_histogram *histogram, const tpi_finding *finding)
{
    if (finding->fault || finding->known)
        return;
    if (finding->max_ulp)
        tpi_count_part(histogram, finding, 1, 1);
    else
        histogram->counts[0] += finding->compared;
}

#endif
