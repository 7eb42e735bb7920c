/* The tier table: what each tier is called, builds on and needs from the CPU. */
#ifndef TPI_TIER_TABLE_H
#define TPI_TIER_TABLE_H

#include "arch/host.h"

#include <tierparity/tier.h>

/* One bit for each tp_tier. */
typedef uint32_t tpi_tier_set;

#define TPI_ALL_TIERS ((tpi_tier_set)((1U << TP_TIER_COUNT) - 1))

/* Those whose vector length differs between CPUs. */
#define TPI_SCALABLE_TIERS \
    ((tpi_tier_set)(1U << TP_TIER_SVE | 1U << TP_TIER_SVE2 | 1U << TP_TIER_RVV))

typedef enum tpi_architecture {
    TPI_ARCH_ANY,
    TPI_ARCH_X86_64,
    TPI_ARCH_AARCH64,
    TPI_ARCH_RISCV64,
    TPI_ARCH_COUNT
} tpi_architecture;

/* As people write them: "x86-64". TPI_ARCH_HOST is the one that this build is for, which is
 * TPI_ARCH_ANY for an architecture with no tiers. */
extern const char *const tpi_architecture_titles[];

/* The raw words in which a CPU and its operating system describe themselves. */
typedef enum tpi_word {
    TPI_LEAF0_EAX,
    TPI_LEAF1_ECX,
    TPI_LEAF1_EDX,
    TPI_LEAF7_EBX,
    TPI_LEAF7_ECX,
    TPI_EXT1_ECX,
    TPI_EXT1_EDX,
    TPI_XCR0,
    TPI_HWCAP,
    TPI_HWCAP2,
    TPI_RISCV_EXTENSIONS, /* the low half of RISCV_HWPROBE_KEY_IMA_EXT_0 */
    TPI_WORD_COUNT
} tpi_word;

typedef struct tpi_feature {
    const char *name;
    tpi_word word;
    uint32_t bits;
} tpi_feature;

enum {
    TPI_MAX_FEATURES = 9,
    TPI_MAX_ALIASES = 2,
};

typedef struct tpi_tier_row {
    const char *name;
    const char *aliases[TPI_MAX_ALIASES];
    tpi_architecture architecture;
    tp_tier parent;
    tpi_feature features[TPI_MAX_FEATURES + 1]; /* beyond the parent's; ends at a null name */
} tpi_tier_row;

extern const tpi_tier_row tpi_tiers[TP_TIER_COUNT];

static inline tpi_tier_set tpi_tier_bit(tp_tier tier)
{
    return 1U << tier;
}

/* The preferred tier of a set that is not empty. */
static inline tp_tier tpi_best_tier(tpi_tier_set set)
{
    return (tp_tier)(31 - __builtin_clz(set));
}

static inline tp_tier tpi_lowest_tier(tpi_tier_set set)
{
    return (tp_tier)__builtin_ctz(set | 1U << TP_TIER_COUNT);
}

/* Loops from the lowest tier up. `set` is read once. */
#define TPI_EACH_TIER(tier, set)                  \
    for (tpi_tier_set tier##s_left = (set), tier; \
         (tier = tpi_lowest_tier(tier##s_left)) < TP_TIER_COUNT; tier##s_left &= tier##s_left - 1)

/* A tier and all that it builds on. */
tpi_tier_set tpi_tier_closure(tp_tier tier);

/* Scalar and every tier of an architecture. */
tpi_tier_set tpi_architecture_tiers(tpi_architecture architecture);

#endif
