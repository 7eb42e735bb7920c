/* Sets the floating-point modes that a case asks for, and reports code that changes them. */
#include "case/machine.h"

#include "case/context.h"

#include <fenv.h>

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
