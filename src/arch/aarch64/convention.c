/* The calling convention of AArch64, AAPCS64, as call.S follows it. */
#include "arch/call.h"

void tpi_aapcs64_trampoline(void);

static const tpi_convention aapcs64 = {
    .trampoline = tpi_aapcs64_trampoline,
    .integer_count = 8,
    .integer_order = {0, 1, 2, 3, 4, 5, 6, 7},
    .saved_names = {"x19", "x20", "x21", "x22", "x23", "x24", "x25", "x26", "x27", "x28", "x29",
                    "d8", "d9", "d10", "d11", "d12", "d13", "d14", "d15"},
};

const tpi_convention *tpi_convention_of(bool is_ms_abi)
{
    (void)is_ms_abi;
    return &aapcs64;
}

uint64_t tpi_call_features(void)
{
    return tp_cpu_has(TP_TIER_SVE) ? TPI_HAS_SVE : 0;
}
