/* Notes the floating-point exceptions that a body's own code raises, for .fp_exceptions. */
#ifndef TPI_CASE_EXCEPTIONS_H
#define TPI_CASE_EXCEPTIONS_H

#include "case/run.h"

/* The listener of a run, which leaves out what the harness itself raises. */
const tpi_body_listener *tpi_start_noting_exceptions(void);

/* Forgets what the body has raised so far, as in making its inputs. */
void tpi_forget_exceptions(void);

/* After the body: forgets an invalid operation if an input holds a signalling NaN. C leaves open
 * what those raise, and compilers move and drop operations on them freely. */
void tpi_allow_for_signalling_nans(void);

/* Names the first of a set of FE_ flags, such as "divide-by-zero". */
const char *tpi_exception_name(unsigned flags);

#endif
