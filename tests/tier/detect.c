/* Detection, as a function of the words in which a CPU describes itself. */
#include "tier/list.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    ALL_STATE = 0xe7,
    LINE_SIZE = 512,
};

/* Every feature, to be taken away one at a time. */
static const tpi_cpu full_x86 = {{
    [TPI_LEAF0_EAX] = 0x1b,
    [TPI_LEAF1_ECX] = UINT32_MAX,
    [TPI_LEAF1_EDX] = UINT32_MAX,
    [TPI_LEAF7_EBX] = UINT32_MAX,
    [TPI_LEAF7_ECX] = UINT32_MAX,
    [TPI_EXT1_ECX] = UINT32_MAX,
    [TPI_EXT1_EDX] = UINT32_MAX,
    [TPI_XCR0] = ALL_STATE,
}};

static void expect_tiers(tpi_cpu cpu, const char *expected)
{
    char names[TPI_MESSAGE_SIZE];
    tpi_name_tiers(tpi_tiers_of(&cpu), names);
    cr_expect_str_eq(names, expected);
}

static tpi_cpu x86_with(tpi_word word, uint32_t value)
{
    tpi_cpu cpu = full_x86;
    cpu.words[word] = value;
    return cpu;
}

Test(detect, x86_needs_the_system_to_save_its_registers)
{
    expect_tiers(full_x86, "scalar, sse2, ssse3, sse4, avx, avx2, avx512, avx512icl");
    expect_tiers(x86_with(TPI_XCR0, 0x67), "scalar, sse2, ssse3, sse4, avx, avx2");
    expect_tiers(x86_with(TPI_XCR0, 0xe3), "scalar, sse2, ssse3, sse4");
    expect_tiers(x86_with(TPI_XCR0, 0), "scalar, sse2, ssse3, sse4");
    expect_tiers(x86_with(TPI_LEAF1_ECX, ~(1U << 27)), "scalar, sse2, ssse3, sse4");
}

Test(detect, leaf_7_counts_only_if_the_cpu_has_it)
{
    expect_tiers(x86_with(TPI_LEAF0_EAX, 6), "scalar, sse2, ssse3, sse4, avx");
}

Test(detect, any_missing_feature_takes_its_tier_and_those_above)
{
    for (tp_tier tier = TP_TIER_SSE2; tier <= TP_TIER_AVX512ICL; tier++) {
        for (const tpi_feature *feature = tpi_tiers[tier].features; feature->name; feature++) {
            const uint32_t last_bit = 1U << (31 - __builtin_clz(feature->bits));
            const tpi_cpu cpu = x86_with(feature->word, full_x86.words[feature->word] & ~last_bit);
            char missing[TPI_MESSAGE_SIZE];
            tpi_name_missing(&cpu, tier, missing);
            cr_expect_eq(tpi_tiers_of(&cpu), tpi_tier_bit(tier) - 1, "without %s", feature->name);
            cr_expect_str_eq(missing, feature->name);
        }
    }
}

Test(detect, arm_tiers_are_two_chains)
{
    const uint32_t a64fx = 0x415fff;
    const uint32_t dot_product = 1U << 20;
    expect_tiers((tpi_cpu){{0}}, "scalar");
    expect_tiers((tpi_cpu){{[TPI_HWCAP] = 0x8ff}}, "scalar, neon");
    expect_tiers((tpi_cpu){{[TPI_HWCAP] = a64fx}}, "scalar, neon, sve");
    expect_tiers((tpi_cpu){{[TPI_HWCAP] = a64fx, [TPI_HWCAP2] = 1U << 13}}, "scalar, neon, sve");
    expect_tiers((tpi_cpu){{[TPI_HWCAP] = 0x8ff | dot_product, [TPI_HWCAP2] = UINT32_MAX}},
                 "scalar, neon, dotprod, i8mm");
    expect_tiers((tpi_cpu){{[TPI_HWCAP] = a64fx | dot_product, [TPI_HWCAP2] = 1U << 1}},
                 "scalar, neon, dotprod, sve, sve2");
}

Test(detect, rvv_needs_the_whole_vector_extension)
{
    const uint32_t v = 1U << 2;
    expect_tiers((tpi_cpu){{[TPI_RISCV_EXTENSIONS] = v}}, "scalar, rvv");
    expect_tiers((tpi_cpu){{[TPI_RISCV_EXTENSIONS] = ~v}}, "scalar");
}

Test(detect, this_cpu)
{
    const tpi_cpu cpu = tpi_read_cpu();
    cr_expect_eq(tpi_detected_tiers(), tpi_tiers_of(&cpu));
    cr_expect_eq(tpi_detected_tiers() & ~tpi_architecture_tiers(TPI_ARCH_HOST), 0);
    cr_expect(tp_cpu_has(tp_cpu_tier()) && tp_cpu_tier() != TP_TIER_SCALAR);
    cr_expect(!tp_cpu_has(TP_TIER_COUNT) && !tp_tier_name(TP_TIER_COUNT));
#ifdef __x86_64__
    cr_expect(!tp_cpu_has(TP_TIER_AVX2) || __builtin_cpu_supports("avx2"));
    cr_expect_eq(tp_cpu_has(TP_TIER_SSSE3), !!__builtin_cpu_supports("ssse3"));
#endif
}

/* A row is name, vendor, the hexadecimal words below, and the best tier. */
static void check_row(char *row)
{
    static const tpi_word columns[] = {TPI_LEAF0_EAX, TPI_WORD_COUNT, TPI_LEAF1_ECX, TPI_LEAF1_EDX,
                                       TPI_LEAF7_EBX, TPI_LEAF7_ECX,  TPI_EXT1_ECX,  TPI_EXT1_EDX};
    tpi_cpu cpu = {{[TPI_XCR0] = ALL_STATE}};
    const char *const name = strsep(&row, "\t");
    strsep(&row, "\t");
    for (size_t i = 0; row && i < sizeof columns / sizeof *columns; i++) {
        const uint32_t word = (uint32_t)strtoul(strsep(&row, "\t"), NULL, 16);
        if (columns[i] != TPI_WORD_COUNT)
            cpu.words[columns[i]] = word;
    }
    cr_assert_not_null(row, "%s has too few columns", name);
    const char *const expected = strsep(&row, "\r\n");
    const char *const actual = tp_tier_name(tpi_best_tier(tpi_tiers_of(&cpu)));
    cr_expect_str_eq(actual, expected, "%s is %s, not %s", name, expected, actual);
}

Test(detect, recorded_cpus)
{
    const char *const path = getenv("TIERPARITY_TEST_CPUS");
    if (!path)
        cr_skip_test("TIERPARITY_TEST_CPUS names no table of CPUID words");
    FILE *const file = fopen(path, "r");
    cr_assert_not_null(file, "cannot read %s", path);
    char line[LINE_SIZE];
    size_t rows = 0;
    for (bool is_heading = true; fgets(line, sizeof line, file); is_heading = false) {
        if (!is_heading) {
            check_row(line);
            rows++;
        }
    }
    fclose(file);
    cr_expect_gt(rows, 0);
    cr_log_info("checked %zu CPUs", rows);
}
