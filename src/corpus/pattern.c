/* The table of patterns, and those that need one kind of value. */
#include "corpus/pattern.h"

#include "corpus/cache.h"
#include "corpus/fill.h"
#include "corpus/special.h"

static void fill_plain(const tpi_fill_request *request, unsigned char *out, size_t first,
                       size_t length)
{
    tpi_put_constant(request->palette, (tpi_slice){out, first, length}, request->palette->plain);
}

static void fill_ordinary(const tpi_fill_request *request, unsigned char *out, size_t first,
                          size_t length)
{
    tpi_fill_from(request, (tpi_slice){out, first, length}, &request->palette->ordinary);
}

static void fill_wide_tile(const tpi_fill_request *request, unsigned char *out, size_t first,
                           size_t length)
{
    tpi_fill_from(request, (tpi_slice){out, first, length}, &request->palette->wide);
}

/* One tile shows all that a narrow type has. */
static void fill_wide(const tpi_fill_request *request, unsigned char *out, size_t first,
                      size_t length)
{
    if (request->palette->size_class <= 1)
        tpi_fill_tiled(fill_wide_tile, request, out, first, length);
    else
        fill_wide_tile(request, out, first, length);
}

static void fill_bits(const tpi_fill_request *request, unsigned char *out, size_t first,
                      size_t length)
{
    tpi_fill_from(request, (tpi_slice){out, first, length}, &request->palette->bits);
}

/* Copies at most one period of specials, from number `start` on. */
static inline void copy_specials(const tpi_palette *palette, unsigned char *out, size_t start,
                                 size_t length)
{
    memcpy(out, palette->ring + (start << palette->size_class), length << palette->size_class);
}

static void fill_walk(const tpi_fill_request *request, unsigned char *out, size_t first,
                      size_t length)
{
    const size_t period = TPI_SPECIAL_PERIOD;
    const unsigned size_class = request->palette->size_class;
    copy_specials(request->palette, out, (first + request->recipe->phase % period) % period,
                  tpi_min(length, period));
    if (length > period)
        tpi_repeat(out, period << size_class, length << size_class);
}

/* Each lap of the period starts `operand` specials later than the one before. The period is prime,
 * so two operands pass through every offset from each other. */
static void fill_pairs(const tpi_fill_request *request, unsigned char *out, size_t first,
                       size_t length)
{
    const size_t period = TPI_SPECIAL_PERIOD;
    const size_t square = period * period;
    const unsigned size_class = request->palette->size_class;
    const size_t position = first + request->recipe->phase % square;
    const size_t end = tpi_min(length, square);
    size_t lap = position / period % period;
    size_t step = position % period;
    for (size_t done = 0; done < end; lap++, step = 0) {
        const size_t piece = tpi_min(end - done, period - step);
        copy_specials(request->palette, out + (done << size_class),
                      (step + lap * request->recipe->operand) % period, piece);
        done += piece;
    }
    if (length > square)
        tpi_repeat(out, square << size_class, length << size_class);
}

static void fill_constant(const tpi_fill_request *request, unsigned char *out, size_t first,
                          size_t length)
{
    const tpi_palette *const palette = request->palette;
    const uint64_t key = tpi_own_key(request);
    tpi_put_constant(palette, (tpi_slice){out, first, length},
                     key >> 24 & 7 ? tpi_random_special(palette, key)
                                   : tpi_random_power(palette, key));
}

static void fill_extreme(const tpi_fill_request *request, unsigned char *out, size_t first,
                         size_t length)
{
    const tpi_palette *const palette = request->palette;
    const bool least = request->recipe->phase >> request->recipe->operand % 8 & 1;
    tpi_put_constant(palette, (tpi_slice){out, first, length},
                     tpi_bits_of(palette->order, least ? palette->low : palette->high));
}

/* Even steps through all, half, a quarter or an eighth of the ordinary values. */
static void fill_sorted(const tpi_fill_request *request, unsigned char *out, size_t first,
                        size_t length)
{
    const tpi_palette *const palette = request->palette;
    const uint64_t key = tpi_own_key(request);
    const uint64_t last_word = palette->size_class == 3 ? UINT64_MAX : UINT32_MAX;
    const uint64_t step = (last_word >> key % 4) / request->count;
    const uint64_t start = tpi_below(key, last_word - step * (request->count - 1)) + step * first;
    const bool falling = request->recipe->phase % 2;
    palette->loops->named[TPI_LOOP_RANGE_RAMP](out, length, &palette->near,
                                               falling ? ~start : start, falling ? -step : step);
}

/* How many values after number `offset` have encodings that go on counting in one direction. */
static uint64_t steady_values(const tpi_palette *palette, uint64_t offset)
{
    const tpi_range *const all = &palette->all;
    const uint64_t reversed = palette->order.reversed;
    const uint64_t end = all->skip[1] && offset <= all->after[1] ? all->after[1] : all->last;
    return tpi_min(end - offset, reversed ? ~tpi_range_rank(all, offset) & reversed : UINT64_MAX);
}

static void fill_exhaustive(const tpi_fill_request *request, unsigned char *out, size_t first,
                            size_t length)
{
    const tpi_palette *const palette = request->palette;
    const tpi_order order = palette->order;
    const uint64_t last = palette->all.last;
    const uint64_t divisor = tpi_max(request->recipe->divisor, 1);
    const uint64_t position = first + request->recipe->phase;
    uint64_t offset = divisor > 1 ? position / divisor : position;
    uint64_t used = position - offset * divisor;
    if (offset > last)
        offset %= last + 1;
    for (size_t done = 0; done < length; used = 0) {
        const uint64_t rank = tpi_range_rank(&palette->all, offset);
        const uint64_t step = order.reversed && !(rank & order.zero) ? UINT64_MAX : 1;
        const size_t piece = divisor > 1
                                 ? tpi_min(length - done, divisor - used)
                                 : tpi_min(length - done - 1, steady_values(palette, offset)) + 1;
        palette->loops->named[divisor > 1 ? TPI_LOOP_CONSTANT : TPI_LOOP_RAMP](
            out + (done << palette->size_class), piece, NULL, tpi_bits_of(order, rank), step);
        offset += divisor > 1 ? 0 : piece - 1;
        offset = offset == last ? 0 : offset + 1;
        done += piece;
        /* Past one whole cycle of a small domain, copying is quicker. */
        if (last < TPI_TILE && divisor < TPI_TILE && done >= (last + 1) * divisor) {
            tpi_repeat(out, (last + 1) * divisor << palette->size_class,
                       length << palette->size_class);
            return;
        }
    }
}

enum {
    BOUNDS = TPI_PART_BOUNDS,
    ORDINARY = BOUNDS | TPI_PART_ORDINARY,
    RANGES = BOUNDS | TPI_PART_RANGES,
    SPECIALS = BOUNDS | TPI_PART_SPECIALS,
    POWERS = BOUNDS | TPI_PART_POWERS,
    EXACT = BOUNDS | TPI_PART_EXACT,
};

static const struct {
    tpi_filler *fill;
    uint32_t parts;
} patterns[TPI_PATTERN_COUNT] = {
    [TPI_PLAIN] = {fill_plain, BOUNDS},
    [TPI_ORDINARY] = {fill_ordinary, ORDINARY},
    [TPI_WIDE] = {fill_wide, RANGES},
    [TPI_BITS] = {fill_bits, ORDINARY},
    [TPI_ROUND] = {tpi_fill_round, ORDINARY | RANGES | POWERS},
    [TPI_SPECIALS] = {tpi_fill_specials, ORDINARY | SPECIALS | POWERS},
    [TPI_WALK] = {fill_walk, SPECIALS},
    [TPI_PAIRS] = {fill_pairs, SPECIALS},
    [TPI_CONSTANT] = {fill_constant, SPECIALS | POWERS},
    [TPI_EXTREME] = {fill_extreme, BOUNDS},
    [TPI_EXTREMES_MIXED] = {tpi_fill_extremes_mixed, BOUNDS},
    [TPI_ALPHABET] = {tpi_fill_alphabet, ORDINARY | SPECIALS | EXACT},
    [TPI_RUNS] = {tpi_fill_runs, ORDINARY | SPECIALS},
    [TPI_SORTED] = {fill_sorted, ORDINARY},
    [TPI_CANCELLING] = {tpi_fill_cancelling, RANGES},
    [TPI_EXACT] = {tpi_fill_exact, EXACT},
    [TPI_EXHAUSTIVE] = {fill_exhaustive, BOUNDS},
    [TPI_NEAR_EXTREME] = {tpi_fill_near_extreme, BOUNDS},
    [TPI_NEAR_CONSTANT] = {tpi_fill_near_constant, ORDINARY},
    [TPI_SIGNS] = {tpi_fill_signs, BOUNDS},
};

static inline bool avoids_subnormals(const tpi_recipe *recipe)
{
    return recipe->avoid_subnormals && recipe->pattern != TPI_EXHAUSTIVE;
}

/* Out of line, so that the usual call needs no room for a palette on the stack. */
__attribute__((noinline)) static void generate_afresh(const tpi_recipe *recipe,
                                                      const tpi_domain *domain, size_t count,
                                                      size_t first, size_t length, void *out)
{
    tpi_palette fallback;
    const uint32_t parts = patterns[recipe->pattern].parts;
    const tpi_fill_request request = {
        tpi_make_palette(domain, avoids_subnormals(recipe), parts, &fallback), recipe, count};
    patterns[recipe->pattern].fill(&request, out, first, length);
}

void tpi_generate(const tpi_recipe *recipe, const tpi_domain *domain, size_t count, size_t first,
                  size_t length, void *out)
{
    if (!length)
        return;
    const uint32_t parts = patterns[recipe->pattern].parts;
    const tpi_fill_request request = {tpi_cached_palette(domain, avoids_subnormals(recipe), parts),
                                      recipe, count};
    if (request.palette)
        patterns[recipe->pattern].fill(&request, out, first, length);
    else
        generate_afresh(recipe, domain, count, first, length, out);
}

uint64_t tpi_special(const tpi_domain *domain, uint64_t index)
{
    tpi_palette fallback;
    const tpi_palette *palette = tpi_cached_palette(domain, false, SPECIALS);
    if (!palette)
        palette = tpi_make_palette(domain, false, SPECIALS, &fallback);
    return palette->specials[index % tpi_min(palette->special_count, TPI_SPECIAL_PERIOD)];
}
