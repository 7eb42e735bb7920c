/* A live side, seen from its own process. */
#ifndef TPI_SIDE_SERVE_H
#define TPI_SIDE_SERVE_H

#include "side/side.h"
#include "side/test.h"

/* The process's main: it runs the fixtures, and then does what the channel in `file` asks. */
_Noreturn void tpi_serve(int file);

/* The rest are for a test framework's assertions. */

bool tpi_is_side(void);

/* Those that the program is linked with, as TPI_GOOGLE_TEST and TPI_CATCH2. */
unsigned tpi_linked_frameworks(void);

/* For a fixture or a route's function. Each tells the engine, and ends the process. */
_Noreturn void tpi_fail_side(const char *reason);
_Noreturn void tpi_skip_side(const char *reason);

void tpi_count_logged_line(bool is_error);

#endif
