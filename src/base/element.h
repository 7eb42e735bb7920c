/* The encoding of each element type, as the comparators and the corpora both need it. */
#ifndef TPI_BASE_ELEMENT_H
#define TPI_BASE_ELEMENT_H

#include <string.h>
#include <tierparity/type.h>

typedef struct tpi_format {
    const char *name;
    uint8_t size;
    bool is_signed;
    uint8_t fraction_bits; /* 0 for an integer */
} tpi_format;

#define TPI_FORMAT_ROW(id, name, type, is_signed, fraction) \
    {#name, sizeof(type), is_signed, fraction},
static const tpi_format tpi_formats[TP_TYPE_COUNT] = {TP_TYPES(TPI_FORMAT_ROW)};

static inline bool tpi_is_complex(tp_type type)
{
    return type == TP_COMPLEX_F32 || type == TP_COMPLEX_F64;
}

/* The type of an element's components; TP_TYPE_COUNT for an unknown one. All else in this file is
 * for components. */
static inline tp_type tpi_component_of(tp_type type)
{
    return (unsigned)type <= TP_BOOL ? TPI_COMPONENT(type) : TP_TYPE_COUNT;
}

static inline tp_type tpi_complex_of(tp_type component)
{
    return component == TP_F32 ? TP_COMPLEX_F32 : TP_COMPLEX_F64;
}

static inline size_t tpi_size_of(tp_type type)
{
    return tpi_formats[type].size;
}

static inline bool tpi_is_float(tp_type type)
{
    return tpi_formats[type].fraction_bits != 0;
}

/* An element's "bits" are its encoding, zero-extended to 64. */
static inline uint64_t tpi_sign_bit(tp_type type)
{
    return UINT64_C(1) << (8 * tpi_size_of(type) - 1);
}

static inline uint64_t tpi_all_bits(tp_type type)
{
    return 2 * tpi_sign_bit(type) - 1;
}

static inline uint64_t tpi_infinity_bits(tp_type type)
{
    return tpi_sign_bit(type) - (UINT64_C(1) << tpi_formats[type].fraction_bits);
}

static inline uint64_t tpi_magnitude_bits(tp_type type, uint64_t bits)
{
    return bits & (tpi_sign_bit(type) - 1);
}

static inline bool tpi_is_nan(tp_type type, uint64_t bits)
{
    return tpi_is_float(type) && tpi_magnitude_bits(type, bits) > tpi_infinity_bits(type);
}

static inline uint64_t tpi_load(tp_type type, const void *array, size_t index)
{
    const unsigned char *const bytes = array;
    uint16_t half;
    uint32_t word;
    uint64_t whole;
    switch (tpi_size_of(type)) {
    case 1:
        return bytes[index];
    case 2:
        memcpy(&half, bytes + 2 * index, 2);
        return half;
    case 4:
        memcpy(&word, bytes + 4 * index, 4);
        return word;
    default:
        memcpy(&whole, bytes + 8 * index, 8);
        return whole;
    }
}

/* Both architectures are little-endian, so an element is the low bytes of its bits. */
static inline void tpi_store(tp_type type, void *array, size_t index, uint64_t bits)
{
    unsigned char *const bytes = array;
    switch (tpi_size_of(type)) {
    case 1:
        bytes[index] = (unsigned char)bits;
        break;
    case 2:
        memcpy(bytes + 2 * index, &bits, 2);
        break;
    case 4:
        memcpy(bytes + 4 * index, &bits, 4);
        break;
    default:
        memcpy(bytes + 8 * index, &bits, 8);
    }
}

/* The exact value of an encoding, whatever the thread's floating-point modes. */
long double tpi_value_of(tp_type type, uint64_t bits);

#endif
