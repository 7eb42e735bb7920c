/* A test with one of its parameters: all that a side needs in order to run its body. */
#ifndef TPI_SIDE_TEST_H
#define TPI_SIDE_TEST_H

#include "base/bytes.h"
#include "tier/table.h"

#include <tierparity/parity.h>

typedef struct tpi_test {
    tp_test_ written;         /* as its macro describes it */
    int32_t parameter_number; /* from 0, or -1 if it has no parameter */
    void *parameter;
    size_t parameter_size;
    void (*suite_init)(void);
    void (*suite_fini)(void);
    tpi_tier_set avoided; /* no kernel chooses its entry for these, on any tier */

    /* For a test framework; each may be null. `prepare_program` is called in every new start of the
     * program, and `prepare_side` in each side before its fixtures. They return null, or what is
     * wrong. */
    const char *(*prepare_program)(void);
    const char *(*prepare_side)(const struct tpi_test *test, tp_tier tier);
    const void *framework_data;
    size_t framework_size;
} tpi_test;

/* Writes a test for another start of this program, in which no address is the same. */
void tpi_put_test(tpi_bytes *out, const tpi_test *test);

/* The test points into the cursor's bytes, and the caller frees it. Null if the cursor fails or
 * memory runs out. */
tpi_test *tpi_take_test(tpi_cursor *in);

#endif
