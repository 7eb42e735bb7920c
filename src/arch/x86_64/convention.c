/* The calling conventions of x86-64, as call.S follows them. */
#include "arch/call.h"

void tpi_system_v_trampoline(void);
void tpi_windows_trampoline(void);

/* The order in which call.S stores and loads the integer argument registers. */
enum {
    RDI,
    RSI,
    RDX,
    RCX,
    R8,
    R9,
};

static const tpi_convention system_v = {
    .trampoline = tpi_system_v_trampoline,
    .integer_count = 6,
    .integer_order = {RDI, RSI, RDX, RCX, R8, R9},
    .saved_names = {"rbx", "rbp", "r12", "r13", "r14", "r15"},
};

#define TWO_WORDS(name) name, name

static const tpi_convention windows = {
    .trampoline = tpi_windows_trampoline,
    .integer_count = 4,
    .integer_order = {RCX, RDX, R8, R9},
    .is_positional = true,
    .saved_names = {"rbx", "rbp", "r12", "r13", "r14", "r15", "rdi", "rsi", TWO_WORDS("xmm6"),
                    TWO_WORDS("xmm7"), TWO_WORDS("xmm8"), TWO_WORDS("xmm9"), TWO_WORDS("xmm10"),
                    TWO_WORDS("xmm11"), TWO_WORDS("xmm12"), TWO_WORDS("xmm13"), TWO_WORDS("xmm14"),
                    TWO_WORDS("xmm15")},
};

const tpi_convention *tpi_convention_of(bool is_ms_abi)
{
    return is_ms_abi ? &windows : &system_v;
}

uint64_t tpi_call_features(void)
{
    return (tp_cpu_has(TP_TIER_AVX) ? TPI_HAS_AVX : 0) |
           (tp_cpu_has(TP_TIER_AVX512) ? TPI_HAS_AVX512 : 0);
}
