/* The seeded choices from which the plan's cases are put together. */
#ifndef TPI_SOURCE_VARY_H
#define TPI_SOURCE_VARY_H

#include "base/arithmetic.h"
#include "base/random.h"
#include "source/shape.h"

enum {
    TPI_WIDEST_VECTOR = 64 /* bytes */
};

typedef struct tpi_dice {
    uint64_t seed;
    uint64_t rolls;
} tpi_dice;

/* A number below `limit`. Two rolls in one expression may come in either order. */
static inline uint32_t tpi_roll(tpi_dice *dice, uint64_t limit)
{
    return (uint32_t)tpi_below(tpi_random(dice->seed, dice->rolls++), limit);
}

static inline bool tpi_one_in(tpi_dice *dice, unsigned odds)
{
    return tpi_roll(dice, odds) == 0;
}

/* How many lengths of an axis, from its least on, are each tried. */
uint32_t tpi_short_length_count(const tpi_shape *shape, unsigned axis);

/* Gives one axis this length number, and the others short lengths. */
void tpi_set_length(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, unsigned axis,
                    uint32_t number);

/* Gives every axis about this length. */
void tpi_set_all_lengths(tpi_case *self, const tpi_shape *shape, uint64_t length);

void tpi_place_all(tpi_case *self, unsigned place);

/* Overwrites one element of an input. */
void tpi_mark(tpi_case *self, uint16_t operand, int32_t at, tpi_edit_kind kind, uint64_t value);

/* The first axis more often than the others. */
unsigned tpi_pick_axis(const tpi_shape *shape, tpi_dice *dice);

/* One input, or every array. */
uint16_t tpi_pick_operand(const tpi_shape *shape, tpi_dice *dice);

/* Early, late or anywhere. */
int32_t tpi_pick_position(tpi_dice *dice);

void tpi_vary_lengths(tpi_case *self, const tpi_shape *shape, tpi_dice *dice);
void tpi_vary_layout(tpi_case *self, const tpi_shape *shape, tpi_dice *dice);
void tpi_vary_values(tpi_case *self, const tpi_shape *shape, tpi_dice *dice);

#endif
