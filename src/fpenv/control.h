/* Runs a stretch of code in the default floating-point modes, whatever the caller has set. */
#ifndef TPI_FPENV_CONTROL_H
#define TPI_FPENV_CONTROL_H

#include "arch/fp.h"

/* The two functions bracket arithmetic that must not depend on the caller's modes. Compilers move
 * arithmetic across the switch unless its inputs and results pass through memory. */
#ifndef TPI_ARCH_IS_GENERIC

typedef uint32_t tpi_saved_modes;

static inline tpi_saved_modes tpi_fp_enter_default(void)
{
    const uint32_t saved = tpi_fp_read();
    if ((saved & TPI_FP_CONTROL_BITS) != TPI_FP_DEFAULT)
        tpi_fp_write(TPI_FP_DEFAULT);
    return saved;
}

static inline void tpi_fp_leave_default(tpi_saved_modes saved)
{
    if ((saved & TPI_FP_CONTROL_BITS) != TPI_FP_DEFAULT)
        tpi_fp_write(saved);
}

#else

#include <fenv.h>

typedef fenv_t tpi_saved_modes;

static inline tpi_saved_modes tpi_fp_enter_default(void)
{
    fenv_t saved;
    fegetenv(&saved);
    fesetenv(FE_DFL_ENV);
    return saved;
}

static inline void tpi_fp_leave_default(tpi_saved_modes saved)
{
    fesetenv(&saved);
}

#endif

#endif
