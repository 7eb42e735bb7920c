/* The name of a case: its tp_name, or else the function that it called first. */
#ifndef TPI_CASE_NAME_H
#define TPI_CASE_NAME_H

#include "tier/override.h"

/* Whether one of a list of globs, such as "put_*, avg_w4", matches. */
bool tpi_matches_globs(const char *globs, const char *name);

/* For each call that the body's own thread makes, until the run has a name. */
void tpi_name_by_call(const tp_call_site_ *site, tp_function_ function);

/* Once the body has ended. */
void tpi_finish_name(void);

#endif
