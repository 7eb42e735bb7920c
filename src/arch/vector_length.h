/* The length of the vector registers, where it differs between CPUs: SVE and RVV. */
#ifndef TPI_ARCH_VECTOR_LENGTH_H
#define TPI_ARCH_VECTOR_LENGTH_H

#include <stdbool.h>

/* The length in bytes that the process started with. Only for a CPU with one of those. */
unsigned tpi_own_vector_bytes(void);

/* Sets this thread's length; 0 stands for the one that the process started with. False if the CPU
 * has no such length. */
bool tpi_set_vector_bytes(unsigned bytes);

#endif
