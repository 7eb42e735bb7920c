/* Picks a member of a class of lengths, positions or layouts. */
#include "source/classes.h"

#include "case/layout.h"

enum {
    LEAST_BLOCK = 16,
    /* Roughly the most that lengths multiply to. */
    MOST_ELEMENTS = 1 << 13,
};

/* A length, as a number of whole blocks and what is added to them. */
typedef struct blocks {
    uint64_t whole;
    int64_t rest;
} blocks;

static blocks blocks_of(tpi_length_class wanted, const tpi_shape *shape, tpi_dice *dice)
{
    const uint64_t whole = (uint64_t)TPI_WIDEST_VECTOR
                           << tpi_roll(dice, shape->narrowest > 1 ? 2 : 3);
    switch (wanted) {
    case TPI_LENGTH_LEAST:
        return (blocks){0, 0};
    case TPI_LENGTH_ONE:
        return (blocks){0, 1};
    case TPI_LENGTH_TAIL:
        return (blocks){0, 2 + tpi_roll(dice, LEAST_BLOCK - 2)};
    case TPI_LENGTH_VECTORS:
        return (blocks){(uint64_t)LEAST_BLOCK * (1 + tpi_roll(dice, 6)), 0};
    case TPI_LENGTH_WHOLE:
        return (blocks){whole, 0};
    case TPI_LENGTH_PAST_WHOLE:
        return (blocks){whole, 1};
    case TPI_LENGTH_SHORT_OF_WHOLE:
        return (blocks){whole, -1};
    case TPI_LENGTH_RAGGED:
        return (blocks){whole, 2 + tpi_roll(dice, TPI_WIDEST_VECTOR - 3)};
    default:
        return (blocks){UINT64_C(512) << tpi_roll(dice, 3), 0};
    }
}

static uint64_t length_of(blocks self)
{
    return self.whole + (uint64_t)self.rest;
}

static bool can_halve(blocks self)
{
    return self.whole > LEAST_BLOCK;
}

static void halve(blocks *self)
{
    self->whole = tpi_round_up(self->whole / 2, LEAST_BLOCK);
    self->rest %= (int64_t)self->whole;
}

static blocks blocks_on(const tpi_shape *shape, unsigned axis, tpi_length_class wanted,
                        tpi_dice *dice)
{
    blocks self = blocks_of(wanted, shape, dice);
    while (can_halve(self) &&
           tpi_length_number(&shape->axes[axis], length_of(self)) == TPI_GREATEST_LENGTH)
        halve(&self);
    return self;
}

void tpi_set_length_classes(tpi_case *self, const tpi_shape *shape, tpi_dice *dice,
                            const tpi_length_class classes[TPI_CASE_LENGTHS])
{
    blocks lengths[TPI_CASE_LENGTHS] = {{0}};
    for (unsigned i = 0; i < shape->axis_count; i++)
        lengths[i] = blocks_on(shape, i, classes[i], dice);
    /* Three lengths or more may well multiply in the time that a case takes, if not in its size. */
    while (shape->multiplies || shape->axis_count > 2) {
        double product = 1;
        blocks *longest = lengths;
        for (blocks *each = lengths; each < lengths + shape->axis_count; each++) {
            product *= (double)tpi_max(length_of(*each), 1);
            longest = each->whole > longest->whole ? each : longest;
        }
        if (product <= MOST_ELEMENTS || !can_halve(*longest))
            break;
        halve(longest);
    }
    for (unsigned i = 0; i < shape->axis_count; i++)
        self->lengths[i] = tpi_length_number(&shape->axes[i], length_of(lengths[i]));
    self->optional = true;
}

void tpi_set_length_class(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, unsigned axis,
                          tpi_length_class wanted)
{
    if (axis >= shape->axis_count)
        return;
    const uint64_t length = length_of(blocks_on(shape, axis, wanted, dice));
    tpi_set_length(self, shape, dice, axis, tpi_length_number(&shape->axes[axis], length));
}

int32_t tpi_position_of(tpi_position_class wanted, tpi_dice *dice)
{
    switch (wanted) {
    case TPI_AT_FIRST:
        return 0;
    case TPI_AT_LAST:
        return -1;
    case TPI_AT_BLOCK_END:
        return (LEAST_BLOCK << tpi_roll(dice, 3)) - 1;
    case TPI_AT_BLOCK_START:
        return LEAST_BLOCK << tpi_roll(dice, 3);
    default:
        return tpi_pick_position(dice);
    }
}

void tpi_set_layout_class(tpi_case *self, const tpi_shape *shape, tpi_dice *dice,
                          tpi_layout_class wanted)
{
    static const uint8_t places[] = {
        [TPI_LAID_ALIGNED] = TPI_PLACE_ALIGNED, [TPI_LAID_AT_START] = TPI_PLACE_START,
        [TPI_LAID_AT_END] = TPI_PLACE_END,      [TPI_LAID_MISALIGNED] = TPI_PLACE_OFFSET,
        [TPI_LAID_ACROSS] = TPI_PLACE_ACROSS,
    };
    tpi_vary_layout(self, shape, dice);
    if (wanted < TPI_COUNT_OF(places)) {
        tpi_place_all(self, places[wanted]);
        tpi_vary_leads(self, shape, dice);
        self->in_place = 0;
        self->overlap = 0;
    } else if (wanted == TPI_LAID_WITH_GAPS && shape->has_planes) {
        memset(self->gaps, 1 + (int)tpi_roll(dice, TPI_CACHE_LINE), sizeof self->gaps);
    } else if (wanted == TPI_LAID_BACKWARDS && shape->has_planes) {
        self->backwards = UINT8_MAX;
    } else if (wanted == TPI_LAID_OVERLAPPING && shape->overlappable) {
        tpi_vary_overlap(self, shape, dice);
    } else if (wanted >= TPI_LAID_IN_PLACE) {
        self->in_place = shape->aliasable;
        self->overlap = 0;
    }
}
