/* The calling convention of riscv64, LP64D, as call.S follows it. */
#include "arch/call.h"

void tpi_lp64d_trampoline(void);

static const tpi_convention lp64d = {
    .trampoline = tpi_lp64d_trampoline,
    .integer_count = 8,
    .integer_order = {0, 1, 2, 3, 4, 5, 6, 7},
    .fills_words = true,
    .has_reals_as_integers = true,
    .saved_names = {"s0",  "s1",  "s2",  "s3",  "s4",   "s5",   "s6",  "s7",  "s8",
                    "s9",  "s10", "s11", "fs0", "fs1",  "fs2",  "fs3", "fs4", "fs5",
                    "fs6", "fs7", "fs8", "fs9", "fs10", "fs11", "gp",  "tp"},
};

const tpi_convention *tpi_convention_of(bool is_ms_abi)
{
    (void)is_ms_abi;
    return &lp64d;
}

uint64_t tpi_call_features(void)
{
    return tp_cpu_has(TP_TIER_RVV) ? TPI_HAS_V : 0;
}
