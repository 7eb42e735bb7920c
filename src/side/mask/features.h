/* What a CPU that ends at a tier answers to CPUID and XGETBV. */
#ifndef TPI_SIDE_MASK_FEATURES_H
#define TPI_SIDE_MASK_FEATURES_H

#include "tier/table.h"

/* Names the tier to the module. */
#define TPI_MASK_VARIABLE "TP_CPUID_MASK_"

/* Begins the item of GLIBC_TUNABLES that hides features from glibc itself. */
#define TPI_HWCAPS_TUNABLE "glibc.cpu.hwcaps="

/* A leaf that no CPU has. Under the mask it answers with itself in EAX and the tier in EBX. */
enum {
    TPI_MASK_LEAF = 0x4f747063
};

typedef struct tpi_cpuid {
    uint32_t eax;
    uint32_t ebx;
    uint32_t ecx;
    uint32_t edx;
} tpi_cpuid;

/* The bits of a word that stay visible at a tier. A bit that this file does not know is hidden, so
 * that a future CPU looks no newer than a present one. */
uint32_t tpi_visible_bits(tp_tier tier, tpi_word word);

/* Takes from the CPU's own answer all that is newer than the tier. */
tpi_cpuid tpi_masked_cpuid(tp_tier tier, uint32_t leaf, uint32_t subleaf, tpi_cpuid real);

#endif
