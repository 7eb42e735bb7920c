/* Finds the tiers that a CPU has. */
#ifndef TPI_TIER_DETECT_H
#define TPI_TIER_DETECT_H

#include "arch/cpu.h"
#include "tier/table.h"

/* These two look only at `cpu`, so a test can describe any CPU. */
bool tpi_cpu_has_feature(const tpi_cpu *cpu, const tpi_feature *feature);
tpi_tier_set tpi_tiers_of(const tpi_cpu *cpu);

/* This CPU's tiers, detected on first use. No override changes them. */
tpi_tier_set tpi_detected_tiers(void);

#endif
