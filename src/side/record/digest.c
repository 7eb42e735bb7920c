/* The digests that a record holds. */
#include "side/record/digest.h"

#include "base/element.h"

#include <xxhash.h>

enum {
    CHUNK = 512
};

/* Folds a few words into a digest. */
#define MIX(digest, ...)                                                                           \
    XXH3_64bits_withSeed((const uint64_t[]){__VA_ARGS__}, sizeof((const uint64_t[]){__VA_ARGS__}), \
                         digest)

/* A tolerance, as what it does to the bits of an element. */
typedef struct rule {
    uint64_t mask;
    uint64_t nan_mask;
    uint64_t magnitude; /* 0 for an integer, which is then always below `infinity` */
    uint64_t infinity;
    uint64_t other_zero; /* bits that count as 0 */
} rule;

static rule rule_of(tp_type type, const tp_tolerance *tolerance)
{
    rule self = {.mask = (tolerance->mask ? tolerance->mask : UINT64_MAX) & tpi_all_bits(type),
                 .infinity = 1};
    if (tpi_is_float(type)) {
        self.nan_mask = tolerance->nan == TP_NAN_BITS ? self.mask : 0;
        self.magnitude = tpi_sign_bit(type) - 1;
        self.infinity = tpi_infinity_bits(type);
        self.other_zero = tolerance->zero == TP_ZERO_ANY ? tpi_sign_bit(type) : 0;
    }
    return self;
}

static tpi_category category_of(const rule *self, uint64_t bits)
{
    const uint64_t magnitude = bits & self->magnitude;
    return (magnitude >= self->infinity) + (magnitude > self->infinity);
}

/* The same for all the elements of a category that match each other. */
static uint64_t canonical(const rule *self, tpi_category kind, uint64_t bits)
{
    if (kind == TPI_FINITE)
        return (bits & self->mask) == self->other_zero ? 0 : bits & self->mask;
    return kind == TPI_UNTOUCHED ? 0 : bits & (kind == TPI_INFINITE ? self->mask : self->nan_mask);
}

tpi_canonical tpi_canonical_of(tp_type type, const tp_tolerance *tolerance, uint64_t bits)
{
    const rule self = rule_of(type, tolerance);
    const tpi_category kind = category_of(&self, bits);
    return (tpi_canonical){kind, canonical(&self, kind, bits)};
}

static uint64_t mix_rule(uint64_t digest, const rule *self)
{
    return MIX(digest, self->mask, self->nan_mask, self->other_zero);
}

static uint64_t mix_chunk(uint64_t digest, const tpi_item *const runs[TPI_ROLE_COUNT],
                          tpi_role role, rule self, size_t row, size_t first)
{
    const tpi_item *const item = runs[role];
    const tp_type type = item->type;
    const void *const elements = tpi_row_of(item, row);
    const size_t count = item->width - first < CHUNK ? item->width - first : CHUNK;
    const uint64_t poison = item->poisoned ? tpi_poison_bits(item) : 0;
    uint64_t values[CHUNK];
    uint8_t categories[CHUNK];
    for (size_t i = 0; i < count; i++) {
        const uint64_t bits = tpi_load(type, elements, first + i);
        const bool untouched = bits == poison && tpi_is_untouched(runs, row, first + i);
        const tpi_category kind = untouched ? TPI_UNTOUCHED : category_of(&self, bits);
        values[i] = canonical(&self, kind, bits);
        categories[i] = (uint8_t)kind;
    }
    digest = XXH3_64bits_withSeed(values, count * sizeof *values, digest);
    return XXH3_64bits_withSeed(categories, count, digest);
}

tpi_digest tpi_digest_output(const tpi_item *const runs[TPI_ROLE_COUNT], tpi_role role)
{
    const tpi_item *const item = runs[TPI_REFERENCE];
    const rule self = rule_of(item->type, &item->tolerance);
    uint64_t digest = 0;
    for (size_t row = 0; row < item->height; row++)
        for (size_t first = 0; first < item->width; first += CHUNK)
            digest = mix_chunk(digest, runs, role, self, row, first);
    return (tpi_digest){(uint32_t)mix_rule(0, &self), digest};
}

tpi_digest tpi_digest_results(const tpi_observation *const runs[TPI_ROLE_COUNT], tpi_role role,
                              bool tolerant)
{
    uint64_t rules = 0;
    uint64_t digest = 0;
    for (size_t i = 0; i < runs[TPI_REFERENCE]->result_count; i++) {
        const tpi_result *const result = &runs[TPI_REFERENCE]->results[i];
        if (tpi_is_tolerant(&result->tolerance) != tolerant)
            continue;
        const rule self = rule_of(result->site->type, &result->tolerance);
        const uint64_t bits = runs[role]->results[i].bits;
        rules = mix_rule(rules + i, &self);
        const tpi_category kind = category_of(&self, bits);
        digest = MIX(digest, kind, canonical(&self, kind, bits));
    }
    return (tpi_digest){(uint32_t)rules, digest};
}

/* An integer output is its bits, whatever its sign: a plain char has one on x86 only. */
static uint64_t form_of(tp_type type)
{
    return type == TP_TYPE_COUNT ? 0 : tpi_size_of(type) << 8 | tpi_formats[type].fraction_bits;
}

static uint64_t mix_item(uint64_t digest, const tpi_item *item, bool is_old)
{
    const tp_site_ *const site = item->site;
    if (site->kind == TPI_SITE_LENGTH || site->kind == TPI_SITE_CHOICE)
        return MIX(digest, site->kind, item->value);
    if (site->kind == TPI_SITE_ARRAY)
        return MIX(digest, site->kind, form_of(is_old && tpi_was_bytes(item) ? TP_U8 : item->type));
    digest = MIX(digest, site->kind, form_of(site->type), item->width, item->height,
                 tpi_is_compared(item));
    if (!tpi_is_input(item))
        return digest;
    return MIX(digest, item->domain.low, item->domain.high, item->domain.non_finite, item->divisor);
}

static uint32_t digest_declarations(const tpi_observation *seen, bool is_old)
{
    uint64_t digest = MIX(0, seen->item_count, seen->result_count, seen->draw_count);
    for (size_t i = 0; i < seen->item_count; i++)
        digest = mix_item(digest, &seen->items[i], is_old);
    for (size_t i = 0; i < seen->result_count; i++)
        digest = MIX(digest, form_of(seen->results[i].site->type));
    const size_t recorded_draws = 8;
    for (size_t i = 0; i < seen->draw_count && i < recorded_draws; i++)
        digest = MIX(digest, (uint64_t)seen->draws[i]);
    return (uint32_t)digest;
}

uint32_t tpi_digest_declarations(const tpi_observation *seen)
{
    return digest_declarations(seen, false);
}

uint32_t tpi_digest_old_declarations(const tpi_observation *seen)
{
    return digest_declarations(seen, true);
}
