/* MXCSR and the x87 control word. Include arch/fp.h, which describes these definitions. */
#ifndef TPI_ARCH_X86_64_FP_H
#define TPI_ARCH_X86_64_FP_H

#define TPI_FP_REGISTER "MXCSR"
#define TPI_FP_OPERAND "v"

enum {
    TPI_FP_DEFAULT = 0x1f80, /* to nearest, subnormals kept, exceptions masked */
    TPI_FP_CONTROL_BITS = 0xffc0,
    TPI_FP_FLUSH_BITS = 0x8040, /* FTZ and DAZ */
    TPI_FP_ROUNDING_BITS = 0x6000,
};

static inline uint32_t tpi_fp_read(void)
{
    uint32_t word;
    __asm__ volatile("stmxcsr %0" : "=m"(word) : : "memory");
    return word;
}

static inline void tpi_fp_write(uint32_t word)
{
    __asm__ volatile("ldmxcsr %0" : : "m"(word) : "memory");
}

static inline tpi_modes tpi_read_modes(void)
{
    uint16_t x87;
    __asm__ volatile("fnstcw %0" : "=m"(x87));
    return (tpi_modes){tpi_fp_read() & TPI_FP_CONTROL_BITS, x87};
}

static inline void tpi_write_modes(tpi_modes modes)
{
    tpi_fp_write(modes.vector);
    __asm__ volatile("fnclex; fldcw %0" : : "m"(modes.x87));
}

static inline tpi_modes tpi_default_modes(void)
{
    const uint16_t x87 = 0x37f; /* to nearest, 64 bits of precision, exceptions masked */
    return (tpi_modes){TPI_FP_DEFAULT, x87};
}

/* Only FXSAVE tells MXCSR_MASK. A CPU that predates the field leaves it as it was. */
static inline uint32_t tpi_read_mxcsr_mask(void)
{
    struct {
        _Alignas(16) uint8_t before[28];
        uint32_t mxcsr_mask;
        uint8_t after[480];
    } area;
    area.mxcsr_mask = 0;
    __asm__ volatile("fxsave %0" : "+m"(area));
    return area.mxcsr_mask;
}

static inline tp_fp_state tpi_fp_read_state(void)
{
    const uint32_t flag_bits = 0x3f;
    const uint32_t word = tpi_fp_read();
    return (tp_fp_state){.registers = TP_FP_MXCSR,
                         .control = word & ~flag_bits,
                         .flags = word & flag_bits,
                         .mxcsr_mask = tpi_read_mxcsr_mask()};
}

static inline void tpi_fp_write_state(uint32_t control, uint32_t flags)
{
    tpi_fp_write(control | flags);
}

static inline void tpi_reset_machine(void)
{
    const tpi_modes modes = tpi_read_modes();
    __asm__ volatile("cld; fninit");
    tpi_write_modes(modes);
}

#endif
