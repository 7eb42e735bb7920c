/* The test-by-tier matrix, and the notes under it. */
#ifndef TPI_REPORT_MATRIX_H
#define TPI_REPORT_MATRIX_H

#include "report/value.h"
#include "result/report.h"

#include <stdio.h>

/* Set by `tierparity matrix`, which prints one matrix for all its runs in place of theirs. */
#define TPI_NO_MATRIX_VARIABLE "TIERPARITY_INTERNAL_NO_MATRIX"

/* One test's line: for each tier, the verdict of the parameter that fared worst, or null. */
typedef struct tpi_matrix_row {
    const tpi_verdict *first;
    size_t count;
    const tpi_verdict *cells[TP_TIER_COUNT];
} tpi_matrix_row;

/* Moves to the next test; a zeroed row is before the first. False after the last. */
bool tpi_next_row(const tpi_report *report, tpi_matrix_row *row);

/* The tiers that have a verdict. */
tpi_tier_set tpi_matrix_columns(const tpi_report *report);

typedef enum tpi_tone {
    TPI_TONE_GOOD,
    TPI_TONE_NOTED, /* it passed, with a reservation */
    TPI_TONE_BAD,
    TPI_TONE_DIM, /* it was skipped, or ran no code of its own */
    TPI_TONE_COUNT
} tpi_tone;

/* A cell of a row, which may be null. */
tpi_value_text tpi_cell_text(const tpi_verdict *verdict);
tpi_tone tpi_cell_tone(const tpi_verdict *verdict);

/* A verdict's lines under the matrix, if it has any. */
void tpi_write_notes(FILE *out, const tpi_verdict *verdict);

void tpi_write_matrix(FILE *out, const tpi_report *report, bool colour);

#endif
