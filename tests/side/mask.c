/* Tests what the CPUID mask shows, and which bytes it takes for instructions. */
#include "base/random.h"
#include "side/mask/features.h"
#include "side/mask/sites.h"
#include "tier/detect.h"

#include <criterion/criterion.h>

static tpi_cpuid masked(tp_tier tier, uint32_t leaf, uint32_t subleaf)
{
    const tpi_cpuid every_feature = {UINT32_MAX, UINT32_MAX, UINT32_MAX, UINT32_MAX};
    return tpi_masked_cpuid(tier, leaf, subleaf, every_feature);
}

Test(mask, a_cpu_with_everything_ends_at_the_tier)
{
    for (tp_tier tier = TP_TIER_SSE2; tier <= TP_TIER_AVX512ICL; tier++) {
        const tpi_cpu cpu = {{
            [TPI_LEAF0_EAX] = masked(tier, 0, 0).eax,
            [TPI_LEAF1_ECX] = masked(tier, 1, 0).ecx,
            [TPI_LEAF1_EDX] = masked(tier, 1, 0).edx,
            [TPI_LEAF7_EBX] = masked(tier, 7, 0).ebx,
            [TPI_LEAF7_ECX] = masked(tier, 7, 0).ecx,
            [TPI_EXT1_ECX] = masked(tier, 0x80000001, 0).ecx,
            [TPI_EXT1_EDX] = masked(tier, 0x80000001, 0).edx,
            [TPI_XCR0] = masked(tier, 0xd, 0).eax,
        }};
        cr_expect_eq(tpi_tiers_of(&cpu), tpi_tier_closure(tier), "%s", tp_tier_name(tier));
        for (tp_tier higher = tier + 1; higher <= TP_TIER_AVX512ICL; higher++)
            for (const tpi_feature *feature = tpi_tiers[higher].features; feature->name; feature++)
                cr_expect_not(tpi_cpu_has_feature(&cpu, feature), "%s", feature->name);
    }
}

Test(mask, hides_what_no_tier_has)
{
    const tp_tier top = TP_TIER_AVX512ICL;
    const uint32_t sse4a_xop_fma4_tbm = 1U << 6 | 1U << 11 | 1U << 16 | 1U << 21;
    cr_expect_eq(masked(top, 0x80000001, 0).ecx & sse4a_xop_fma4_tbm, 0);
    cr_expect_eq(masked(top, 7, 0).edx, 0, "AVX512-FP16, AMX");
    cr_expect_eq(masked(top, 7, 1).eax, 0, "AVX-VNNI, AVX512-BF16");
    cr_expect_eq(masked(top, 7, 1).edx, 0, "AVX10, APX");
    cr_expect_eq(masked(top, 0x24, 0).ebx, 0, "AVX10");
    cr_expect_eq(tpi_visible_bits(top, TPI_XCR0), 0xe7);
    cr_expect_eq(tpi_visible_bits(TP_TIER_SSE4, TPI_XCR0), 0x03);
    cr_expect_eq(masked(TP_TIER_SSE2, 0xd, 0).ebx, UINT32_MAX, "the size of the XSAVE area");
}

static size_t count_sites(uint8_t *bytes, size_t size)
{
    const tpi_code code = {bytes, bytes + size, NULL};
    size_t count = 0;
    for (uint8_t *site = bytes; (site = tpi_next_site(&code, site)); site++)
        count++;
    return count;
}

Test(mask, finds_instructions_at_any_offset)
{
    /* mov %edi,%eax; xor %ecx,%ecx; cpuid; xor %ecx,%ecx; xgetbv; mov $0xa20f,%eax; ret */
    static const uint8_t routine[] = {0x89, 0xf8, 0x31, 0xc9, 0x0f, 0xa2, 0x31, 0xc9, 0x0f,
                                      0x01, 0xd0, 0xb8, 0x0f, 0xa2, 0x00, 0x00, 0xc3};
    const uint8_t nop = 0x90;
    uint8_t bytes[400];
    for (size_t offset = 0; offset + sizeof routine <= sizeof bytes; offset++) {
        memset(bytes, nop, sizeof bytes);
        memcpy(bytes + offset, routine, sizeof routine);
        cr_assert_eq(count_sites(bytes, sizeof bytes), 2, "at %zu", offset);
    }
}

Test(mask, leaves_tables_alone)
{
    enum {
        TABLES = 1000,
        WORDS = 64
    };
    size_t taken = 0;
    for (uint64_t seed = 0; seed < TABLES; seed++) {
        uint64_t table[WORDS];
        for (size_t i = 0; i < WORDS; i++)
            table[i] = tpi_random(seed, i);
        memcpy(&table[WORDS / 2], (const uint8_t[]){0x0f, 0xa2}, 2);
        taken += count_sites((uint8_t *)table, sizeof table);
    }
    cr_expect_leq(taken, TABLES / 200);
}
