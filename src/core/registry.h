/* The program's ParityTests and ParityKernels, and the C++ framework that runs them, if any. */
#ifndef TPI_CORE_REGISTRY_H
#define TPI_CORE_REGISTRY_H

#include <tierparity/internal/test.h>

typedef struct tpi_registry {
    const tp_test_ **tests;
    size_t count;
    const tp_framework_ *framework; /* or null */
} tpi_registry;

/* Only constructors change it. */
extern tpi_registry tpi_registered;

/* It aborts if memory has run out, since a test must not vanish. */
void tpi_register_test(const tp_test_ *test);

#endif
