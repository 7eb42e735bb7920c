/* The soak: an endless source of random cases, for faults that are too rare for the plan.
 *
 * Most of its time goes to bulk cases. Those have uniform values, and arrays so long that the
 * harness costs little beside the kernel: only the amount of data can find a fault that depends on
 * a value inside the kernel. In between, the plan's stages take turns, with new seeds. Which cases
 * it gives depends on the clock, but each of them replays from its token. */
#ifndef TPI_SOURCE_SOAK_H
#define TPI_SOURCE_SOAK_H

#include "source/fit.h"
#include "source/plan.h"

/* What the plan has shown about the lengths that a body can take in good time. */
typedef struct tpi_soak_limits {
    uint64_t longest;
    bool is_slow; /* the plan was cut short */
} tpi_soak_limits;

typedef struct tpi_soak_source {
    tpi_source source;
    const tpi_plan *plan;
    tpi_soak_limits limits;
    tpi_shape shape; /* its owner may go on adding to it */
    uint64_t seed;
    uint64_t serial; /* of the next case or batch */
    bool has_bulk;
    tpi_case bulk; /* its lengths */

    /* A turn gives cases of one kind for a short time, in batches that grow. */
    enum {
        TPI_SOAK_BULK,
        TPI_SOAK_STAGE,
        TPI_SOAK_LONG,
    } kind;
    const tpi_stage *stage;
    size_t batch_size;
    double started;
    double turn_started;
    double varied_seconds; /* of all earlier turns but the bulk ones */
} tpi_soak_source;

/* The plan has listed its combinations. Each `round` gives other cases. */
void tpi_start_soak(tpi_soak_source *self, const tpi_plan *plan, tpi_soak_limits limits,
                    uint64_t round, tpi_prober *prober);

#endif
