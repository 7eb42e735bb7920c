/* Learns a body's shape from observations of its runs. */
#include "source/shape.h"

#include "base/element.h"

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
    if (item->count > shape->axes[ordinal].count)
        shape->axes[ordinal] =
            (tpi_axis){item->value - item->number * item->step, item->step, item->count};
}

static void learn_input(tpi_shape *shape, const tpi_item *item)
{
    raise_to(&shape->operands, item->operand + 1U);
    shape->has_floats = shape->has_floats || tpi_is_float(item->type);
    shape->has_bytes =
        shape->has_bytes || (tpi_is_buffer(item) && !item->is_plane && item->site->size == 1);
    shape->has_exhaustive = shape->has_exhaustive || item->divisor;
    if (tpi_is_buffer(item) && tpi_elements(item) && tpi_elements(item) < shape->fewest_elements)
        shape->fewest_elements = tpi_elements(item);
}

static void learn_buffer(tpi_shape *shape, const tpi_item *item)
{
    raise_to(&shape->buffers, item->buffer + 1U);
    shape->has_planes = shape->has_planes || item->is_plane;
    if (!shape->narrowest || item->site->size < shape->narrowest)
        shape->narrowest = item->site->size;
    if (item->may_alias >= 0)
        shape->aliasable |= (uint8_t)(1U << (unsigned)item->may_alias % TPI_CASE_LAYOUTS);
}

void tpi_learn_shape(tpi_shape *shape, const tpi_observation *seen)
{
    unsigned lengths = 0;
    unsigned choices = 0;
    size_t read = 0;
    size_t written = seen->result_count;
    shape->fewest_elements = SIZE_MAX;
    for (const tpi_item *item = seen->items; item < seen->items + seen->item_count; item++) {
        const tp_site_kind_ kind = item->site->kind;
        choices += kind == TPI_SITE_CHOICE;
        if (kind == TPI_SITE_LENGTH)
            learn_length(shape, lengths++, item);
        if (tpi_is_input(item))
            learn_input(shape, item);
        if (tpi_is_buffer(item))
            learn_buffer(shape, item);
        read += kind == TPI_SITE_IN || kind == TPI_SITE_DERIVED ? tpi_elements(item) : 0;
        written += kind == TPI_SITE_OUT || kind == TPI_SITE_INOUT || kind == TPI_SITE_ARRAY
                       ? tpi_elements(item)
                       : 0;
    }
    raise_to(&shape->choices, choices);
    shape->has_draws = shape->has_draws || seen->draw_count;
    shape->reduces = written < read / 16;
    if (shape->fewest_elements == SIZE_MAX)
        shape->fewest_elements = 1;
}

uint32_t tpi_length_number(const tpi_axis *axis, uint64_t length)
{
    const uint64_t number =
        length > axis->least ? (length - axis->least + axis->step - 1) / axis->step : 0;
    return number < axis->count ? (uint32_t)number : TPI_GREATEST_LENGTH;
}
