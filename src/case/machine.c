/* The thread's floating-point modes and vector length. Linux-only: prctl. */
#include "case/machine.h"

#include "case/context.h"
#include "fpenv/control.h"

#include <fenv.h>
#include <sys/prctl.h>

tpi_modes tpi_read_modes(void)
{
    uint16_t x87 = 0;
#ifdef __x86_64__
    __asm__ volatile("fnstcw %0" : "=m"(x87));
#endif
    return (tpi_modes){tpi_fp_read() & TPI_FP_CONTROL_BITS, x87};
}

void tpi_write_modes(tpi_modes modes)
{
    tpi_fp_write(modes.vector);
#ifdef __x86_64__
    __asm__ volatile("fnclex; fldcw %0" : : "m"(modes.x87));
#endif
}

void tpi_enter_fp_mode(tpi_fp_mode mode)
{
    if (mode == TPI_FP_FLUSH)
        tpi_fp_write(tpi_fp_read() | TPI_FP_FLUSH_BITS);
    else
        fesetround(mode == TPI_FP_UPWARD     ? FE_UPWARD
                   : mode == TPI_FP_DOWNWARD ? FE_DOWNWARD
                                             : FE_TOWARDZERO);
}

bool tpi_check_modes(tpi_modes before, tpi_modes after, const char *kernel)
{
    const bool vector = before.vector != after.vector;
    if (!vector && before.x87 == after.x87)
        return true;
    tpi_fault *const fault = tpi_raise(TPI_FP_CONTROL, NULL);
    if (fault) {
        TPI_SET_TEXT(fault->name, kernel ? kernel : "");
        TPI_SET_TEXT(fault->text, vector ? TPI_FP_REGISTER : "the x87 control word");
        fault->modes.before = vector ? before.vector : before.x87;
        fault->modes.after = vector ? after.vector : after.x87;
    }
    return false;
}

void tpi_reset_machine(void)
{
#ifdef __x86_64__
    const tpi_modes modes = tpi_read_modes();
    __asm__ volatile("cld; fninit");
    tpi_write_modes(modes);
#endif
}

unsigned tpi_own_vector_bytes(void)
{
    static unsigned original;
    if (!original)
        original = (unsigned)prctl(PR_SVE_GET_VL) & PR_SVE_VL_LEN_MASK;
    return original;
}

bool tpi_set_vector_bytes(unsigned bytes)
{
    static unsigned present;
    if (bytes == present)
        return true;
    const unsigned original = tpi_own_vector_bytes();
    /* The kernel rounds a length down to one that it has, and says so only in the result. */
    const int result = prctl(PR_SVE_SET_VL, (unsigned long)(bytes ? bytes : original));
    if (result >= 0)
        present = bytes ? (unsigned)result & PR_SVE_VL_LEN_MASK : 0;
    return result >= 0 && present == bytes;
}
