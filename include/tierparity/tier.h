/* Tiers: named sets of CPU features, and which of them this CPU has. */
#ifndef TIERPARITY_TIER_H
#define TIERPARITY_TIER_H

#include "base.h"

/* Within an architecture, a later tier is preferred to an earlier one. */
typedef enum tp_tier {
    TP_TIER_SCALAR,
    TP_TIER_SSE2,
    TP_TIER_SSSE3,
    TP_TIER_SSE4,
    TP_TIER_AVX,
    TP_TIER_AVX2,
    TP_TIER_AVX512,
    TP_TIER_AVX512ICL,
    TP_TIER_NEON,
    TP_TIER_DOTPROD,
    TP_TIER_I8MM,
    TP_TIER_SVE,
    TP_TIER_SVE2,
    TP_TIER_RVV,
    TP_TIER_COUNT
} tp_tier;

/* The name that tests and settings use, such as "avx2". Null if `tier` is none. */
TP_API const char *tp_tier_name(tp_tier tier);

/* Whether this CPU and its operating system can run `tier`. No override changes the answer. */
TP_API bool tp_cpu_has(tp_tier tier);

/* The best tier that this CPU has. */
TP_API tp_tier tp_cpu_tier(void);

#endif
