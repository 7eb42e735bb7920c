/* What qemu offers for each tier, and where its answers cannot be trusted. */
#include "cli/model.h"

#include "base/element.h"
#include "tier/table.h"

/* A RISC-V CPU may leave the elements that an instruction calls agnostic alone, or set every bit.
 */
#define LEAVING(bits) "rv64,v=true,vlen=" #bits
#define SETTING(bits) LEAVING(bits) ",rvv_ta_all_1s=true,rvv_ma_all_1s=true"

const char *const *tpi_further_models(tp_tier tier)
{
    static const char *const of_rvv[] = {SETTING(128), LEAVING(256),  SETTING(256),  LEAVING(512),
                                         SETTING(512), LEAVING(1024), SETTING(1024), NULL};
    static const char *const none[] = {NULL};
    return tier == TP_TIER_RVV ? of_rvv : none;
}

const char *tpi_oldest_model(tp_tier tier)
{
    static const char *const models[TP_TIER_COUNT] = {
        [TP_TIER_SCALAR] = "rv64,v=false",  /* only there is it the baseline */
        [TP_TIER_SSE2] = "Opteron_G1,-pni", /* without SSE3, as the first ones were */
        [TP_TIER_SSSE3] = "Conroe",
        [TP_TIER_SSE4] = "Nehalem",
        [TP_TIER_AVX] = "SandyBridge",
        [TP_TIER_AVX2] = "Haswell",
        [TP_TIER_NEON] = "cortex-a53",
        [TP_TIER_DOTPROD] = "cortex-a76",
        [TP_TIER_I8MM] = "max,sve=off",
        [TP_TIER_SVE] = "a64fx",
        [TP_TIER_SVE2] = "max",
        [TP_TIER_RVV] = (LEAVING(128)),
    };
    return models[tier];
}

bool tpi_model_can_run(tp_tier tier, tp_tier compiled_for)
{
    /* The model for SVE2 has every feature. */
    return tier == TP_TIER_SVE2 || (tpi_tier_closure(tier) & tpi_tier_bit(compiled_for));
}

static bool is_float(tp_type type)
{
    return type < TP_TYPE_COUNT && tpi_is_float(type);
}

/* An integer result may come from floats, too. Nothing is known of a plain body's values. */
static bool may_involve_floats(const tpi_failure *failure)
{
    bool found = !failure->has_case;
    if (failure->fault.kind == TPI_DIFFERENCE || failure->fault.kind == TPI_INEXACT)
        found = found || is_float(failure->fault.type);
    for (size_t i = 0; i < failure->scalar_count; i++)
        found = found ||
                (failure->scalars[i].kind == TPI_SITE_VALUE && is_float(failure->scalars[i].type));
    for (size_t i = 0; i < failure->array_count; i++)
        found = found || is_float(failure->arrays[i].type);
    return found;
}

const char *tpi_doubt_about_qemu(const tpi_verdict *verdict, tpi_architecture architecture)
{
    if (verdict->outcome == TPI_CANNOT_RUN && verdict->emulated)
        return "the test could not be set up under qemu:";
    if (verdict->outcome != TPI_FAILED_CASE)
        return NULL;
    const tpi_fault_kind kind = tpi_worst_failure(verdict)->fault.kind;
    const bool is_value = kind == TPI_DIFFERENCE || kind == TPI_COUNTS || kind == TPI_INEXACT ||
                          kind == TPI_ASSERTION;
    if (architecture == TPI_ARCH_X86_64 && is_value &&
        may_involve_floats(tpi_worst_failure(verdict)))
        return "a value differs under qemu, whose floating point is not exact. The emulated "
               "search stopped at that case.";
    return NULL;
}
