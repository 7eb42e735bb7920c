/* fcsr. Include arch/fp.h, which describes these definitions. */
#ifndef TPI_ARCH_RISCV64_FP_H
#define TPI_ARCH_RISCV64_FP_H

#define TPI_FP_REGISTER "fcsr"
#define TPI_FP_OPERAND "f"

enum {
    TPI_FP_DEFAULT = 0,
    TPI_FP_CONTROL_BITS = 0xe0, /* frm */
    TPI_FP_FLUSH_BITS = 0,      /* RISC-V never flushes */
    TPI_FP_ROUNDING_BITS = 0xe0,
};

static inline uint32_t tpi_fp_read(void)
{
    uint64_t word;
    __asm__ volatile("frcsr %0" : "=r"(word) : : "memory");
    return (uint32_t)word;
}

static inline void tpi_fp_write(uint32_t word)
{
    __asm__ volatile("fscsr %0" : : "r"((uint64_t)word) : "memory");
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
    const uint32_t flag_bits = 0x1f;
    const uint32_t word = tpi_fp_read();
    return (tp_fp_state){
        .registers = TP_FP_FCSR, .control = word & TPI_FP_CONTROL_BITS, .flags = word & flag_bits};
}

static inline void tpi_fp_write_state(uint32_t control, uint32_t flags)
{
    tpi_fp_write(control | flags);
}

static inline void tpi_reset_machine(void)
{
}

#endif
