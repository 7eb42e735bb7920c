/* The registers that a scope works on, behind two functions, so that tests can inject others. */
#ifndef TPI_FPENV_MACHINE_H
#define TPI_FPENV_MACHINE_H

#include <tierparity/fpenv.h>

enum {
    TPI_MXCSR_DAZ = 1 << 6,
    TPI_MXCSR_UNDERFLOW_MASKED = 1 << 11,
    TPI_MXCSR_ALL_MASKED = 0x3f << 7,
    TPI_MXCSR_FTZ = 1 << 15,
    TPI_MXCSR_DEFAULT_MASK = 0xffbf, /* what an MXCSR_MASK of zero stands for */

    TPI_FPCR_FIZ = 1 << 0,
    TPI_FPCR_AH = 1 << 1,
    TPI_FPCR_TRAPS = 0x1f << 8 | 1 << 15,
    TPI_FPCR_FZ = 1 << 24,
};

typedef struct tpi_fp_machine {
    tp_fp_state (*read)(void); /* fills in `registers`, `control`, `flags` and the raw mask */
    void (*write)(uint32_t control, uint32_t flags);
} tpi_fp_machine;

extern const tpi_fp_machine tpi_fp_native;

/* The public functions, on any machine. */
tp_fp_state tpi_fp_current_on(const tpi_fp_machine *machine);
tp_fp_scope tpi_fp_enter_on(const tpi_fp_machine *machine, tp_denormal_mode mode);
tp_status tpi_fp_leave_on(const tpi_fp_machine *machine, tp_fp_scope *scope);

#endif
