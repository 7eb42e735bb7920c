/* For an architecture whose registers are unknown: those definitions of arch/fp.h that release code
 * needs. */
#ifndef TPI_ARCH_GENERIC_FP_H
#define TPI_ARCH_GENERIC_FP_H

#define TPI_FP_OPERAND "m"

static inline tp_fp_state tpi_fp_read_state(void)
{
    return (tp_fp_state){.registers = TP_FP_NO_REGISTERS};
}

static inline void tpi_fp_write_state(uint32_t control, uint32_t flags)
{
    (void)control;
    (void)flags;
}

#endif
