/* Numbers as text. */
#include "report/value.h"

#include "base/element.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static bool reads_back(tp_type type, uint64_t bits, const char *text)
{
    const uint64_t magnitude = tpi_magnitude_bits(type, bits);
    const long double value = tpi_value_of(type, magnitude);
    const long double gap = value - tpi_value_of(type, magnitude - 1);
    return fabsl(fabsl(strtold(text, NULL)) - value) < gap / 2;
}

tpi_value_text tpi_decimal(tp_type type, uint64_t bits)
{
    const int most_digits = 17;
    const long double value = tpi_value_of(type, bits);
    tpi_value_text out;
    if (isnan(value)) {
        snprintf(out.text, sizeof out.text, "nan");
    } else if (value == truncl(value) && (!tpi_is_float(type) || fabsl(value) < 1e10L)) {
        snprintf(out.text, sizeof out.text, "%.0Lf", value);
    } else {
        int digits = 1;
        do
            snprintf(out.text, sizeof out.text, "%.*Lg", digits, value);
        while (isfinite(value) && digits++ < most_digits && !reads_back(type, bits, out.text));
    }
    return out;
}

tpi_value_text tpi_decimal_and_hex(tp_type type, uint64_t bits)
{
    tpi_value_text out;
    snprintf(out.text, sizeof out.text, "%.32s (0x%0*" PRIx64 ")", tpi_decimal(type, bits).text,
             tpi_is_float(type) || tpi_size_of(type) < 4 ? 2 * (int)tpi_size_of(type) : 1, bits);
    return out;
}

tpi_value_text tpi_duration_text(double seconds)
{
    const uint32_t sixty = 60;
    const uint32_t whole = (uint32_t)fmax(fmin(ceil(seconds), UINT32_MAX), 0);
    const uint32_t minutes = whole / sixty;
    tpi_value_text out;
    if (minutes < sixty)
        snprintf(out.text, sizeof out.text, "%u:%02u", minutes, whole % sixty);
    else
        snprintf(out.text, sizeof out.text, "%u:%02u:%02u", minutes / sixty, minutes % sixty,
                 whole % sixty);
    return out;
}

/* Only its bits tell one NaN from another. */
static tpi_value_text part_text(tp_type type, uint64_t bits)
{
    return tpi_is_nan(type, bits) ? tpi_decimal_and_hex(type, bits) : tpi_decimal(type, bits);
}

tpi_value_text tpi_number_text(tp_type type, bool is_complex, uint64_t bits, uint64_t imaginary)
{
    if (!is_complex)
        return tpi_decimal_and_hex(type, bits);
    const tpi_value_text second = part_text(type, imaginary);
    tpi_value_text out;
    snprintf(out.text, sizeof out.text, "%.30s%s%.30si", part_text(type, bits).text,
             second.text[0] == '-' ? "" : "+", second.text);
    return out;
}
