/* Finds out whether a test's routes ran different code, since a library does not say. */
#ifndef TPI_ENGINE_EVIDENCE_H
#define TPI_ENGINE_EVIDENCE_H

#include "engine/job.h"
#include "explain/pair.h"

enum {
    TPI_SIZE_SAMPLES = 4,
    TPI_VARIED_SAMPLES = 32,
};

typedef struct tpi_sample {
    bool is_taken;
    uint64_t size;
    tpi_case chosen;
} tpi_sample;

/* It starts zeroed. */
typedef struct tpi_evidence {
    tpi_sample by_size[TPI_SIZE_SAMPLES];
    tpi_sample varied[TPI_VARIED_SAMPLES];
    bool has_choices;
    bool results_differed;
    bool asked; /* for the tier */
} tpi_evidence;

/* Picks the cases to trace, by what the reference saw: each tier's search then picks the same. */
void tpi_sample_case(tpi_evidence *evidence, const tpi_case *tried, const tpi_finding *finding);

/* Finishes the pair's routed sides, and completes a verdict that is otherwise decided. */
void tpi_weigh_evidence(const tpi_evidence *evidence, const tpi_job *job, tpi_pair *pair,
                        tpi_verdict *verdict);

#endif
