/* Shrinks a failing case's values. It makes as many elements plain as it can (see
 * tpi_domain_plain), and then gives each of the rest the simplest value that still fails.
 *
 * A function named adopt_* tries a variation of the best case, and keeps it if it still fails. */
#include "base/element.h"
#include "case/input.h"
#include "explain/shrink.h"

enum {
    /* The rest of a case's edits are left for the diagnosis. */
    MOST_EDITS = TPI_CASE_EDITS - 3,
    /* Once this many elements of an input have proved to matter, the rest are left as they are. */
    MOST_KEPT = 24,
    /* A failure that needs more elements than this may be a sum that overflows. Inputs of extreme
     * values would then overflow sooner, and so shrink further. */
    LONG_INPUT = 64,
    MOST_BOUND_COMBINATIONS = 8,
};

/* The best case with every input plain. */
static tpi_case plain_case(const tpi_experiment *experiment)
{
    tpi_case plain = tpi_with_pattern(experiment, TPI_PLAIN, 0);
    /* Keep the edits that have made draws plain, since the pattern does not do that. */
    for (size_t i = 0; i < experiment->best.edit_count; i++)
        if (experiment->best.edits[i].operand == TPI_DRAWS)
            tpi_add_edit(&plain, experiment->best.edits[i]);
    return plain;
}

/* Gives `count` elements of a plain case this value, unless it is the plain one or the case has no
 * room for another edit. */
static void set_element(tpi_case *self, const tpi_item *input, size_t at, uint32_t count,
                        uint64_t bits)
{
    if (bits != tpi_domain_plain(&input->domain) && self->edit_count < MOST_EDITS)
        tpi_add_edit(self, (tpi_edit){bits, (int32_t)at, count, input->operand, TPI_EDIT_BITS});
}

/* Fills each input with copies of its own element at `index`. If that still fails, no position is
 * special, and shortening the input cannot lose the value that matters. */
static bool adopt_constants(tpi_experiment *experiment, size_t index)
{
    tpi_case constant = plain_case(experiment);
    for (const tpi_item *input = experiment->items;
         input < experiment->items + experiment->item_count; input++)
        if (tpi_is_input(input) && tpi_elements(input))
            set_element(&constant, input, 0, TPI_TO_THE_END,
                        tpi_input_element(&experiment->best, input, index % tpi_elements(input)));
    return tpi_adopt(experiment, &constant);
}

/* Fills array number i with its least value if `lows` has bit i, and else with its greatest.
 * Scalars keep their values. False if an array holds floats, or `lows` has a bit for no array. */
static bool adopt_bounds(tpi_experiment *experiment, unsigned lows)
{
    tpi_case extreme = plain_case(experiment);
    for (const tpi_item *input = experiment->items;
         input < experiment->items + experiment->item_count; input++) {
        if (!tpi_is_input(input))
            continue;
        if (!tpi_is_buffer(input))
            set_element(&extreme, input, 0, 1, tpi_input_element(&experiment->best, input, 0));
        else if (tpi_is_float(input->type))
            return false;
        else
            set_element(&extreme, input, 0, TPI_TO_THE_END,
                        lows & 1 ? input->domain.low : input->domain.high);
        lows >>= tpi_is_buffer(input);
    }
    return lows == 0 && tpi_adopt(experiment, &extreme);
}

static bool adopt_extremes(tpi_experiment *experiment)
{
    for (unsigned lows = 0;
         lows < MOST_BOUND_COMBINATIONS && tpi_longest_input(experiment) > LONG_INPUT; lows++)
        if (adopt_bounds(experiment, lows))
            return true;
    return false;
}

/* Makes every element plain but the suspects (see tpi_find_suspects), which become one edit
 * each. */
static bool adopt_suspects(tpi_experiment *experiment)
{
    tpi_suspect suspects[TPI_MOST_SUSPECTS];
    const size_t count = tpi_find_suspects(experiment, suspects);
    tpi_case sparse = plain_case(experiment);
    for (size_t i = 0; i < count; i++)
        set_element(&sparse, suspects[i].input, suspects[i].index, 1, suspects[i].bits);
    return count > 0 && tpi_adopt(experiment, &sparse);
}

/* Keeps the same values, but as one edit for each run of equal ones instead of as a pattern. Later
 * steps can move and simplify edits, which they cannot do to a pattern. */
static bool adopt_runs(tpi_experiment *experiment)
{
    tpi_case spelt = plain_case(experiment);
    for (const tpi_item *input = experiment->items;
         input < experiment->items + experiment->item_count; input++)
        for (size_t at = 0, end; tpi_is_input(input) && at < tpi_elements(input); at = end) {
            if (tpi_elements(input) > TPI_LONGEST_SEARCHED || spelt.edit_count == MOST_EDITS)
                return false;
            const uint64_t bits = tpi_input_element(&experiment->best, input, at);
            end = at + 1;
            while (end < tpi_elements(input) &&
                   tpi_input_element(&experiment->best, input, end) == bits)
                end++;
            set_element(&spelt, input, at, (uint32_t)(end - at), bits);
        }
    return tpi_adopt(experiment, &spelt);
}

/* Makes `count` elements plain. A case holds few edits, so this extends the last one if it can. */
static bool adopt_plain_stretch(tpi_experiment *experiment, uint16_t operand, size_t at,
                                size_t count)
{
    tpi_case plainer = experiment->best;
    tpi_edit *const last = plainer.edit_count ? &plainer.edits[plainer.edit_count - 1] : NULL;
    if (last && last->kind == TPI_EDIT_PLAIN && last->operand == operand &&
        (size_t)last->at + last->count == at)
        last->count += (uint32_t)count;
    else if (plainer.edit_count < MOST_EDITS)
        tpi_add_edit(&plainer,
                     (tpi_edit){0, (int32_t)at, (uint32_t)count, operand, TPI_EDIT_PLAIN});
    else
        return false;
    return tpi_adopt(experiment, &plainer);
}

/* Works through an input from its start. At each place it tries to make all the rest plain, then
 * half as much, and so on. An element that cannot be made plain is kept, and passed over. */
static void clear_stretches(tpi_experiment *experiment, uint16_t operand, size_t total)
{
    unsigned kept = 0;
    for (size_t at = 0; at < total && kept < MOST_KEPT;) {
        size_t count = total - at;
        while (count > 0 && !adopt_plain_stretch(experiment, operand, at, count))
            count /= 2;
        kept += count == 0;
        at += count ? count : 1;
    }
}

static void clear_inputs(tpi_experiment *experiment)
{
    /* A failure may need two inputs to be equal, and clearing one alone would end that. So if
     * several have the greatest length, first clear the same stretch in all arrays at once. */
    const size_t longest = tpi_longest_input(experiment);
    unsigned alike = 0;
    for (size_t i = 0; i < experiment->item_count; i++)
        alike +=
            tpi_is_input(&experiment->items[i]) && tpi_elements(&experiment->items[i]) == longest;
    if (alike > 1)
        clear_stretches(experiment, TPI_EVERY_ARRAY, longest);
    for (size_t i = 0; i < experiment->item_count; i++)
        if (tpi_is_input(&experiment->items[i]))
            clear_stretches(experiment, experiment->items[i].operand,
                            tpi_elements(&experiment->items[i]));
}

/* For inputs that each hold one value throughout, which is already easy to read. Each is made
 * wholly plain if it can be. It is searched stretch by stretch only if one of its halves can be
 * made plain, which suggests that few of its elements matter. */
static void clear_constants(tpi_experiment *experiment)
{
    for (size_t i = 0; i < experiment->item_count; i++) {
        if (!tpi_is_input(&experiment->items[i]))
            continue;
        const uint16_t operand = experiment->items[i].operand;
        const size_t total = tpi_elements(&experiment->items[i]);
        const size_t half = (total + 1) / 2;
        if (total && !adopt_plain_stretch(experiment, operand, 0, total) &&
            (adopt_plain_stretch(experiment, operand, 0, half) ||
             (total > 1 && adopt_plain_stretch(experiment, operand, total - half, half))))
            clear_stretches(experiment, operand, total);
    }
}

static bool adopt_bits(tpi_experiment *experiment, size_t edit, uint64_t bits)
{
    tpi_case plainer = experiment->best;
    plainer.edits[edit].value = bits;
    return bits == experiment->best.edits[edit].value || tpi_adopt(experiment, &plainer);
}

/* Bisects between 0 and an edit's value. If all magnitudes past some threshold fail, this finds the
 * threshold. */
static void bisect_integer(tpi_experiment *experiment, size_t edit, tp_type type)
{
    const uint64_t bits = experiment->best.edits[edit].value;
    const bool negative = tpi_formats[type].is_signed && (bits & tpi_sign_bit(type));
    uint64_t passing = 0;
    uint64_t failing = negative ? -bits & tpi_all_bits(type) : bits;
    while (failing - passing > 1) {
        const uint64_t middle = passing + (failing - passing) / 2;
        *(adopt_bits(experiment, edit, negative ? -middle & tpi_all_bits(type) : middle)
              ? &failing
              : &passing) = middle;
    }
}

/* Clears as many low bits of the fraction as it can. A NaN is tried as the default quiet one. */
static void shorten_float(tpi_experiment *experiment, size_t edit, tp_type type)
{
    const unsigned fraction_bits = tpi_formats[type].fraction_bits;
    const uint64_t bits = experiment->best.edits[edit].value;
    if (tpi_is_nan(type, bits)) {
        adopt_bits(experiment, edit, tpi_infinity_bits(type) | UINT64_C(1) << (fraction_bits - 1));
        return;
    }
    for (unsigned cleared = fraction_bits; cleared > 0; cleared--)
        if (adopt_bits(experiment, edit, bits >> cleared << cleared))
            return;
}

static void simplify_value(tpi_experiment *experiment, size_t edit, const tpi_domain *domain)
{
    static const long double simple[] = {1, 0, 2, -1, 3, 0.5L, 10};
    for (size_t i = 0; i < sizeof simple / sizeof *simple; i++) {
        tpi_domain one;
        if (tpi_make_domain(domain->type, simple[i], simple[i], false, &one) &&
            tpi_domain_clamp(domain, one.low) == one.low && adopt_bits(experiment, edit, one.low))
            return;
    }
    if (tpi_is_float(domain->type))
        shorten_float(experiment, edit, domain->type);
    else
        bisect_integer(experiment, edit, domain->type);
}

static void simplify_values(tpi_experiment *experiment)
{
    for (size_t edit = 0; edit < experiment->best.edit_count; edit++)
        for (size_t i = 0;
             i < experiment->item_count && experiment->best.edits[edit].kind == TPI_EDIT_BITS; i++)
            if (tpi_is_input(&experiment->items[i]) &&
                experiment->items[i].operand == experiment->best.edits[edit].operand) {
                const tpi_domain domain = experiment->items[i].domain;
                simplify_value(experiment, edit, &domain);
                break;
            }
}

void tpi_shrink_values(tpi_experiment *experiment)
{
    const tpi_case plain = plain_case(experiment);
    if (!tpi_adopt(experiment, &plain)) {
        const bool constant =
            adopt_extremes(experiment) || adopt_constants(experiment, experiment->first);
        if (constant)
            tpi_shrink_lengths(experiment);
        if (!adopt_suspects(experiment)) {
            const tpi_case before = experiment->best;
            (constant ? clear_constants : clear_inputs)(experiment);
            if (!adopt_suspects(experiment) && !(constant && tpi_adopt(experiment, &before)))
                adopt_runs(experiment);
        }
        simplify_values(experiment);
    }
    clear_stretches(experiment, TPI_DRAWS, experiment->draw_count);
}
