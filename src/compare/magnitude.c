/* Finds the largest magnitude in an array, for `norm`. */
#include "compare/magnitude.h"

#include "fpenv/control.h"

#include <float.h>

static inline double counted(tp_type type, const void *array, size_t index,
                             const tpi_left_out *left_out)
{
    const uint64_t bits = tpi_load(type, array, index);
    const double value = tpi_real_of(type, bits);
    const bool is_left_out = left_out && bits == left_out->bits &&
                             tpi_load(type, left_out->other, index) == left_out->other_bits;
    return isfinite(value) && !is_left_out ? value : 0;
}

__attribute__((always_inline)) static inline double largest_of(tp_type element, const void *array,
                                                               size_t count,
                                                               const tpi_left_out *left_out,
                                                               double largest)
{
    const tp_type type = tpi_component_of(element);
    const bool is_complex = tpi_is_complex(element);
    for (size_t i = 0; i < count << is_complex; i += 1 + is_complex) {
        const double real = tpi_real_of(type, tpi_load(type, array, i));
        const double imaginary = is_complex ? tpi_real_of(type, tpi_load(type, array, i + 1)) : 0;
        if (fabs(real) + fabs(imaginary) <= largest)
            continue;
        const double magnitude =
            tpi_modulus(counted(type, array, i, left_out),
                        is_complex ? counted(type, array, i + 1, left_out) : 0);
        largest = magnitude > largest ? magnitude : largest;
    }
    return largest < DBL_MAX ? largest : DBL_MAX;
}

/* These two are not inlined, and their results go through memory, so that no arithmetic leaves the
 * default modes. */
__attribute__((noinline)) static void raise_largest(tp_type type, const void *array, size_t count,
                                                    const tpi_left_out *left_out, double *largest)
{
    *largest = type == TP_F32 ? largest_of(TP_F32, array, count, left_out, *largest)
               : type == TP_COMPLEX_F32
                   ? largest_of(TP_COMPLEX_F32, array, count, left_out, *largest)
                   : largest_of(type, array, count, left_out, *largest);
}

__attribute__((noinline)) static void multiply_by_norm(double norm, double *largest)
{
    *largest = fmin(norm * *largest, DBL_MAX);
}

double tpi_largest_magnitude(tp_type type, const void *array, size_t count,
                             const tpi_left_out *left_out, double so_far)
{
    const uint32_t modes = tpi_fp_enter_default();
    raise_largest(type, array, count, left_out, &so_far);
    tpi_fp_leave_default(modes);
    return so_far;
}

double tpi_bound_of_norm(double norm, double largest)
{
    const uint32_t modes = tpi_fp_enter_default();
    multiply_by_norm(norm, &largest);
    tpi_fp_leave_default(modes);
    return largest;
}
