/* One call of tpi_generate, and the steps that patterns share. */
#ifndef TPI_CORPUS_FILL_H
#define TPI_CORPUS_FILL_H

#include "base/random.h"
#include "corpus/palette.h"

enum {
    /* A prime. Patterns that are slow to compute repeat after this many elements. */
    TPI_TILE = 16381,
    /* A stream's 32-bit counter lasts for 2^this elements; then the next stream takes over. */
    TPI_EPOCH_BITS = 30,
};

/* Elements `first` to `first + length` of an input, of which there is at least one. */
typedef struct tpi_slice {
    unsigned char *out;
    size_t first;
    size_t length;
} tpi_slice;

/* The input that a pattern is asked to fill, which has `count` elements in all. */
typedef struct tpi_fill_request {
    const tpi_palette *palette;
    const tpi_recipe *recipe;
    size_t count;
} tpi_fill_request;

typedef void tpi_filler(const tpi_fill_request *request, unsigned char *out, size_t first,
                        size_t length);

/* The patterns of mixture.c, exact.c and limit.c. */
tpi_filler tpi_fill_round, tpi_fill_specials, tpi_fill_extremes_mixed, tpi_fill_alphabet,
    tpi_fill_runs, tpi_fill_cancelling, tpi_fill_exact, tpi_fill_near_extreme,
    tpi_fill_near_constant, tpi_fill_signs;

/* This operand's own random word. */
static inline uint64_t tpi_own_key(const tpi_fill_request *request)
{
    return tpi_random(request->recipe->seed, request->recipe->operand);
}

/* A random word that all operands have in common. */
static inline uint64_t tpi_shared_key(const tpi_fill_request *request)
{
    return tpi_random(request->recipe->seed, UINT64_C(1) << 32);
}

/* The part of a slice from element `from` up to `end`. It may be empty. */
static inline tpi_slice tpi_part_of(const tpi_palette *palette, tpi_slice slice, size_t from,
                                    size_t end)
{
    const size_t first = tpi_clamp(from, slice.first, slice.first + slice.length);
    const size_t last = tpi_clamp(end, first, slice.first + slice.length);
    return (tpi_slice){slice.out + ((first - slice.first) << palette->size_class), first,
                       last - first};
}

/* Sets element `index` of the input, if the slice has it. */
static inline void tpi_put(const tpi_palette *palette, tpi_slice slice, size_t index, uint64_t bits)
{
    if (index - slice.first < slice.length)
        tpi_store(palette->type, slice.out, index - slice.first, bits);
}

static inline void tpi_put_constant(const tpi_palette *palette, tpi_slice slice, uint64_t bits)
{
    palette->loops->named[TPI_LOOP_CONSTANT](slice.out, slice.length, NULL, bits, 0);
}

/* Runs a random loop on a slice that needs no cutting; see tpi_fill_random. */
static inline void tpi_fill_piece(const tpi_palette *palette, tpi_slice slice, tpi_loop_name loop,
                                  const void *parameters, uint64_t key)
{
    const size_t word = tpi_is_packed(loop) ? slice.first << palette->size_class >> 2
                                            : slice.first << (palette->size_class == 3);
    palette->loops->named[loop](slice.out, slice.length, parameters, key + word * TPI_STREAM_STEP,
                                key >> 32);
}

void tpi_fill_pieces(const tpi_palette *palette, const tpi_slice *whole, tpi_loop_name loop,
                     const void *parameters, uint64_t key);

/* Fills a slice from a random loop and the stream `key`. */
static inline void tpi_fill_random(const tpi_palette *palette, tpi_slice slice, tpi_loop_name loop,
                                   const void *parameters, uint64_t key)
{
    const size_t short_length = 1024;
    const bool within_word = tpi_is_packed(loop) && slice.first << palette->size_class & 3;
    if (within_word || slice.length > short_length ||
        (slice.first + slice.length) >> TPI_EPOCH_BITS) {
        const tpi_slice whole = slice;
        tpi_fill_pieces(palette, &whole, loop, parameters, key);
    } else {
        tpi_fill_piece(palette, slice, loop, parameters, key);
    }
}

static inline void tpi_fill_from(const tpi_fill_request *request, tpi_slice slice,
                                 const tpi_distribution *distribution)
{
    tpi_fill_random(request->palette, slice, distribution->loop, &distribution->parameters,
                    tpi_own_key(request));
}

void tpi_fill_tiles(tpi_filler *fill, const tpi_fill_request *request, unsigned char *out,
                    size_t first, size_t length);

/* Fills a slice of an input that repeats the first TPI_TILE elements of `fill`. */
static inline void tpi_fill_tiled(tpi_filler *fill, const tpi_fill_request *request,
                                  unsigned char *out, size_t first, size_t length)
{
    if (first + length <= TPI_TILE)
        fill(request, out, first, length);
    else
        tpi_fill_tiles(fill, request, out, first, length);
}

#endif
