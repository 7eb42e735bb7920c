/* What the reference's outputs say of a test: whether comparing them could have failed. */
#ifndef TPI_ENGINE_OUTPUTS_H
#define TPI_ENGINE_OUTPUTS_H

#include "case/journal.h"
#include "result/verdict.h"

/* Both are for the notes of a whole plan. */

/* Warns of the results that a comparison learns little from. */
void tpi_warn_of_outputs(const tpi_notes *notes, tpi_verdict *verdict);

/* Why a wrong kernel would have passed, with the output's name in `text`; or TPI_UNDECIDED. */
tpi_outcome tpi_find_useless_output(const tpi_notes *notes, char text[TPI_TEXT_SIZE]);

#endif
