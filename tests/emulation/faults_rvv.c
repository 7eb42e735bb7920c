/* The faults that are peculiar to RISC-V vectors, each beside a correct twin. */
#include "emulation/riscv64.h"

#include <stdlib.h>

/* A loop over a2 bytes, from a1 to a0. `start` sets t0 to the bytes of one turn. */
#define EACH_VECTOR(start, work)                                              \
    "beqz a2, 2f; 1: " start "; vle8.v v8, (a1); " work "; vse8.v v8, (a0); " \
    "add a0, a0, t0; add a1, a1, t0; sub a2, a2, t0; bgtz a2, 1b; 2: nop"
#define SET_LENGTH "vsetvli t0, a2, e8, m1, ta, ma"
#define HALVE "vssrl.vi v8, v8, 1"
#define ROUND_UP "csrwi vxrm, 0; "

static void halve_c(uint8_t *out, const uint8_t *in, size_t n)
{
    for (size_t i = 0; i < n; i++)
        out[i] = (uint8_t)((in[i] + 1) >> 1);
}

static void halve_to_odd_c(uint8_t *out, const uint8_t *in, size_t n)
{
    for (size_t i = 0; i < n; i++)
        out[i] = in[i] >> 1 | (in[i] & 1);
}

#define MAP(suite, name, scalar, text)                                              \
    ASSEMBLY(void, name##_rvv, (uint8_t * out, const uint8_t *in, size_t n), text); \
    TP_KERNEL(name, scalar, TP_RVV(name##_rvv));                                    \
    ParityKernel(suite, name, out(uint8_t), in(uint8_t), length_with(.max = 1000))

MAP(twin, halve, halve_c, ROUND_UP EACH_VECTOR(SET_LENGTH, HALVE));
MAP(twin, halve_to_odd, halve_to_odd_c, "csrwi vxrm, 3; " EACH_VECTOR(SET_LENGTH, HALVE));
MAP(fault, unset_vxrm, halve_c, EACH_VECTOR(SET_LENGTH, HALVE));
MAP(fault, unset_vxrm_to_odd, halve_to_odd_c, EACH_VECTOR(SET_LENGTH, HALVE));
MAP(fault, missing_vsetvli, halve_c, ROUND_UP EACH_VECTOR("li t0, 1", HALVE));
/* Right from 256 bits up. At 128 it skips every other vector. */
MAP(fault, assumes_256, halve_c,
    ROUND_UP EACH_VECTOR("vsetvli zero, a2, e8, m1, ta, ma; li t0, 32", HALVE));
/* Right until a vector has more bytes than this mask can count. */
MAP(fault, assumes_up_to_512, halve_c,
    ROUND_UP EACH_VECTOR(
        SET_LENGTH
        "; addi t1, t0, -1; andi t1, t1, 63; addi t1, t1, 1; vsetvli zero, t1, e8, m1, ta, ma",
        HALVE));
MAP(fault, reads_past_end, halve_c,
    ROUND_UP EACH_VECTOR("vsetvli t0, zero, e8, m1, ta, ma; vle8.v v9, (a1); " SET_LENGTH, HALVE));
MAP(fault, writes_past_end, halve_c, ROUND_UP EACH_VECTOR(SET_LENGTH, HALVE) "; sb zero, 0(a0)");

static void clear_high_c(uint8_t *out, const uint8_t *in, size_t n)
{
    for (size_t i = 0; i < n; i++)
        out[i] = in[i] < 128 ? in[i] : 0;
}

#define CLEAR_HIGH(policy)                             \
    EACH_VECTOR("vsetvli t0, a2, e8, m1, ta, " policy, \
                "vmsle.vi v0, v8, -1; vand.vi v8, v8, 0, v0.t")
MAP(twin, clear_high, clear_high_c, CLEAR_HIGH("mu"));
MAP(fault, relies_on_masked, clear_high_c, CLEAR_HIGH("ma"));

static uint32_t sum_c(const uint32_t *in, size_t n)
{
    uint32_t sum = 0;
    for (size_t i = 0; i < n; i++)
        sum += in[i];
    return sum;
}

/* The last turn is short, and the sums in the lanes past its end must survive it. */
#define SUM(suite, name, policy)                                                                  \
    ASSEMBLY(uint32_t, name##_rvv, (const uint32_t *in, size_t n),                                \
             "vsetvli t0, zero, e32, m1, ta, ma; vmv.v.i v8, 0; beqz a1, 2f; "                    \
             "1: vsetvli t0, a1, e32, m1, " policy ", ma; vle32.v v9, (a0); vadd.vv v8, v8, v9; " \
             "sub a1, a1, t0; slli t0, t0, 2; add a0, a0, t0; bnez a1, 1b; "                      \
             "2: vsetvli t0, zero, e32, m1, ta, ma; vmv.s.x v9, zero; vredsum.vs v9, v8, v9; "    \
             "vmv.x.s a0, v9");                                                                   \
    TP_KERNEL(name, sum_c, TP_RVV(name##_rvv));                                                   \
    ParityKernel(suite, name, in(uint32_t), length_with(.max = 1000))

SUM(twin, sum, "tu");
SUM(fault, relies_on_tail, "ta");

/* The compiler's own vector code, where it has any. */
TP_AUTOVERSION(void, scale, (float *out, const float *in, size_t n), (out, in, n), rvv)
{
    for (size_t i = 0; i < n; i++)
        out[i] = 3 * in[i];
}
ParityKernel(twin, scale, out(float), in(float), length_with(.max = 1000));
