/* The CPUID mask from outside: how to start a process under it, and how that process knows. */
#ifndef TPI_SIDE_MASK_MASK_H
#define TPI_SIDE_MASK_MASK_H

#include "os/environment.h"

#include <tierparity/tier.h>

/* Adds what makes a new process see a CPU that ends at `tier`. Returns null, or why it cannot. */
const char *tpi_mask_prepare(tp_tier tier, tpi_environment *environment);

/* Returns null if this process, and its glibc, see a CPU that ends at `tier`; or else what is
 * wrong. */
const char *tpi_mask_verify(tp_tier tier);

#endif
