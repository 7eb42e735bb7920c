/* The tier table. Bit positions are those of the Intel SDM (CPUID, XCR0) and of Linux's hwcap.h
 * and hwprobe.h. */
#include "tier/table.h"

#define BIT(n) (1U << (n))

const char *const tpi_architecture_titles[] = {
    [TPI_ARCH_ANY] = "any architecture",
    [TPI_ARCH_X86_64] = "x86-64",
    [TPI_ARCH_AARCH64] = "AArch64",
    [TPI_ARCH_RISCV64] = "riscv64",
};

const tpi_tier_row tpi_tiers[TP_TIER_COUNT] = {
    [TP_TIER_SCALAR] = {"scalar", {0}, TPI_ARCH_ANY, TP_TIER_SCALAR, {{0}}},
    [TP_TIER_SSE2] = {"sse2",
                      {"v1"},
                      TPI_ARCH_X86_64,
                      TP_TIER_SCALAR,
                      {{"x86-64", TPI_EXT1_EDX, BIT(29)}, {"SSE2", TPI_LEAF1_EDX, BIT(26)}}},
    [TP_TIER_SSSE3] = {"ssse3",
                       {0},
                       TPI_ARCH_X86_64,
                       TP_TIER_SSE2,
                       {{"SSE3", TPI_LEAF1_ECX, BIT(0)}, {"SSSE3", TPI_LEAF1_ECX, BIT(9)}}},
    [TP_TIER_SSE4] = {"sse4",
                      {"v2", "x86-64-v2"},
                      TPI_ARCH_X86_64,
                      TP_TIER_SSSE3,
                      {{"SSE4.1", TPI_LEAF1_ECX, BIT(19)},
                       {"SSE4.2", TPI_LEAF1_ECX, BIT(20)},
                       {"POPCNT", TPI_LEAF1_ECX, BIT(23)},
                       {"CX16", TPI_LEAF1_ECX, BIT(13)},
                       {"LAHF", TPI_EXT1_ECX, BIT(0)}}},
    [TP_TIER_AVX] = {"avx",
                     {0},
                     TPI_ARCH_X86_64,
                     TP_TIER_SSE4,
                     {{"AVX", TPI_LEAF1_ECX, BIT(28)},
                      {"XSAVE", TPI_LEAF1_ECX, BIT(26)},
                      {"OSXSAVE", TPI_LEAF1_ECX, BIT(27)},
                      {"YMM state in XCR0", TPI_XCR0, 0x06}}},
    [TP_TIER_AVX2] = {"avx2",
                      {"v3", "x86-64-v3"},
                      TPI_ARCH_X86_64,
                      TP_TIER_AVX,
                      {{"AVX2", TPI_LEAF7_EBX, BIT(5)},
                       {"FMA", TPI_LEAF1_ECX, BIT(12)},
                       {"BMI1", TPI_LEAF7_EBX, BIT(3)},
                       {"BMI2", TPI_LEAF7_EBX, BIT(8)},
                       {"F16C", TPI_LEAF1_ECX, BIT(29)},
                       {"LZCNT", TPI_EXT1_ECX, BIT(5)},
                       {"MOVBE", TPI_LEAF1_ECX, BIT(22)}}},
    [TP_TIER_AVX512] = {"avx512",
                        {"v4", "x86-64-v4"},
                        TPI_ARCH_X86_64,
                        TP_TIER_AVX2,
                        {{"AVX512F", TPI_LEAF7_EBX, BIT(16)},
                         {"AVX512CD", TPI_LEAF7_EBX, BIT(28)},
                         {"AVX512BW", TPI_LEAF7_EBX, BIT(30)},
                         {"AVX512DQ", TPI_LEAF7_EBX, BIT(17)},
                         {"AVX512VL", TPI_LEAF7_EBX, BIT(31)},
                         {"ZMM state in XCR0", TPI_XCR0, 0xe6}}},
    [TP_TIER_AVX512ICL] = {"avx512icl",
                           {0},
                           TPI_ARCH_X86_64,
                           TP_TIER_AVX512,
                           {{"AVX512IFMA", TPI_LEAF7_EBX, BIT(21)},
                            {"AVX512VBMI", TPI_LEAF7_ECX, BIT(1)},
                            {"AVX512VBMI2", TPI_LEAF7_ECX, BIT(6)},
                            {"AVX512VNNI", TPI_LEAF7_ECX, BIT(11)},
                            {"AVX512BITALG", TPI_LEAF7_ECX, BIT(12)},
                            {"AVX512VPOPCNTDQ", TPI_LEAF7_ECX, BIT(14)},
                            {"GFNI", TPI_LEAF7_ECX, BIT(8)},
                            {"VAES", TPI_LEAF7_ECX, BIT(9)},
                            {"VPCLMULQDQ", TPI_LEAF7_ECX, BIT(10)}}},
    [TP_TIER_NEON] =
        {"neon", {0}, TPI_ARCH_AARCH64, TP_TIER_SCALAR, {{"ASIMD", TPI_HWCAP, BIT(1)}}},
    [TP_TIER_DOTPROD] =
        {"dotprod", {0}, TPI_ARCH_AARCH64, TP_TIER_NEON, {{"DotProd", TPI_HWCAP, BIT(20)}}},
    [TP_TIER_I8MM] =
        {"i8mm", {0}, TPI_ARCH_AARCH64, TP_TIER_DOTPROD, {{"I8MM", TPI_HWCAP2, BIT(13)}}},
    [TP_TIER_SVE] = {"sve", {0}, TPI_ARCH_AARCH64, TP_TIER_NEON, {{"SVE", TPI_HWCAP, BIT(22)}}},
    [TP_TIER_SVE2] = {"sve2", {0}, TPI_ARCH_AARCH64, TP_TIER_SVE, {{"SVE2", TPI_HWCAP2, BIT(1)}}},
    [TP_TIER_RVV] =
        {"rvv", {0}, TPI_ARCH_RISCV64, TP_TIER_SCALAR, {{"V", TPI_RISCV_EXTENSIONS, BIT(2)}}},
};

const char *tp_tier_name(tp_tier tier)
{
    return (unsigned)tier < TP_TIER_COUNT ? tpi_tiers[tier].name : NULL;
}

tpi_tier_set tpi_tier_closure(tp_tier tier)
{
    tpi_tier_set set = tpi_tier_bit(TP_TIER_SCALAR);
    for (; tier != TP_TIER_SCALAR && (unsigned)tier < TP_TIER_COUNT; tier = tpi_tiers[tier].parent)
        set |= tpi_tier_bit(tier);
    return set;
}

tpi_tier_set tpi_architecture_tiers(tpi_architecture architecture)
{
    tpi_tier_set set = tpi_tier_bit(TP_TIER_SCALAR);
    for (tp_tier tier = 0; tier < TP_TIER_COUNT; tier++)
        if (tpi_tiers[tier].architecture == architecture)
            set |= tpi_tier_bit(tier);
    return set;
}
