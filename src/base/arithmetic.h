/* Small operations on unsigned integers. */
#ifndef TPI_BASE_ARITHMETIC_H
#define TPI_BASE_ARITHMETIC_H

#include <stdint.h>

#define TPI_COUNT_OF(array) (sizeof(array) / sizeof *(array))

static inline uint64_t tpi_min(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static inline uint64_t tpi_max(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

static inline uint64_t tpi_clamp(uint64_t value, uint64_t least, uint64_t most)
{
    return tpi_min(tpi_max(value, least), most);
}

/* a - b, or 0 if that is negative. */
static inline uint64_t tpi_excess(uint64_t a, uint64_t b)
{
    return a > b ? a - b : 0;
}

static inline int tpi_bit_length(uint64_t value)
{
    return value ? 64 - __builtin_clzll(value) : 0;
}

/* `step` is a power of two. */
static inline uint64_t tpi_round_up(uint64_t size, uint64_t step)
{
    return (size + step - 1) & -step;
}

#endif
