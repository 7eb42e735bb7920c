/* The values of a case's inputs. */
#include "case/input.h"

#include "base/element.h"
#include "base/random.h"
#include "corpus/rank.h"

enum {
    /* From this many elements on, patterns avoid subnormals, which are slow on some CPUs. */
    LONG_INPUT = 1 << 17,
    /* Added to the case's seed, so that each use gets random numbers of its own. */
    MIXING_STREAM = 0x100,
    NUDGE_STREAM = 0x500,
};

static tpi_recipe recipe_for(const tpi_case *self, const tpi_item *input)
{
    tpi_recipe recipe = {
        .pattern = self->pattern,
        .seed = self->seed,
        .phase = self->phase,
        .divisor = input->divisor,
        .width = input->is_plane ? input->width : 0,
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
    case TPI_EDIT_COLUMNS:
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
    case TPI_EDIT_FLIP:
        return tpi_domain_clamp(domain, bits ^ UINT64_C(1) << edit->value %
                                                                  (8 * tpi_size_of(domain->type)));
    default:
        return tpi_domain_plain(domain);
    }
}

/* Elements `first` to `end` of an input, which lie at `out`. */
typedef struct part {
    size_t first;
    size_t end;
    unsigned char *out;
} part;

/* Edits those of the elements `from` to `to` that the part has. */
static void edit_part(const tpi_edit *edit, const tpi_domain *domain, part held, size_t from,
                      size_t to)
{
    from = tpi_max(from, held.first);
    to = tpi_min(to, held.end);
    const size_t size = tpi_size_of(domain->type);
    const bool reads = edit->kind == TPI_EDIT_POWER || edit->kind == TPI_EDIT_FLIP;
    const size_t distinct_end = reads ? to : from + 1;
    for (size_t i = from; i < to && i < distinct_end; i++)
        tpi_store(domain->type, held.out, i - held.first,
                  edited(edit, domain, tpi_load(domain->type, held.out, i - held.first)));
    if (distinct_end < to)
        tpi_repeat(held.out + (from - held.first) * size, size, (to - from) * size);
}

static void edit_columns(const tpi_edit *edit, const tpi_domain *domain, size_t total, part held)
{
    const size_t width = edit->at > 0 ? (size_t)edit->at : 1;
    const size_t rows = (total + width - 1) / width;
    const size_t whole_columns = edit->count / rows;
    const size_t longer_rows = edit->count % rows;
    for (size_t row = held.first / width; row * width < held.end; row++)
        edit_part(edit, domain, held, row * width,
                  row * width + tpi_min(whole_columns + (row < longer_rows), width));
}

static void apply(const tpi_edit *edit, const tpi_domain *domain, size_t total, bool is_repeated,
                  part held)
{
    if (edit->kind == TPI_EDIT_COLUMNS) {
        if (!is_repeated)
            edit_columns(edit, domain, total, held);
        return;
    }
    const size_t from = (size_t)((edit->at % (int64_t)total + (int64_t)total) % (int64_t)total);
    const size_t to = edit->count == TPI_TO_THE_END ? total : from + edit->count;
    if (!is_repeated || (from == 0 && to >= total)) {
        edit_part(edit, domain, held, from, to);
        return;
    }
    const size_t editable = TPI_EDITABLE_END / tpi_size_of(domain->type);
    edit_part(edit, domain, held, from, tpi_min(to, editable));
    edit_part(edit, domain, held, tpi_max(from, total - editable), to);
}

/* Moves every element, or one in 4, 16 or 64, by up to 1, 2, 4 or 8 steps in either direction. */
static void nudge(const tpi_case *self, const tpi_item *input, size_t first, size_t length,
                  void *out)
{
    const tpi_domain *const domain = &input->domain;
    const tpi_order order = tpi_order_of(domain->type);
    const uint64_t low = tpi_rank_of(order, domain->low);
    const uint64_t high = tpi_rank_of(order, domain->high);
    const uint64_t style = tpi_random(self->seed + NUDGE_STREAM, 0);
    const uint64_t key = tpi_random(style, input->operand);
    const unsigned stretch_bits = 2 * (style & 3);
    const uint64_t most = UINT64_C(1) << (style >> 2 & 3);
    for (size_t stretch = first >> stretch_bits; stretch << stretch_bits < first + length;
         stretch++) {
        const uint64_t word = tpi_random(key, stretch);
        const size_t at = (stretch << stretch_bits) + (word & ((1U << stretch_bits) - 1)) - first;
        if (at >= length)
            continue;
        const uint64_t rank = tpi_rank_of(order, tpi_load(domain->type, out, at));
        const uint64_t moved = rank + tpi_below(word, 2 * most + 1) - most;
        if (moved >= low && moved <= high && (moved > rank ? moved - rank : rank - moved) <= most)
            tpi_store(domain->type, out, at, tpi_bits_of(order, moved));
    }
}

/* The values before any edit, of an input that has `count` of them. */
static void generate(const tpi_case *self, const tpi_item *input, size_t count, size_t first,
                     size_t length, void *out)
{
    const tpi_recipe recipe = recipe_for(self, input);
    tpi_generate(&recipe, &input->domain, count, first, length, out);
    if (self->relation == TPI_OPPOSITE && input->operand % 2)
        tpi_domain_negate(&input->domain, length, out);
    else if (self->relation == TPI_NEARLY_EQUAL && input->operand)
        nudge(self, input, first, length, out);
}

static void generate_repeated(const tpi_case *self, const tpi_item *input, part wanted)
{
    const size_t size = tpi_element_size(input);
    const size_t period = TPI_REPEATED_PERIOD / size;
    for (size_t at = wanted.first, piece; at < wanted.end; at += piece) {
        piece = tpi_min(wanted.end - at, period - at % period);
        generate(self, input, period, at % period, piece, wanted.out + (at - wanted.first) * size);
    }
}

static void fill_values(const tpi_case *self, const tpi_item *input, size_t total, part wanted)
{
    const bool is_repeated = tpi_is_repeated(self, input);
    if (is_repeated)
        generate_repeated(self, input, wanted);
    else
        generate(self, input, total, wanted.first, wanted.end - wanted.first, wanted.out);
    for (const tpi_edit *edit = self->edits; edit < self->edits + self->edit_count; edit++)
        if (edit->operand == input->operand ||
            (edit->operand == TPI_EVERY_ARRAY && tpi_is_buffer(input)))
            apply(edit, &input->domain, total, is_repeated, wanted);
}

/* Gives each element that is 0 another value, as near to that as the bounds allow. */
static void replace_zeros(const tpi_domain *domain, size_t length, void *out)
{
    const uint64_t plain = tpi_domain_plain(domain);
    const uint64_t other = plain ? plain : tpi_all_bits(domain->type);
    if (tpi_size_of(domain->type) == 1) {
        unsigned char *const end = (unsigned char *)out + length;
        for (unsigned char *at = out; (at = memchr(at, 0, (size_t)(end - at)));)
            for (; at < end && *at == 0; at++)
                *at = (unsigned char)other;
        return;
    }
    for (size_t i = 0; i < length; i++)
        if (tpi_load(domain->type, out, i) == 0)
            tpi_store(domain->type, out, i, other);
}

void tpi_fill_input(const tpi_case *self, const tpi_item *input, size_t first, size_t length,
                    void *out)
{
    const size_t total = tpi_elements(input) - input->is_string;
    const size_t end = tpi_min(first + length, total);
    if (tpi_is_blank(self, input))
        memset(out, 0, length * tpi_element_size(input));
    else if (first < end)
        fill_values(self, input, total, (part){first, end, out});
    if (!input->is_string || length == 0)
        return;
    replace_zeros(&input->domain, end - first, out);
    if (first + length > total)
        tpi_store(input->type, out, total - first, 0);
}

uint64_t tpi_input_element(const tpi_case *self, const tpi_item *input, size_t index)
{
    uint64_t bits = 0;
    tpi_fill_input(self, input, index, 1, &bits);
    return bits;
}
