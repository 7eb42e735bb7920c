/* A library with a switch of its own, reached by a variable and by a call. */
#include "emulation/riscv64.h"

#include <stdlib.h>

static int64_t twice_c(int64_t x)
{
    return x * 2;
}

#define TWICE \
    "vsetivli zero, 1, e64, m1, ta, ma; vmv.s.x v8, a0; vadd.vv v8, v8, v8; vmv.x.s a0, v8"
ASSEMBLY(int64_t, twice_rvv, (int64_t x), TWICE);
ASSEMBLY(int64_t, twice_wrongly_rvv, (int64_t x), TWICE "; ori a0, a0, 4");
/* No input reaches its last two instructions. */
ASSEMBLY(int64_t, twice_with_gap_rvv, (int64_t x),
         TWICE "; andi t0, a0, 1; bnez t0, 1f; ret; 1: li a0, 0");

static bool is_switched_on;

static void switch_to(tp_tier tier)
{
    is_switched_on = tier == TP_TIER_RVV;
}

__attribute__((noinline)) static int64_t library_twice(int64_t (*vector_code)(int64_t), int64_t x)
{
    int64_t (*const volatile chosen)(int64_t) =
        is_switched_on || getenv("USE_RVV") ? vector_code : twice_c;
    return chosen(x);
}

static const tp_route by_variable[] = {
    {.tier = "scalar", .env = "USE_C=1"}, {.tier = "rvv", .env = "USE_RVV=1"}, {0}};
static const tp_route by_typo[] = {
    {.tier = "scalar", .env = "USE_C=1"}, {.tier = "rvv", .env = "USE_RV=1"}, {0}};
static const tp_route by_call[] = {
    {.tier = "scalar", .enter = switch_to}, {.tier = "rvv", .enter = switch_to}, {0}};

#define ROUTED(name, routes, vector_code)         \
    ParityTest(route, name, .via = (routes))      \
    {                                             \
        TP_VALUE(int32_t, x);                     \
        TP_RESULT(library_twice(vector_code, x)); \
    }                                             \
    struct swallow_semicolon

ROUTED(variable, by_variable, twice_rvv);
ROUTED(call, by_call, twice_rvv);
ROUTED(wrong_by_variable, by_variable, twice_wrongly_rvv);
ROUTED(wrong_by_call, by_call, twice_wrongly_rvv);
ROUTED(typo, by_typo, twice_rvv);

TP_KERNEL(with_gap, twice_c, TP_RVV(twice_with_gap_rvv));

ParityTest(coverage, with_gap)
{
    TP_VALUE(int32_t, x);
    TP_RESULT(TP_CALL(with_gap, x));
}
