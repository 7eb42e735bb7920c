/* Checks the arguments of a comparison, and hands it to a vector path. */
#include "compare/varying.h"

/* False if the product is too large for one object. */
static inline bool multiply(size_t a, size_t b, size_t *product)
{
    return !__builtin_mul_overflow(a, b, product) && *product <= PTRDIFF_MAX;
}

static inline bool stride_fits(ptrdiff_t stride, size_t width, size_t height, size_t size)
{
    const size_t length = stride < 0 ? -(size_t)stride : (size_t)stride;
    size_t bytes;
    return length >= width && multiply(length, size, &bytes) && multiply(bytes, height, &bytes);
}

/* Inlined so that an array pays for none of a plane's checks. */
__attribute__((always_inline)) static inline tp_status
compare(tp_type element, const void *expected, ptrdiff_t expected_stride, const void *actual,
        ptrdiff_t actual_stride, size_t width, size_t height, const tp_tolerance *tolerance,
        tp_comparison *result)
{
    const tp_type type = tpi_component_of(element);
    tolerance = tpi_or_exact(tolerance);
    if (!result)
        return TP_ERROR_ARGUMENT;
    *result = (tp_comparison){0};
    if (!tpi_is_valid(type, tolerance))
        return TP_ERROR_ARGUMENT;
    if (!width || !height)
        return TP_OK;
    if (!expected || !actual)
        return TP_ERROR_ARGUMENT;

    tpi_planes planes = {
        .expected = expected, .actual = actual, .height = 1, .is_complex = tpi_is_complex(element)};
    const size_t size = tpi_size_of(type) << planes.is_complex;
    if (!multiply(width, size, &planes.row_bytes))
        return TP_ERROR_SIZE;
    if (height > 1) {
        if (!stride_fits(expected_stride, width, height, size) ||
            !stride_fits(actual_stride, width, height, size))
            return TP_ERROR_SIZE;
        planes.expected_step = expected_stride * (ptrdiff_t)size;
        planes.actual_step = actual_stride * (ptrdiff_t)size;
        if (expected_stride == (ptrdiff_t)width && actual_stride == (ptrdiff_t)width)
            planes.row_bytes *= height;
        else
            planes.height = height;
    }
    if (tpi_limit_bits(tolerance->norm) || tolerance->abs_each)
        return tpi_compare_varying(element, tolerance, &planes, result);
    tpi_path_for(planes.row_bytes)->compare(type, tolerance, &planes, result);
    return TP_OK;
}

tp_status tp_compare(tp_type type, const void *expected, const void *actual, size_t count,
                     const tp_tolerance *tolerance, tp_comparison *result)
{
    return compare(type, expected, 0, actual, 0, count, 1, tolerance, result);
}

tp_status tp_compare_2d(tp_type type, const void *expected, ptrdiff_t expected_stride,
                        const void *actual, ptrdiff_t actual_stride, size_t width, size_t height,
                        const tp_tolerance *tolerance, tp_comparison *result)
{
    return compare(type, expected, expected_stride, actual, actual_stride, width, height, tolerance,
                   result);
}
