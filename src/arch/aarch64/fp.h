/* FPCR and FPSR. Include arch/fp.h, which describes these definitions. */
#ifndef TPI_ARCH_AARCH64_FP_H
#define TPI_ARCH_AARCH64_FP_H

#define TPI_FP_REGISTER "FPCR"
#define TPI_FP_OPERAND "w"

enum {
    TPI_FP_DEFAULT = 0,
    TPI_FP_CONTROL_BITS = 0x07ffffff,
    TPI_FP_FLUSH_BITS = 1 << 24, /* FZ */
    TPI_FP_ROUNDING_BITS = 3 << 22,
};

static inline uint32_t tpi_fp_read(void)
{
    uint64_t word;
    __asm__ volatile("mrs %0, fpcr" : "=r"(word) : : "memory");
    return (uint32_t)word;
}

static inline void tpi_fp_write(uint32_t word)
{
    __asm__ volatile("msr fpcr, %0" : : "r"((uint64_t)word) : "memory");
}

static inline tpi_modes tpi_read_modes(void)
{
    return (tpi_modes){.vector = tpi_fp_read() & TPI_FP_CONTROL_BITS};
}

static inline void tpi_write_modes(tpi_modes modes)
{
    tpi_fp_write(modes.vector);
}

static inline tpi_modes tpi_default_modes(void)
{
    return (tpi_modes){.vector = TPI_FP_DEFAULT};
}

static inline tp_fp_state tpi_fp_read_state(void)
{
    uint64_t flags;
    __asm__ volatile("mrs %0, fpsr" : "=r"(flags) : : "memory");
    return (tp_fp_state){
        .registers = TP_FP_FPCR, .control = tpi_fp_read(), .flags = (uint32_t)flags};
}

static inline void tpi_fp_write_state(uint32_t control, uint32_t flags)
{
    tpi_fp_write(control);
    __asm__ volatile("msr fpsr, %0" : : "r"((uint64_t)flags) : "memory");
}

static inline void tpi_reset_machine(void)
{
}

#endif
