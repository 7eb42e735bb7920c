/* The seeded choices from which the plan's cases are put together. */
#ifndef TPI_SOURCE_VARY_H
#define TPI_SOURCE_VARY_H

#include "base/arithmetic.h"
#include "base/random.h"
#include "source/shape.h"

enum {
    TPI_WIDEST_VECTOR = 64 /* bytes */
};

/* A stream of random numbers. Each case has its own. */
typedef struct tpi_dice {
    uint64_t seed;
    uint64_t rolls;
} tpi_dice;

/* A number below `limit`. Never roll twice in one expression: compilers order the two differently,
 * and the plan must be the same under all of them. */
static inline uint32_t tpi_roll(tpi_dice *dice, uint64_t limit)
{
    return (uint32_t)tpi_below(tpi_random(dice->seed, dice->rolls++), limit);
}

static inline bool tpi_one_in(tpi_dice *dice, unsigned odds)
{
    return tpi_roll(dice, odds) == 0;
}

/* The short lengths of an axis are its first few allowed values, and the plan tries every one of
 * them. This is how many there are: 131 for floats and 323 for bytes, or fewer with options. */
uint32_t tpi_short_length_count(const tpi_shape *shape, unsigned axis);

/* Gives one axis this length number (see tpi_length_number), and the others small random ones. */
void tpi_set_length(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, unsigned axis,
                    uint64_t number);

/* Gives every axis this length, or the nearest that tpi_length_number finds. */
void tpi_set_all_lengths(tpi_case *self, const tpi_shape *shape, uint64_t length);

/* Gives every buffer this place, such as TPI_PLACE_END. */
void tpi_place_all(tpi_case *self, unsigned place);

/* Adds an edit that overwrites one element of an input. */
void tpi_mark(tpi_case *self, uint16_t operand, int32_t at, tpi_edit_kind kind, uint64_t value);

/* Adds an edit that makes one element of a random input stand out: a special, or where the inputs
 * are equal, mostly one bit's difference. */
void tpi_mark_any(tpi_case *self, const tpi_shape *shape, tpi_dice *dice, int32_t at);

/* A random axis. The first is twice as likely as each other. */
unsigned tpi_pick_axis(const tpi_shape *shape, tpi_dice *dice);

/* The number of a random input, or TPI_EVERY_ARRAY. */
uint16_t tpi_pick_operand(const tpi_shape *shape, tpi_dice *dice);

/* A position for an edit: among an input's first four elements, its last four, or anywhere. */
int32_t tpi_pick_position(tpi_dice *dice);

/* Random lengths on all axes, mostly short. */
void tpi_vary_lengths(tpi_case *self, const tpi_shape *shape, tpi_dice *dice);

/* For each buffer that lies across a page boundary, a random distance to it. */
void tpi_vary_leads(tpi_case *self, const tpi_shape *shape, tpi_dice *dice);

/* Lays the outputs that may overlap an input over it, at a random distance. Lengths come first. */
void tpi_vary_overlap(tpi_case *self, const tpi_shape *shape, tpi_dice *dice);

/* Random places, strides, surroundings and order of the buffers, and a random state of the stack
 * and the registers. Some cases also run in place. Lengths come first. */
void tpi_vary_layout(tpi_case *self, const tpi_shape *shape, tpi_dice *dice);

/* A random pattern. Some cases also have inputs that resemble each other, or one special. */
void tpi_vary_values(tpi_case *self, const tpi_shape *shape, tpi_dice *dice);

#endif
