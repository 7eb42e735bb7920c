/* The vector loops from which patterns are made, and their parameters.
 *
 * A loop maps a stream of words to elements. A word has 64 bits for an 8-byte type and else 32. */
#ifndef TPI_CORPUS_LOOP_H
#define TPI_CORPUS_LOOP_H

#include "corpus/rank.h"

#include <tierparity/tier.h>

enum {
    TPI_SIZE_CLASSES = 4, /* elements of 1, 2, 4 and 8 bytes */
    TPI_LETTERS = 8,
    TPI_FEW = 4,
    TPI_GAPS = 2,
    /* A float holds this many bits of a whole number exactly, whatever the rounding mode. */
    TPI_CELL_BITS = 23,
    TPI_STRIP_BITS = 12,
};

/* What the counter of a random stream advances by, for each 32 bits. */
#define TPI_STREAM_STEP UINT32_C(0x9e3779b9)

/* The ranks start + 0 to start + last, where an offset above after[i] moves up by skip[i]. */
typedef struct tpi_range {
    tpi_order order;
    uint64_t start;
    uint64_t last;
    uint64_t after[TPI_GAPS];
    uint64_t skip[TPI_GAPS];
} tpi_range;

/* ((random bits & mask) + base) ^ flip, with each constant repeated to fill 64 bits. */
typedef struct tpi_masked {
    uint64_t mask;
    uint64_t base;
    uint64_t flip;
} tpi_masked;

/* Integers of 1 or 2 bytes, `first` plus a number below `count`. */
typedef struct tpi_interval {
    uint16_t first;
    uint16_t count;
} tpi_interval;

/* Floats uniform in value: a cell of a fixed-point grid, with noise in the low bits. */
typedef struct tpi_grid {
    uint64_t first_cell; /* cell ~n is the negative of cell n */
    uint64_t strips;     /* how many strips of 2^TPI_STRIP_BITS cells there are */
    uint64_t rescale;    /* turns the bits of the cell's number into those of its value */
    uint64_t noise;
    uint64_t least;
    uint64_t most[2]; /* of the positive and the negative magnitudes */
    uint64_t sign;
    int fraction_bits;
} tpi_grid;

/* Integers whose distance from `origin` has a uniform number of bits. */
typedef struct tpi_spread {
    uint64_t origin;
    uint64_t room[2];  /* above and below */
    uint64_t downward; /* the share of words that go below, in 256ths */
    uint64_t last_shift;
} tpi_spread;

/* A range's values with their low bits cleared: `cleared` less the exponent field, at most
 * `most_cleared`. */
typedef struct tpi_trim {
    const tpi_range *range;
    uint64_t low; /* ranks that the result stays within */
    uint64_t high;
    int cleared;
    int most_cleared;
    int fraction_bits;
} tpi_trim;

typedef struct tpi_table {
    const uint64_t *values;
    size_t count;
} tpi_table;

/* For values that were only just stored: a vector load of them, as of letters, would stall. */
typedef struct tpi_few {
    uint64_t values[TPI_FEW];
} tpi_few;

typedef enum tpi_loop_name {
    /* These use random words. `start` is the first counter and `salt` selects the stream. */
    TPI_LOOP_MASKED,   /* tpi_masked */
    TPI_LOOP_INTERVAL, /* tpi_interval */
    TPI_LOOP_RANGE,    /* tpi_range */
    TPI_LOOP_GRID,     /* tpi_grid */
    TPI_LOOP_SPREAD,   /* tpi_spread */
    TPI_LOOP_TRIM,     /* tpi_trim */
    TPI_LOOP_TABLE,    /* tpi_table */
    TPI_LOOP_LETTERS,  /* uint64_t[TPI_LETTERS] */
    TPI_LOOP_FEW,      /* tpi_few */
    /* These take word number i to be start + i * salt. */
    TPI_LOOP_RANGE_RAMP,
    TPI_LOOP_FEW_RAMP,
    TPI_LOOP_RAMP, /* the words themselves */
    /* `start` throughout. */
    TPI_LOOP_CONSTANT,
    TPI_LOOP_COUNT
} tpi_loop_name;

/* A packed loop makes 4 bytes of elements from each 32 random bits, so it must start on a multiple
 * of 4 bytes of the input. */
static inline bool tpi_is_packed(tpi_loop_name loop)
{
    return loop <= TPI_LOOP_INTERVAL;
}

typedef void tpi_loop(void *out, size_t length, const void *parameters, uint64_t start,
                      uint64_t salt);

/* One instruction set's loops, for one size of element. All sets write the same bytes. */
typedef struct tpi_loops {
    tpi_loop *named[TPI_LOOP_COUNT];
} tpi_loops;

extern const tpi_loops tpi_loops_baseline[TPI_SIZE_CLASSES];
extern const tpi_loops tpi_loops_avx2[TPI_SIZE_CLASSES];
extern const tpi_loops tpi_loops_avx512[TPI_SIZE_CLASSES];

#endif
