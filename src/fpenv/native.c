/* This thread's own floating-point registers. */
#include "arch/fp.h"
#include "fpenv/machine.h"

const tpi_fp_machine tpi_fp_native = {.read = tpi_fp_read_state, .write = tpi_fp_write_state};
