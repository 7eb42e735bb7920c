/* Ends the sides of a search. */
#ifndef TPI_ENGINE_ENDING_H
#define TPI_ENGINE_ENDING_H

#include "engine/search.h"

/* Asks each side's probe, runs its fixtures' ends and closes it. If that goes wrong, or the side
 * has leaked, the verdicts that rest on it fail. `reference_probed` is left alone unless the
 * reference tier has a name for itself. */
void tpi_end_sides(tpi_search *search, char reference_probed[TPI_NAME_SIZE]);

/* The same for one tier's tested side. */
void tpi_end_tier(tpi_search *search, tp_tier tier);

#endif
