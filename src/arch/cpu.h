/* Reads the words in which the CPU describes its features. The tier table gives their meaning. */
#ifndef TPI_ARCH_CPU_H
#define TPI_ARCH_CPU_H

#include "tier/table.h"

/* The words of other architectures are 0. */
typedef struct tpi_cpu {
    uint32_t words[TPI_WORD_COUNT];
} tpi_cpu;

/* Asks the CPU that this thread runs on. */
tpi_cpu tpi_read_cpu(void);

#endif
