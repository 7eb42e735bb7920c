/* tp_draw: a body's own random numbers. */
#include "base/arithmetic.h"
#include "base/random.h"
#include "case/context.h"

#include <inttypes.h>

enum {
    /* One draw in this many is uniform whatever the bias. Otherwise a body that draws until it gets
     * a value that it likes would never end where the bias gives only extremes. */
    UNIFORM_DRAW_PERIOD = 61,
    /* Under a pattern, each stretch of so many draws is filled as an array is. The last stretch of
     * every few is uniform, for the same reason. */
    STRETCH = 1024,
    UNIFORM_STRETCH_PERIOD = 4,
    /* Added to the case's seed, so that draws get random numbers of their own. */
    DRAW_STREAM = 0x200,
    /* In bytes of work. A pattern takes time to start, and more for a range that it has not met. */
    DRAW_COST = 8,
    CHUNK_COST = 64,
    RANGE_COST = 1024,
};

static bool is_plain_draw(const tpi_case *self, size_t index)
{
    for (const tpi_edit *edit = self->edits; edit < self->edits + self->edit_count; edit++)
        if (edit->operand == TPI_DRAWS && index - (size_t)edit->at < edit->count)
            return true;
    return false;
}

/* Some patterns favour the ends of a range. True if this draw is one that they bias, and then
 * `offset` is its distance above the low end. `word` is random, and `span` is high - low. */
static bool biased_draw(const tpi_case *self, uint64_t word, uint64_t span, uint64_t *offset)
{
    const uint64_t near = (word >> 8 & 1) && span > 0;
    switch (self->pattern) {
    case TPI_EXTREME:
        *offset = self->phase & 1 ? 0 : span;
        return true;
    case TPI_EXTREMES_MIXED:
        *offset = word & 1 ? 0 : span;
        return true;
    case TPI_SPECIALS:
    case TPI_ALPHABET:
        *offset = word & 1 ? near : span - near;
        return word & 2;
    default:
        return false;
    }
}

static int64_t unpatterned_draw(const tpi_case *self, size_t index, int64_t low, int64_t high)
{
    const uint64_t word = tpi_random(self->seed + DRAW_STREAM, index);
    const uint64_t span = (uint64_t)high - (uint64_t)low;
    uint64_t offset;
    if (self->draw_pattern || index % UNIFORM_DRAW_PERIOD == UNIFORM_DRAW_PERIOD - 1 ||
        !biased_draw(self, word, span, &offset))
        offset = span == UINT64_MAX ? word : tpi_below(word, span + 1);
    return (int64_t)((uint64_t)low + offset);
}

/* The range in the narrowest type that holds it, whose specials suit it best. */
static tpi_domain domain_of(int64_t low, int64_t high)
{
    static const tp_type types[] = {TP_U8, TP_I8, TP_U16, TP_I16, TP_U32, TP_I32, TP_I64};
    const tp_type *type = types;
    for (; *type != TP_I64; type++) {
        const int64_t greatest = (int64_t)tpi_whole_domain(*type)->high;
        if (high <= greatest && low >= (tpi_formats[*type].is_signed ? -greatest - 1 : 0))
            break;
    }
    const uint64_t bits = tpi_all_bits(*type);
    return (tpi_domain){*type, true, false, (uint64_t)low & bits, (uint64_t)high & bits};
}

/* The run's chunk for this range. A new range replaces the oldest. */
static tpi_draw_chunk *chunk_for(int64_t low, int64_t high)
{
    tpi_draw_chunk *const chunks = tpi_context.storage.draw_chunks;
    uint32_t *const ranges = &tpi_context.counts.draw_ranges;
    for (size_t i = 0; i < *ranges && i < TPI_DRAW_CHUNKS; i++)
        if (chunks[i].low == low && chunks[i].high == high)
            return &chunks[i];
    tpi_charge(NULL, RANGE_COST);
    tpi_draw_chunk *const chunk = &chunks[(*ranges)++ % TPI_DRAW_CHUNKS];
    chunk->low = low;
    chunk->high = high;
    chunk->domain = domain_of(low, high);
    chunk->first = SIZE_MAX;
    return chunk;
}

static int64_t patterned_draw(const tpi_case *self, size_t index, int64_t low, int64_t high)
{
    tpi_draw_chunk *const chunk = chunk_for(low, high);
    const size_t first = index - index % TPI_CHUNK_DRAWS;
    if (chunk->first != first) {
        const uint64_t seed = tpi_random(self->seed + DRAW_STREAM, index / STRETCH);
        const tpi_recipe recipe = {
            .pattern = self->draw_pattern, .seed = seed, .phase = seed >> 32};
        tpi_charge(NULL, CHUNK_COST);
        tpi_generate(&recipe, &chunk->domain, STRETCH, first % STRETCH, TPI_CHUNK_DRAWS,
                     chunk->elements);
        chunk->first = first;
    }
    const tp_type type = chunk->domain.type;
    const uint64_t bits = tpi_load(type, chunk->elements, index - first);
    return (int64_t)((uint64_t)low + ((bits - chunk->domain.low) & tpi_all_bits(type)));
}

static int64_t drawn_value(const tpi_case *self, size_t index, int64_t low, int64_t high)
{
    if (is_plain_draw(self, index))
        return low > 0 ? low : high < 0 ? high : 0;
    if (self->draw_pattern && (index / STRETCH + 1) % UNIFORM_STRETCH_PERIOD)
        return patterned_draw(self, index, low, high);
    return unpatterned_draw(self, index, low, high);
}

int64_t tp_draw_(int64_t low, int64_t high)
{
    TPI_HARNESS_WORK;
    tpi_declaring(NULL);
    if (low > high)
        tpi_refuse(NULL, "tp_draw(%" PRId64 ", %" PRId64 ") has an empty range", low, high);
    tpi_charge(NULL, DRAW_COST);
    tpi_observation *const seen = tpi_context.seen;
    const int64_t value = drawn_value(tpi_context.current, seen->draw_count, low, high);
    if (seen->draw_count < TPI_SHOWN_DRAWS)
        tpi_context.storage.draws[seen->draw_count] = value;
    seen->draw_count++;
    return value;
}
