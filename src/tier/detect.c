/* Finds the tiers that a CPU has. */
#include "tier/detect.h"

bool tpi_cpu_has_feature(const tpi_cpu *cpu, const tpi_feature *feature)
{
    /* Asked for a leaf past its highest, a CPU may answer with another leaf's bits. */
    const bool in_leaf7 = feature->word == TPI_LEAF7_EBX || feature->word == TPI_LEAF7_ECX;
    if (in_leaf7 && cpu->words[TPI_LEAF0_EAX] < 7)
        return false;
    return (cpu->words[feature->word] & feature->bits) == feature->bits;
}

tpi_tier_set tpi_tiers_of(const tpi_cpu *cpu)
{
    tpi_tier_set set = tpi_tier_bit(TP_TIER_SCALAR);
    for (tp_tier tier = 0; tier < TP_TIER_COUNT; tier++) {
        bool complete = set & tpi_tier_bit(tpi_tiers[tier].parent);
        for (const tpi_feature *feature = tpi_tiers[tier].features; feature->name; feature++)
            complete = complete && tpi_cpu_has_feature(cpu, feature);
        if (complete)
            set |= tpi_tier_bit(tier);
    }
    return set;
}

tpi_tier_set tpi_detected_tiers(void)
{
    /* Threads that race all store the same value. */
    static tpi_tier_set cache;
    tpi_tier_set set = __atomic_load_n(&cache, __ATOMIC_RELAXED);
    if (__builtin_expect(!set, 0)) {
        const tpi_cpu cpu = tpi_read_cpu();
        set = tpi_tiers_of(&cpu);
        __atomic_store_n(&cache, set, __ATOMIC_RELAXED);
    }
    return set;
}

bool tp_cpu_has(tp_tier tier)
{
    return (unsigned)tier < TP_TIER_COUNT && (tpi_detected_tiers() & tpi_tier_bit(tier));
}

tp_tier tp_cpu_tier(void)
{
    return tpi_best_tier(tpi_detected_tiers());
}
