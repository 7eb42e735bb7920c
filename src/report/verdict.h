/* A verdict as text. */
#ifndef TPI_REPORT_VERDICT_H
#define TPI_REPORT_VERDICT_H

#include "report/failure.h"
#include "report/value.h"

/* Such as "vec::add/avx2". */
void tpi_write_title(FILE *out, const tpi_verdict *verdict);

/* Why it failed or was skipped, in lines that each end in a newline; nothing for a pass. */
void tpi_write_verdict(FILE *out, const tpi_verdict *verdict, const tpi_invocation *invocation);

/* The same without the last newline, for the caller to free. Null if memory has run out. */
char *tpi_verdict_text(const tpi_verdict *verdict, const tpi_invocation *invocation);

/* One sentence, without a newline. */
void tpi_write_warning(FILE *out, const tpi_warning *warning);

/* Its cell in the matrix, such as "<= 2 ulp". */
tpi_value_text tpi_verdict_cell(const tpi_verdict *verdict);

/* A line that says why a tier ran which its test does not list. */
void tpi_write_unlisted(FILE *out, const tpi_verdict *verdict);

#endif
