/* A palette: all that patterns need to know about a domain, worked out once. */
#ifndef TPI_CORPUS_PALETTE_H
#define TPI_CORPUS_PALETTE_H

#include "corpus/catalogue.h"
#include "corpus/loop.h"
#include "corpus/pattern.h"

enum {
    TPI_OWN_SPECIALS = 5, /* the bounds, their inner neighbours and the midpoint */
    TPI_EXACT_LEVELS = 4,
};

/* A palette is made in parts, so that a domain which is used once costs little. */
typedef enum tpi_part {
    TPI_PART_BOUNDS = 1,
    TPI_PART_ORDINARY = 2,
    TPI_PART_RANGES = 4,
    TPI_PART_SPECIALS = 8,
    TPI_PART_EXACT = 16,
    TPI_PART_POWERS = 32,
} tpi_part;

/* A range of magnitudes, both ends included. It is empty if `least` exceeds `most`. */
typedef struct tpi_magnitudes {
    uint64_t least;
    uint64_t most;
} tpi_magnitudes;

/* The powers of two that have one sign. They are numbered from the least magnitude up, through a
 * float's subnormals. */
typedef struct tpi_powers {
    uint64_t first;
    uint64_t count;
    tpi_magnitudes magnitudes;
    bool negative;
} tpi_powers;

/* A distribution of values: a random loop and its parameters. */
typedef struct tpi_distribution {
    tpi_loop_name loop;
    union {
        tpi_masked masked;
        tpi_interval interval;
        tpi_range range;
        tpi_grid grid;
        tpi_spread spread;
    } parameters;
} tpi_distribution;

typedef struct tpi_palette {
    /* What the palette was made from. */
    uint64_t key_low;
    uint64_t key_high;
    uint32_t key_kind;
    uint32_t parts;

    /* TPI_PART_BOUNDS */
    const tpi_loops *loops;
    tp_type type;
    unsigned size_class;
    bool non_finite;
    tpi_order order;
    uint64_t low; /* ranks */
    uint64_t high;
    uint64_t floor;            /* no magnitude but 0 is below this */
    tpi_magnitudes by_sign[2]; /* positive, negative */
    tpi_magnitudes reach;      /* of both */
    uint64_t plain;
    tpi_range all;

    /* TPI_PART_ORDINARY */
    tpi_distribution ordinary;
    tpi_distribution bits;
    tpi_range near; /* the greater of the ordinary values, by rank */

    /* TPI_PART_RANGES */
    tpi_distribution wide;
    tpi_range round;        /* floats where halves and whole numbers lie, or small integers */
    tpi_distribution small; /* absorbed, wholly or in part, by `large` */
    uint64_t large;         /* a magnitude that has both signs, or 0 */
    tpi_table decimals;

    /* TPI_PART_EXACT: level n has multiples of one unit, up to 2^n of it. */
    uint64_t exact[TPI_EXACT_LEVELS][TPI_LETTERS];

    /* TPI_PART_POWERS: a domain with one sign has the same powers twice. */
    tpi_powers powers[2];

    /* TPI_PART_SPECIALS: the ring has the first period of them, twice over, as elements. */
    size_t special_count;
    uint64_t specials[TPI_OWN_SPECIALS + TP_MAX_SPECIALS];
    unsigned char ring[sizeof(uint64_t) * 2 * TPI_SPECIAL_PERIOD];
} tpi_palette;

/* Makes the first part. `loops` is one instruction set's table. */
void tpi_palette_start(tpi_palette *palette, const tpi_domain *domain, bool avoid_subnormals,
                       const tpi_loops *loops);

/* Makes those of `parts` that are missing. */
void tpi_palette_complete(tpi_palette *palette, uint32_t parts);

void tpi_prepare_specials(tpi_palette *palette);
void tpi_prepare_powers(tpi_palette *palette);
void tpi_prepare_exact(tpi_palette *palette);

static inline bool tpi_has_magnitudes(tpi_magnitudes magnitudes)
{
    return magnitudes.least <= magnitudes.most;
}

/* The bits of the finite value nearest to a rank. */
static inline uint64_t tpi_palette_at(const tpi_palette *palette, uint64_t rank)
{
    return tpi_bits_of(palette->order, tpi_clamp(rank, palette->low, palette->high));
}

static inline uint64_t tpi_palette_signed(const tpi_palette *palette, bool negative,
                                          uint64_t magnitude)
{
    return tpi_bits_of(palette->order, tpi_signed_rank(palette->order, negative, magnitude));
}

/* The rank at an offset of at most `last`, before it is cut to the type's width. */
static inline uint64_t tpi_range_rank(const tpi_range *range, uint64_t offset)
{
    uint64_t rank = range->start + offset;
    for (int i = 0; i < TPI_GAPS; i++)
        rank += offset > range->after[i] ? range->skip[i] : 0;
    return rank;
}

#endif
