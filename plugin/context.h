/* What a side needs of all that Criterion would have given a test's own process. */
#ifndef TPI_PLUGIN_CONTEXT_H
#define TPI_PLUGIN_CONTEXT_H

#include "side/test.h"

#include <criterion/parameterized.h>

/* Fills in all of a test but its parameter. `data` gets its framework data, and must outlive it. */
void tpi_describe_test(tpi_test *test, size_t entry_number,
                       const struct criterion_test_params *parameters, tpi_bytes *data);

#endif
