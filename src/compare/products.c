/* The error bounds for strided, complex and narrow operands, and for matrices. Each operand is
 * copied into plain arrays of float or double, whose sums summation.c bounds. */
#include "compare/magnitude.h"
#include "compare/summation.h"
#include "fpenv/control.h"

#include <float.h>
#include <stdlib.h>

#define WRONG_OPTION (-1.0)

/* Lines of elements: the rows of a product's left factor, or the columns of its right one. */
typedef struct operand {
    tp_type element;
    const void *data; /* null for the second operand of a sum */
    ptrdiff_t line_step;
    ptrdiff_t term_step;
    size_t lines;
} operand;

typedef struct product {
    operand a;
    operand b;
    size_t length; /* of a line */
    bool conjugate;
    tpi_summation how;
} product;

/* One line, as the factors of the terms of the result's real and imaginary part. */
typedef struct factors {
    unsigned char *parts[2];
    double reach; /* the largest magnitude that is not NaN */
} factors;

static bool holds(tp_type accumulator, tp_type element)
{
    const tp_type type = tpi_component_of(element);
    if (type == TP_TYPE_COUNT || accumulator >= TP_TYPE_COUNT || !tpi_is_float(accumulator))
        return false;
    if (tpi_is_float(type))
        return type == accumulator || tpi_size_of(type) < tpi_size_of(accumulator);
    return 8 * tpi_size_of(type) <= tpi_formats[accumulator].fraction_bits + 1U;
}

/* False if the types do not go together. */
static bool choose_types(product *self, const tp_error_options *options)
{
    tpi_summation *const how = &self->how;
    how->accumulator = tpi_component_of(options->accumulator);
    if (options->accumulator == TP_TYPE_COUNT)
        how->accumulator =
            holds(TP_F32, self->a.element) && holds(TP_F32, self->b.element) ? TP_F32 : TP_F64;
    how->result =
        options->result == TP_TYPE_COUNT ? how->accumulator : tpi_component_of(options->result);
    if (how->result == TP_TYPE_COUNT || !tpi_is_float(how->result))
        return false;
    if (holds(how->result, how->accumulator))
        how->result = how->accumulator;
    return holds(how->accumulator, self->a.element) && holds(how->accumulator, self->b.element);
}

static tp_type type_of_terms(const product *self)
{
    return self->how.accumulator == TP_F64 ? TP_F64 : TP_F32;
}

static bool has_complex_factors(const product *self)
{
    return self->b.data && tpi_is_complex(self->a.element) && tpi_is_complex(self->b.element);
}

static size_t count_terms(const product *self)
{
    return self->length << has_complex_factors(self);
}

static void store(const product *self, unsigned char *array, size_t index, double value)
{
    if (type_of_terms(self) == TP_F64)
        memcpy(array + index * sizeof value, &value, sizeof value);
    else
        memcpy(array + index * sizeof(float), &(float){(float)value}, sizeof(float));
}

/* (a + bi)(c + di) has the real part (a, b) . (c, -d), and the imaginary part (a, b) . (d, c). */
static void copy_line(const product *self, const operand *from, size_t line, factors *to)
{
    const tp_type type = tpi_component_of(from->element);
    const bool is_complex = tpi_is_complex(from->element);
    const ptrdiff_t size = (ptrdiff_t)tpi_size_of(type) << is_complex;
    to->reach = 0;
    for (size_t i = 0; i < self->length; i++) {
        const char *const element =
            (const char *)from->data +
            ((ptrdiff_t)line * from->line_step + (ptrdiff_t)i * from->term_step) * size;
        const double real = tpi_real_of(type, tpi_load(type, element, 0));
        const double imaginary = tpi_real_of(type, tpi_load(type, element, is_complex));
        if (!has_complex_factors(self)) {
            store(self, to->parts[0], i, real);
            store(self, to->parts[1], i, imaginary);
            continue;
        }
        const bool is_left = from == &self->a;
        const double second = !is_left || self->conjugate ? -imaginary : imaginary;
        store(self, to->parts[0], 2 * i, real);
        store(self, to->parts[0], 2 * i + 1, second);
        store(self, to->parts[1], 2 * i, is_left ? real : imaginary);
        store(self, to->parts[1], 2 * i + 1, is_left ? second : real);
        to->reach = fmax(to->reach, fmax(fabs(real), fabs(imaginary)));
    }
}

static double bound_of_lines(const product *self, const factors *a, const factors *b)
{
    const bool is_complex = tpi_is_complex(self->a.element) || tpi_is_complex(self->b.element);
    double bounds[2] = {0};
    for (size_t part = 0; part <= is_complex; part++) {
        const tpi_terms terms = {type_of_terms(self), a->parts[part],
                                 self->b.data ? b->parts[part] : NULL, count_terms(self)};
        tpi_bound_sum(&terms, &self->how, &bounds[part]);
    }
    if (!is_complex)
        return bounds[0];
    /* Where a factor or a product is infinite, C's own multiplication turns NaNs into infinities.
     * The plain formula of a vector kernel does not. */
    const tp_type sums = self->how.accumulator;
    if (isinf(bounds[0] + bounds[1]) ||
        !(a->reach * b->reach <= tpi_real_of(sums, tpi_infinity_bits(sums) - 1)))
        return HUGE_VAL;
    return tpi_modulus(bounds[0], bounds[1]) * (1 + 4 * DBL_EPSILON) +
           (bounds[0] > 0 && bounds[1] > 0 ? DBL_TRUE_MIN : 0);
}

/* False if memory runs out. It is not inlined, so that no arithmetic leaves the default modes. */
__attribute__((noinline)) static bool bound_all(const product *self, double *bounds)
{
    const size_t part_size = count_terms(self) * tpi_size_of(type_of_terms(self));
    /* The left factor's line comes after all those of the right one. */
    const size_t count = self->b.lines + 1;
    factors *const lines = reallocarray(NULL, count, sizeof *lines + 2 * part_size);
    if (!lines)
        return false;
    for (size_t j = 0; j < count; j++) {
        unsigned char *const memory = (unsigned char *)(lines + count) + 2 * j * part_size;
        lines[j] = (factors){{memory, memory + part_size}, 0};
        if (self->b.data && j < self->b.lines)
            copy_line(self, &self->b, j, &lines[j]);
    }
    for (size_t i = 0; i < self->a.lines; i++) {
        copy_line(self, &self->a, i, &lines[self->b.lines]);
        for (size_t j = 0; j < self->b.lines; j++)
            bounds[i * self->b.lines + j] = bound_of_lines(self, &lines[self->b.lines], &lines[j]);
    }
    free(lines);
    return true;
}

static bool is_plain_array(const product *self, const operand *each)
{
    return each->element == type_of_terms(self) && each->lines == 1 &&
           (each->term_step == 1 || !each->data);
}

static void bound_product(product *self, bool has_data, const tp_error_options *options,
                          double *bounds)
{
    const bool is_valid = choose_types(self, options);
    bool is_done = false;
    self->conjugate = options->conjugate;
    if (is_valid && (has_data || !self->length) &&
        self->length <= PTRDIFF_MAX / (8 * sizeof(double))) {
        self->how.modes = tpi_fp_enter_default();
        is_done = is_plain_array(self, &self->a) && is_plain_array(self, &self->b);
        if (is_done)
            tpi_bound_sum(&(tpi_terms){self->a.element, self->a.data, self->b.data, self->length},
                          &self->how, bounds);
        else
            is_done = bound_all(self, bounds);
        tpi_fp_leave_default(self->how.modes);
    }
    for (size_t i = 0; !is_done && i < self->a.lines * self->b.lines; i++)
        bounds[i] = is_valid || !has_data ? (double)NAN : WRONG_OPTION;
}

static ptrdiff_t stride_or(ptrdiff_t stride, size_t fallback)
{
    return stride == TPI_UNSET_STRIDE ? (ptrdiff_t)fallback : stride;
}

static operand vector_of(tp_type element, const void *data, ptrdiff_t stride)
{
    return (operand){element, data, 0, stride_or(stride, 1), 1};
}

/* With `lines_are_rows`, each line is a row as it is stored. */
static operand matrix_of(tp_type element, const void *data, ptrdiff_t stride, size_t lines,
                         size_t length, bool lines_are_rows)
{
    return lines_are_rows ? (operand){element, data, stride_or(stride, length), 1, lines}
                          : (operand){element, data, 1, stride_or(stride, lines), lines};
}

double tp_sum_error_(tp_type type, const void *a, size_t count, const tp_error_options *options)
{
    product self = {vector_of(type, a, options->a_stride), vector_of(type, NULL, 1),
                    .length = count};
    double bound = 0;
    bound_product(&self, a, options, &bound);
    return bound;
}

double tp_dot_error_(tp_type a_type, const void *a, tp_type b_type, const void *b, size_t count,
                     const tp_error_options *options)
{
    product self = {vector_of(a_type, a, options->a_stride),
                    vector_of(b_type, b, options->b_stride), .length = count};
    double bound = 0;
    bound_product(&self, a && b, options, &bound);
    return bound;
}

void tp_matmul_error_(double *bounds, tp_type a_type, const void *a, tp_type b_type, const void *b,
                      size_t m, size_t n, size_t k, const tp_error_options *options)
{
    product self = {matrix_of(a_type, a, options->a_stride, m, k, !options->transpose_a),
                    matrix_of(b_type, b, options->b_stride, n, k, options->transpose_b),
                    .length = k};
    if (bounds)
        bound_product(&self, a && b, options, bounds);
}
