/* Numbers as text. */
#ifndef TPI_REPORT_VALUE_H
#define TPI_REPORT_VALUE_H

#include <tierparity/type.h>

enum {
    TPI_VALUE_SIZE = 64
};

/* A struct, so that a call can stand in an argument list. */
typedef struct tpi_value_text {
    char text[TPI_VALUE_SIZE];
} tpi_value_text;

/* The fewest digits that tell the value from its neighbours. */
tpi_value_text tpi_decimal(tp_type type, uint64_t bits);

/* Such as "1.5 (0x3fc00000)". */
tpi_value_text tpi_decimal_and_hex(tp_type type, uint64_t bits);

/* Such as "1:05" or "7:59:30", rounded up. */
tpi_value_text tpi_duration_text(double seconds);

/* That for a real number, and such as "1.5-2i" for a complex one. */
tpi_value_text tpi_number_text(tp_type type, bool is_complex, uint64_t bits, uint64_t imaginary);

static inline const char *tpi_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

#endif
