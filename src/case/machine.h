/* The thread's floating-point modes and vector length, before and after a run. */
#ifndef TPI_CASE_MACHINE_H
#define TPI_CASE_MACHINE_H

#include "arch/fp.h"
#include "arch/vector_length.h"
#include "case/case.h"

/* Sets the modes that a case asks for, on top of the present ones. */
void tpi_enter_fp_mode(tpi_fp_mode mode);

/* Raises a fault, and returns false, if the two differ. `kernel` is null for a whole body. */
bool tpi_check_modes(tpi_modes before, tpi_modes after, const char *kernel);

#endif
