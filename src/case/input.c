/* The values of a case's inputs and draws. */
#include "case/input.h"

#include "base/element.h"
#include "base/random.h"

enum {
    /* From this many elements on, patterns avoid subnormals, which are slow on some CPUs. */
    LONG_INPUT = 1 << 17,
    /* One draw in this many is uniform whatever the pattern. Otherwise a body that draws until it
     * gets a value that it likes would never end under a pattern that gives only extremes. */
    UNIFORM_DRAW_PERIOD = 61,
    /* Added to the case's seed, so that each use gets random numbers of its own. */
    MIXING_STREAM = 0x100,
    DRAW_STREAM = 0x200,
};

static tpi_recipe recipe_for(const tpi_case *self, const tpi_item *input)
{
    tpi_recipe recipe = {
        .pattern = self->pattern,
        .seed = self->seed,
        .phase = self->phase,
        .divisor = input->divisor,
        .operand = input->operand,
        .avoid_subnormals = tpi_elements(input) >= LONG_INPUT,
    };
    if (self->pattern == TPI_EXHAUSTIVE && !input->divisor)
        recipe.pattern = TPI_ORDINARY;
    else if (self->pattern == TPI_EXHAUSTIVE)
        recipe.phase =
            (uint32_t)(self->phase >> (tpi_is_buffer(input) ? 0 : TPI_SCALAR_PHASE_SHIFT));
    if (self->relation == TPI_MIXED)
        recipe.pattern = (tpi_pattern)tpi_below(
            tpi_random(self->seed + MIXING_STREAM, input->operand), TPI_EXHAUSTIVE);
    else if (self->relation != TPI_INDEPENDENT)
        recipe.operand = 0;
    return recipe;
}

/* The value that an edit gives to an element which holds `bits`. */
static uint64_t edited(const tpi_edit *edit, const tpi_domain *domain, uint64_t bits)
{
    switch (edit->kind) {
    case TPI_EDIT_BITS:
        return tpi_domain_clamp(domain, edit->value & tpi_all_bits(domain->type));
    case TPI_EDIT_SPECIAL:
        return tpi_special(domain, edit->value);
    case TPI_EDIT_GREATEST:
        return domain->high;
    case TPI_EDIT_LEAST:
        return domain->low;
    case TPI_EDIT_POWER:
        return tpi_domain_clamp(domain, bits & ~UINT64_C(0)
                                                   << tpi_formats[domain->type].fraction_bits);
    default:
        return tpi_domain_plain(domain);
    }
}

/* Applies an edit to the part of an input that `out` holds: `length` elements from `first` on. */
static void apply(const tpi_edit *edit, const tpi_item *input, size_t first, size_t length,
                  void *out)
{
    const int64_t total = (int64_t)tpi_elements(input);
    const size_t start = (size_t)((edit->at % total + total) % total);
    const size_t from = start > first ? start : first;
    const size_t to = start + edit->count < first + length ? start + edit->count : first + length;
    const tpi_domain *const domain = &input->domain;
    const size_t size = tpi_size_of(domain->type);
    const size_t distinct_end = edit->kind == TPI_EDIT_POWER ? to : from + 1;
    for (size_t i = from; i < to && i < distinct_end; i++)
        tpi_store(domain->type, out, i - first,
                  edited(edit, domain, tpi_load(domain->type, out, i - first)));
    if (distinct_end < to)
        tpi_repeat((unsigned char *)out + (from - first) * size, size, (to - from) * size);
}

void tpi_fill_input(const tpi_case *self, const tpi_item *input, size_t first, size_t length,
                    void *out)
{
    if (length == 0)
        return;
    const tpi_recipe recipe = recipe_for(self, input);
    tpi_generate(&recipe, &input->domain, tpi_elements(input), first, length, out);
    if (self->relation == TPI_OPPOSITE && input->operand % 2)
        tpi_domain_negate(&input->domain, length, out);
    for (const tpi_edit *edit = self->edits; edit < self->edits + self->edit_count; edit++)
        if (edit->operand == input->operand ||
            (edit->operand == TPI_EVERY_ARRAY && tpi_is_buffer(input)))
            apply(edit, input, first, length, out);
}

uint64_t tpi_input_element(const tpi_case *self, const tpi_item *input, size_t index)
{
    uint64_t bits = 0;
    tpi_fill_input(self, input, index, 1, &bits);
    return bits;
}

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

int64_t tpi_drawn_value(const tpi_case *self, size_t index, int64_t low, int64_t high)
{
    if (is_plain_draw(self, index))
        return low > 0 ? low : high < 0 ? high : 0;
    const uint64_t word = tpi_random(self->seed + DRAW_STREAM, index);
    const uint64_t span = (uint64_t)high - (uint64_t)low;
    uint64_t offset;
    if (index % UNIFORM_DRAW_PERIOD == UNIFORM_DRAW_PERIOD - 1 ||
        !biased_draw(self, word, span, &offset))
        offset = span == UINT64_MAX ? word : tpi_below(word, span + 1);
    return (int64_t)((uint64_t)low + offset);
}
