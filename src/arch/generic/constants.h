/* For an architecture with no tiers: those constants of arch/host.h that release code needs. */
#ifndef TPI_ARCH_GENERIC_CONSTANTS_H
#define TPI_ARCH_GENERIC_CONSTANTS_H

#define TPI_ARCH_HOST TPI_ARCH_ANY
#define TPI_ARCH_IS_GENERIC

#endif
