/* Finds lengths that give a body's arrays about a wanted size. */
#include "source/fit.h"

#include "base/random.h"
#include "source/shape.h"

enum {
    ATTEMPTS = 256,
    /* tp_assume may want a length near the one that is aimed at. */
    NEIGHBOURS = 16,
    FIRST_AIM = 8,
    LAST_AIM = 1 << 20,
    /* A kernel leaves no tail of an array with a multiple of this many elements. */
    WHOLE_VECTORS = 64,
    MOST_BYTES = 4 << 20,
};

static size_t size_of_case(tpi_prober *prober, const tpi_case *self, tpi_measure *measure,
                           tpi_shape *shape)
{
    const tpi_finding *const finding = tpi_probe_case(prober, self);
    if (!finding || finding->ending == TPI_TOO_LARGE)
        return 0;
    tpi_learn_shape(shape, finding->seen[TPI_REFERENCE]);
    return measure(finding->seen[TPI_REFERENCE]);
}

static uint64_t number_for(const tpi_axis *axis, uint64_t aim)
{
    uint64_t unit = axis->step;
    while (unit % WHOLE_VECTORS && unit < aim)
        unit *= 2;
    const uint64_t length = aim > axis->least ? aim : axis->least;
    const uint64_t whole = (length + unit - 1) / unit * unit;
    return tpi_length_number(axis, whole <= tpi_greatest_length(axis) ? whole : length);
}

static size_t find_case(tpi_prober *prober, tpi_case *self, tpi_measure *measure, uint64_t length,
                        tpi_shape *shape)
{
    /* This run shows the bounds of the lengths. */
    size_of_case(prober, self, measure, shape);
    for (uint32_t attempt = 0; attempt < ATTEMPTS && !prober->stopped; attempt++) {
        const uint64_t word = tpi_random(self->seed, attempt);
        for (unsigned i = 0; i < shape->axis_count; i++) {
            /* Late attempts start again from 1. */
            const uint64_t aim = attempt < ATTEMPTS / 2 ? length : 1;
            self->lengths[i] = tpi_length_number(
                &shape->axes[i],
                aim + tpi_below(tpi_random(word, i), attempt % (ATTEMPTS / 2) / 4 + 1));
        }
        self->seed = (uint32_t)word;
        self->phase = attempt ? tpi_random(word, TPI_CASE_LENGTHS) : 0;
        const size_t size = size_of_case(prober, self, measure, shape);
        if (size)
            return size;
    }
    return 0;
}

size_t tpi_find_case(tpi_prober *prober, tpi_case *self, tpi_measure *measure, uint64_t length)
{
    tpi_shape shape = {0};
    return find_case(prober, self, measure, length, &shape);
}

/* Takes a length near `aim` if that makes the case larger. False if no longer one can. */
static bool lengthen(tpi_prober *prober, tpi_case *self, tpi_measure *measure, tpi_shape *shape,
                     unsigned axis, uint64_t aim, size_t *size)
{
    if (aim > tpi_greatest_length(&shape->axes[axis]))
        return false;
    tpi_case longer = *self;
    longer.optional = true;
    longer.lengths[axis] = number_for(&shape->axes[axis], aim);
    size_t found = size_of_case(prober, &longer, measure, shape);
    for (unsigned i = 1; i < NEIGHBOURS && !found; i++) {
        longer.lengths[axis]++;
        found = size_of_case(prober, &longer, measure, shape);
    }
    if (!found || prober->last->seen[TPI_REFERENCE]->bytes > MOST_BYTES)
        return false;
    if (found > *size) {
        self->lengths[axis] = longer.lengths[axis];
        *size = found;
    }
    return true;
}

size_t tpi_fit_case(tpi_prober *prober, tpi_case *self, tpi_measure *measure, size_t wanted)
{
    tpi_shape shape = {0};
    size_t size = find_case(prober, self, measure, FIRST_AIM, &shape);
    unsigned open = size ? (1U << shape.axis_count) - 1 : 0;
    for (uint64_t aim = (uint64_t)2 * FIRST_AIM; aim <= LAST_AIM; aim *= 2)
        for (unsigned axis = 0; axis < shape.axis_count && size < wanted; axis++)
            if ((open >> axis & 1) && !lengthen(prober, self, measure, &shape, axis, aim, &size))
                open ^= 1U << axis;
    return prober->stopped ? 0 : size;
}
