/* What qemu offers for each tier, and where its answers cannot be trusted. */
#ifndef TPI_CLI_MODEL_H
#define TPI_CLI_MODEL_H

#include "result/verdict.h"

/* The oldest CPU model that has the tier, or null if qemu has none. */
const char *tpi_oldest_model(tp_tier tier);

/* Those on which the same code may give other answers, then null. */
const char *const *tpi_further_models(tp_tier tier);

/* Whether that model has all that code compiled for another tier may use. */
bool tpi_model_can_run(tp_tier tier, tp_tier compiled_for);

/* Why a failure under qemu could be qemu's own, as a clause that the verdict's text may follow; or
 * null. On x86-64, it gets some floating-point results wrong: NaN payloads, flushing, the
 * reciprocal estimates. */
const char *tpi_doubt_about_qemu(const tpi_verdict *verdict, tpi_architecture architecture);

#endif
