/* Learns a body's shape from observations of its runs. */
#include "source/shape.h"

#include "base/arithmetic.h"
#include "base/element.h"

enum {
    /* A buffer that is more than this many times the longest length is taken for a product of two.
     * That says something only of a run whose longest length is greater. */
    GREATEST_MULTIPLE = 8,
};

static void raise_to(unsigned *most, unsigned value)
{
    if (value > *most)
        *most = value;
}

static void learn_length(tpi_shape *shape, unsigned ordinal, const tpi_item *item)
{
    if (ordinal >= TPI_CASE_LENGTHS)
        return;
    raise_to(&shape->axis_count, ordinal + 1);
    tpi_axis *const axis = &shape->axes[ordinal];
    const bool has_max =
        item->has_max && (!axis->count || (axis->has_max && axis->count == item->count));
    if (item->count > axis->count)
        *axis = (tpi_axis){item->value - item->number * item->step, item->step, item->count, false};
    axis->has_max = has_max;
}

static void learn_input(tpi_shape *shape, const tpi_item *item)
{
    raise_to(&shape->operands, item->operand + 1U);
    shape->has_floats = shape->has_floats || tpi_is_float(item->type);
    shape->has_bytes =
        shape->has_bytes || (tpi_is_buffer(item) && !item->is_plane && item->site->size == 1);
    shape->has_strings = shape->has_strings || item->is_string;
    shape->has_exhaustive = shape->has_exhaustive || item->divisor;
    if (tpi_is_buffer(item) && tpi_elements(item) && tpi_elements(item) < shape->fewest_elements)
        shape->fewest_elements = tpi_elements(item);
}

static uint8_t bit_of(int buffer)
{
    return (uint8_t)(buffer < 0 ? 0 : 1U << (unsigned)buffer % TPI_CASE_LAYOUTS);
}

static void learn_buffer(tpi_shape *shape, const tpi_item *item, uint64_t longest)
{
    raise_to(&shape->buffers, item->buffer + 1U);
    shape->has_planes = shape->has_planes || item->is_plane;
    if (!shape->narrowest || item->site->size < shape->narrowest)
        shape->narrowest = item->site->size;
    shape->has_outputs = shape->has_outputs || item->site->kind == TPI_SITE_OUT ||
                         item->site->kind == TPI_SITE_INOUT;
    shape->max_stride = tpi_max(shape->max_stride, item->max_stride);
    shape->overlappable |= bit_of(item->may_overlap);
    shape->aliasable |= bit_of(item->may_alias) | bit_of(item->may_overlap);
    if (shape->axis_count > 1 && longest > GREATEST_MULTIPLE)
        shape->multiplies |= item->is_plane || tpi_elements(item) / tpi_parts_of(item->site) >
                                                   GREATEST_MULTIPLE * longest;
}

void tpi_learn_shape(tpi_shape *shape, const tpi_observation *seen)
{
    unsigned lengths = 0;
    unsigned choices = 0;
    unsigned input_arrays = 0;
    size_t read = 0;
    size_t written = seen->result_count;
    shape->fewest_elements = SIZE_MAX;
    for (const tpi_item *item = seen->items; item < seen->items + seen->item_count; item++) {
        const tp_site_kind_ kind = item->site->kind;
        choices += kind == TPI_SITE_CHOICE;
        input_arrays += tpi_is_input(item) && tpi_is_buffer(item);
        if (kind == TPI_SITE_LENGTH)
            learn_length(shape, lengths++, item);
        if (tpi_is_input(item))
            learn_input(shape, item);
        if (tpi_is_buffer(item))
            learn_buffer(shape, item, seen->longest);
        read += kind == TPI_SITE_IN || kind == TPI_SITE_DERIVED ? tpi_elements(item) : 0;
        written += kind == TPI_SITE_OUT || kind == TPI_SITE_INOUT || kind == TPI_SITE_ARRAY
                       ? tpi_elements(item)
                       : 0;
    }
    raise_to(&shape->choices, choices);
    raise_to(&shape->input_arrays, input_arrays);
    shape->has_draws = shape->has_draws || seen->draw_count;
    shape->reduces = written < read / 16;
    if (shape->fewest_elements == SIZE_MAX)
        shape->fewest_elements = 1;
}

uint64_t tpi_length_number(const tpi_axis *axis, uint64_t length)
{
    const uint64_t number =
        length > axis->least ? (length - axis->least + axis->step - 1) / axis->step : 0;
    return number < axis->count ? number : TPI_GREATEST_LENGTH;
}
