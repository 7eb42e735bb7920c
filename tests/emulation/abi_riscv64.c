/* Kernels that break LP64D, one for each check of the checked call, and some that keep to it. */
#include "emulation/riscv64.h"

#include <complex.h>
#include <stdarg.h>
#include <stdlib.h>

static int64_t widen_c(int32_t x)
{
    return x;
}

/* Each should return its argument, which arrives already widened. */
#define WIDEN(suite, name, text)                      \
    ASSEMBLY(int64_t, name##_rvv, (int32_t x), text); \
    TP_KERNEL(name, widen_c, TP_RVV(name##_rvv));     \
    ParityTest(suite, name, .tiers = "rvv")           \
    {                                                 \
        TP_VALUE(int32_t, x);                         \
        TP_RESULT(TP_CALL(name, x));                  \
    }                                                 \
    struct swallow_semicolon

WIDEN(correct, trusts_upper_half, "nop");
WIDEN(correct, uses_scratch,
      "li t0, 0; li t6, 0; li a7, 0; fmv.d.x ft11, zero; csrwi fflags, 31; csrwi vxrm, 2; vsetivli "
      "zero, 1, e8, m1, ta, ma; vmv.v.i v31, 0");
WIDEN(correct, saves_registers,
      "addi sp, sp, -16; sd s0, 0(sp); li s0, 0; ld s0, 0(sp); addi sp, sp, 16");

WIDEN(broken, clobbers_s0, "li s0, 0");
WIDEN(broken, clobbers_s11, "sext.w s11, s11");
WIDEN(broken, clobbers_fs0, "fmv.d.x fs0, zero");
WIDEN(broken, clobbers_fs11, "fmv.s fs11, fs11");
WIDEN(broken, clobbers_gp, "li gp, 8");
WIDEN(broken, clobbers_tp, "li tp, 0");
WIDEN(broken, moves_sp, "addi sp, sp, -16");
WIDEN(broken, writes_callers_stack, "sd a0, 8(sp)");
WIDEN(broken, sets_frm, "fsrmi 1");
WIDEN(broken, jumps_wildly, "li t1, 64; jr t1");
WIDEN(broken, reads_t6, "add a0, a0, t6");
WIDEN(broken, reads_unused_argument, "add a0, a0, a7");
WIDEN(broken, reads_ft0, "fmv.x.d t0, ft0; add a0, a0, t0");
WIDEN(broken, reads_own_stack, "addi sp, sp, -16; ld t0, 0(sp); addi sp, sp, 16; add a0, a0, t0");
WIDEN(broken, reads_v31, "vsetivli zero, 1, e64, m1, ta, ma; vmv.x.s t0, v31; add a0, a0, t0");
WIDEN(broken, reads_vxsat, "csrr t0, vxsat; add a0, a0, t0");

static double weigh_all(const double *terms, size_t count)
{
    double sum = 0;
    for (size_t at = 0; at < count; at++)
        sum = 3 * sum + terms[at];
    return sum;
}
#define WEIGH(...) \
    weigh_all((double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double))

/* Reals that find no register of their own take the integer registers, and then the stack. */
static double many_reals(float a, double b, float c, double d, float e, double f, float g, double h,
                         float i, int8_t j, double k, unsigned l, float m, double n, float o,
                         double p, float q, int r, double s)
{
    return WEIGH(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s);
}

/* So do all that are variable arguments. */
static double variable(int count, ...)
{
    double terms[16];
    va_list list;
    va_start(list, count);
    for (int i = 0; i < count; i++)
        terms[i] = va_arg(list, double);
    va_end(list);
    return weigh_all(terms, (size_t)count);
}

__extension__ static float wide(int a, __int128 b, long double c, float complex d, double complex e,
                                __int128 f, __int128 g, short h)
{
    return (float)WEIGH(a, (double)b, (double)c, crealf(d), cimagf(d), creal(e), cimag(e),
                        (double)f, (double)g, h);
}

#define REQUIRE_SAME(function, ...) \
    (TP_CALL_PTR(function, __VA_ARGS__) == function(__VA_ARGS__) ? (void)0 : abort())

ParityTest(correct, passes_arguments_and_results, .tiers = "rvv")
{
    TP_VALUE(int32_t, x, .min = -100, .max = 100);
    const float y = (float)x / 4;
    REQUIRE_SAME(many_reals, y, 2.5, y, 4.5, 5.5F, y, 7.5F, y, y, (int8_t)x, 11.5, 0x80000000U, y,
                 14.5, y, y, y, x, y);
    REQUIRE_SAME(variable, 2, y, 2.5);
    REQUIRE_SAME(variable, 10, y, 2.5, y, 4.5, y, 6.5, y, 8.5, y, 10.5);
    REQUIRE_SAME(wide, x, x, y, y, y, x, -7, (short)x);
    TP_RESULT(TP_CALL(trusts_upper_half, x));
}
