/* Causes in the values of a difference. A value in the shrunk case suggests a cause, which is named
 * only if a control agrees: an infinity is blamed if the largest finite value passes instead. */
#include "base/element.h"
#include "case/input.h"
#include "explain/diagnose.h"

#include <float.h>
#include <math.h>

enum {
    NONE = TPI_CAUSE_COUNT,
    /* To claim that a pattern passes, it is tried on about this many elements of output, in a
     * number of cases within these bounds. */
    SAMPLE_ELEMENTS = 256,
    LEAST_SAMPLES = 4,
    MOST_SAMPLES = 64,
    /* Counting fewer elements than this cannot overflow even a signed 8-bit counter. */
    LEAST_WRAPPING = 128,
};

/* The first mismatch of the best case, and the input elements that may have caused it. */
typedef struct difference {
    tpi_experiment *experiment;
    size_t count;
    tpi_suspect suspects[TPI_MOST_SUSPECTS];
    long double expected;
    long double actual;
} difference;

static tp_type type_of(const tpi_suspect *suspect)
{
    return suspect->input->type;
}

static long double value_of(const tpi_suspect *suspect)
{
    return tpi_value_of(type_of(suspect), suspect->bits);
}

static uint64_t plain_of(const tpi_suspect *suspect)
{
    return tpi_domain_plain(&suspect->input->domain);
}

/* Tries the best case with another value for one suspect. Unclear if its bounds exclude that
 * value. */
static tpi_reading try_value(tpi_experiment *experiment, const tpi_suspect *suspect, uint64_t bits)
{
    if (tpi_domain_clamp(&suspect->input->domain, bits) != bits)
        return TPI_UNCLEAR;
    const tpi_case changed = tpi_with_value(experiment, suspect, bits);
    return tpi_try_case(experiment, &changed);
}

/* Runs several cases like the best one, but with values from `pattern` and then `edit`, which may
 * be null. Returns how many fail, or -1 if every one was unclear. */
static int count_failures(tpi_experiment *experiment, tpi_pattern pattern, const tpi_edit *edit)
{
    const size_t wanted = SAMPLE_ELEMENTS / (experiment->elements ? experiment->elements : 1);
    const size_t samples = wanted < LEAST_SAMPLES  ? LEAST_SAMPLES
                           : wanted > MOST_SAMPLES ? MOST_SAMPLES
                                                   : wanted;
    int failures = -1;
    /* Variation 0 has the seed that found the failure, so it is no fair sample. */
    for (unsigned variation = 1; variation <= samples; variation++) {
        tpi_case other = tpi_with_pattern(experiment, pattern, variation);
        if (edit)
            tpi_add_edit(&other, *edit);
        const tpi_reading reading = tpi_try_case(experiment, &other);
        if (reading != TPI_UNCLEAR)
            failures = (failures < 0 ? 0 : failures) + (reading == TPI_FAILS);
    }
    return failures;
}

static bool is_subnormal(tp_type type, uint64_t bits)
{
    const uint64_t magnitude = tpi_magnitude_bits(type, bits);
    return tpi_is_float(type) && magnitude && !(magnitude >> tpi_formats[type].fraction_bits);
}

/* A minimum or maximum with its operands swapped differs both for +0 against -0 and for NaN against
 * a number. If the best case has two zeros, this tries a NaN and a plain value, which shows the
 * swap more clearly. */
static void prefer_nan(difference *self)
{
    tpi_experiment *const experiment = self->experiment;
    if (self->count != 2 || value_of(&self->suspects[0]) != 0 || value_of(&self->suspects[1]) != 0)
        return;
    const tp_type type = type_of(&self->suspects[0]);
    if (!tpi_is_float(type) || !self->suspects[0].input->domain.non_finite)
        return;
    const tpi_case zeros = experiment->best;
    const uint64_t nan = tpi_infinity_bits(type) | UINT64_C(1)
                                                       << (tpi_formats[type].fraction_bits - 1);
    experiment->best = tpi_with_value(experiment, &self->suspects[0], nan);
    const tpi_case with_nan =
        tpi_with_value(experiment, &self->suspects[1], plain_of(&self->suspects[1]));
    experiment->best = zeros;
    tpi_adopt(experiment, &with_nan);
}

/* Whether each side returned one of the inputs, as a minimum or a maximum does. */
static bool selects_an_input(const difference *self)
{
    unsigned sides = 0;
    for (size_t i = 0; i < self->count; i++)
        for (tpi_role role = 0; role < TPI_ROLE_COUNT; role++) {
            const tpi_suspect *const suspect = &self->suspects[i];
            const uint64_t bits = self->experiment->bits[role];
            /* A reduction may have picked a plain element, and those are not listed as suspects. */
            const bool same = bits == suspect->bits ||
                              (!self->experiment->in_array && bits == plain_of(suspect)) ||
                              (tpi_is_nan(self->experiment->type, bits) &&
                               tpi_is_nan(type_of(suspect), suspect->bits));
            sides |= (unsigned)(type_of(suspect) == self->experiment->type && same) << role;
        }
    return sides == 3;
}

/* The cause, if a suspect is a special float and the case passes with a nearby value that is
 * not. */
static unsigned cause_in_input(const difference *self, const tpi_suspect *suspect)
{
    tpi_experiment *const experiment = self->experiment;
    const tp_type type = type_of(suspect);
    const long double value = value_of(suspect);
    if (!tpi_is_float(type) || suspect->bits == plain_of(suspect))
        return NONE;
    if (isnan(value) && try_value(experiment, suspect, plain_of(suspect)) == TPI_PASSES)
        return selects_an_input(self) ? TPI_CAUSE_NAN_ORDER : TPI_CAUSE_NAN;
    if (isinf(value) && try_value(experiment, suspect, suspect->bits - 1) == TPI_PASSES)
        return TPI_CAUSE_INFINITY;
    if (is_subnormal(type, suspect->bits) &&
        try_value(experiment, suspect,
                  (suspect->bits & tpi_sign_bit(type)) |
                      UINT64_C(1) << tpi_formats[type].fraction_bits) == TPI_PASSES)
        return TPI_CAUSE_SUBNORMAL;
    if (value == 0 && signbit(value) && try_value(experiment, suspect, 0) == TPI_PASSES)
        return TPI_CAUSE_ZERO_SIGN;
    /* Either x.5 was rounded to different integers, or the input is midway between the results. */
    const bool halfway =
        (fabsl(value - truncl(value)) == 0.5L && fabsl(self->expected - self->actual) == 1) ||
        2 * value == self->expected + self->actual;
    if (isfinite(value) && value != 0 && halfway &&
        try_value(experiment, suspect, suspect->bits + 1) == TPI_PASSES &&
        try_value(experiment, suspect, suspect->bits - 2) == TPI_PASSES)
        return TPI_CAUSE_ROUNDING_TIE;
    return NONE;
}

/* The cause, if the results alone show it: two zeros, or a subnormal against a zero. */
static unsigned cause_in_result(const difference *self)
{
    const tpi_experiment *const experiment = self->experiment;
    if (self->expected == 0 && self->actual == 0)
        return TPI_CAUSE_ZERO_SIGN;
    const bool flushed =
        (self->actual == 0 && is_subnormal(experiment->type, experiment->bits[TPI_REFERENCE])) ||
        (self->expected == 0 && is_subnormal(experiment->type, experiment->bits[TPI_TESTED]));
    return flushed ? TPI_CAUSE_SUBNORMAL : NONE;
}

/* Whether the code is a search for this value, as argmax is for the greatest. With the value first,
 * in the middle and last among plain ones, both sides must agree and return its index. */
static bool finds_place_of(tpi_experiment *experiment, const tpi_item *input, uint64_t bits)
{
    const size_t last = tpi_elements(input) - 1;
    const size_t places[] = {0, last / 2, last};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        tpi_case lone = tpi_with_pattern(experiment, TPI_PLAIN, 0);
        tpi_add_edit(&lone, (tpi_edit){bits, (int32_t)places[i], 1, input->operand, TPI_EDIT_BITS});
        if (tpi_try_case(experiment, &lone) != TPI_PASSES)
            return false;
        const tpi_observation *const seen = experiment->pair->finding.seen[TPI_REFERENCE];
        bool found = false;
        for (size_t k = 0; k < seen->result_count; k++)
            found = found || seen->results[k].bits == places[i];
        if (!found)
            return false;
    }
    return true;
}

/* Whether a search broke a tie another way: the two results are indices of equal elements, and both
 * sides find the greatest or least element when there is only one. */
static bool is_tie(tpi_experiment *experiment)
{
    const uint64_t *const places = experiment->bits;
    if (experiment->elements != 1 || tpi_is_float(experiment->type))
        return false;
    for (const tpi_item *input = experiment->items;
         input < experiment->items + experiment->item_count; input++)
        if (tpi_is_input(input) && places[TPI_REFERENCE] < tpi_elements(input) &&
            places[TPI_TESTED] < tpi_elements(input) &&
            tpi_input_element(&experiment->best, input, places[TPI_TESTED]) ==
                tpi_input_element(&experiment->best, input, places[TPI_REFERENCE]) &&
            (finds_place_of(experiment, input, input->domain.high) ||
             finds_place_of(experiment, input, input->domain.low)))
            return true;
    return false;
}

/* Whether the result looks like an index that was kept in a float: it is past 2^24, within the
 * length of an input, and the tested side returned it rounded to a float. */
static bool is_float_index(const difference *self)
{
    const tpi_experiment *const experiment = self->experiment;
    if (tpi_is_float(experiment->type) || self->expected < 1 << FLT_MANT_DIG ||
        self->actual != (long double)(float)self->expected)
        return false;
    for (const tpi_item *input = experiment->items;
         input < experiment->items + experiment->item_count; input++)
        if (tpi_is_input(input) && (long double)tpi_elements(input) >= self->expected)
            return true;
    return false;
}

static bool agrees_in_low_byte(const tpi_finding *finding)
{
    return (uint8_t)tpi_found_bits(finding, TPI_REFERENCE, finding->first) ==
           (uint8_t)tpi_found_bits(finding, TPI_TESTED, finding->first);
}

/* Whether a narrow counter or sum wrapped round on a long input. That loses a multiple of 256, so
 * the low bytes of the two results agree. Skipping a block of equal values can look the same, so
 * the low bytes must also agree wherever ordinary values fail. */
static bool is_wrapped(tpi_experiment *experiment)
{
    if (experiment->in_array || tpi_is_float(experiment->type) ||
        tpi_longest_input(experiment) < LEAST_WRAPPING ||
        (uint8_t)experiment->bits[TPI_REFERENCE] != (uint8_t)experiment->bits[TPI_TESTED])
        return false;
    for (unsigned variation = 1; variation <= LEAST_SAMPLES; variation++) {
        tpi_case other = tpi_with_pattern(experiment, TPI_ORDINARY, variation);
        other.lengths[0] += other.lengths[0] / 2 * (variation - 1);
        other.optional = true;
        if (tpi_try_case(experiment, &other) == TPI_FAILS &&
            !agrees_in_low_byte(&experiment->pair->finding))
            return false;
    }
    return true;
}

/* Whether an integer is one that saturation gives: the greatest of its type, or the least of a
 * signed type. */
static bool is_limit(tp_type type, uint64_t bits)
{
    const tpi_domain *const whole = tpi_whole_domain(type);
    return bits == whole->high || (bits == whole->low && tpi_formats[type].is_signed);
}

/* Large means large enough to overflow a product or a narrower type: from 2^(N/2 - 1) for an
 * integer of N bits, and from 127 for a float. */
static size_t count_large_suspects(const difference *self)
{
    size_t count = 0;
    for (size_t i = 0; i < self->count; i++) {
        const tp_type type = type_of(&self->suspects[i]);
        const long double large =
            tpi_is_float(type) ? 127 : (long double)(UINT64_C(1) << (4 * tpi_size_of(type) - 1));
        count += fabsl(value_of(&self->suspects[i])) >= large;
    }
    return count;
}

/* Whether an integer is read as signed on one side and unsigned on the other: values with the top
 * bit set fail, and values without it pass. Shrinking leaves such a suspect at -1, or at the top
 * bit alone. With several large suspects or a saturated result, an overflow could start at the same
 * value, so nothing is claimed. */
static bool is_signedness(const difference *self, const tpi_suspect *suspect)
{
    tpi_experiment *const experiment = self->experiment;
    const tp_type type = type_of(suspect);
    const uint64_t top = tpi_sign_bit(type);
    if (tpi_is_float(type) || count_large_suspects(self) > 1 ||
        suspect->bits != (tpi_formats[type].is_signed ? tpi_all_bits(type) : top) ||
        (!tpi_is_float(experiment->type) &&
         is_limit(experiment->type, experiment->bits[TPI_REFERENCE])))
        return false;
    return try_value(experiment, suspect, top - 1) == TPI_PASSES &&
           try_value(experiment, suspect, top / 2) == TPI_PASSES &&
           try_value(experiment, suspect, top + top / 2) == TPI_FAILS &&
           try_value(experiment, suspect, top + 1) == TPI_FAILS;
}

/* Whether the only large suspect may be a byte that starts to fail at 16 or 32. That is as likely
 * to be an index past the end of a shuffle's table as an overflow. */
static bool may_be_an_index(const difference *self)
{
    bool found = false;
    for (size_t i = 0; i < self->count; i++)
        found = found || (tpi_size_of(type_of(&self->suspects[i])) == 1 &&
                          (self->suspects[i].bits == 16 || self->suspects[i].bits == 32));
    return found && count_large_suspects(self) == 1;
}

static bool is_overflow(const difference *self)
{
    tpi_experiment *const experiment = self->experiment;
    if (self->count > 0 && count_large_suspects(self) == 0)
        return false;
    if (tpi_is_float(experiment->type)) {
        bool finite_inputs = self->count > 0;
        for (size_t i = 0; i < self->count; i++)
            finite_inputs = finite_inputs && isfinite(value_of(&self->suspects[i]));
        return finite_inputs &&
               ((isinf(self->actual) && isfinite(self->expected)) ||
                (isinf(self->expected) && isfinite(self->actual))) &&
               count_failures(experiment, TPI_ORDINARY, NULL) == 0;
    }
    const long double distance = fabsl(self->expected - self->actual);
    const bool wrapped_at_limit = is_limit(experiment->type, experiment->bits[TPI_REFERENCE]) &&
                                  distance >= (long double)tpi_sign_bit(experiment->type);
    const bool small_values_pass = count_failures(experiment, TPI_EXACT, NULL) == 0;
    return small_values_pass &&
           (wrapped_at_limit ||
            (experiment->bits[TPI_REFERENCE] && count_failures(experiment, TPI_EXTREME, NULL) > 0 &&
             self->count && !may_be_an_index(self) && !tpi_is_float(type_of(&self->suspects[0]))));
}

/* Whether the failure needs an addition, as a fused a * b + c does: it passes when some input other
 * than `factor` is 0. The results must then be normal numbers, since zeroing a second factor would
 * pass too, by making them 0. */
static bool needs_an_addend(tpi_experiment *experiment, const tpi_item *factor)
{
    for (const tpi_item *input = experiment->items;
         input < experiment->items + experiment->item_count; input++) {
        if (input == factor || !tpi_is_input(input) || !tpi_is_float(input->type))
            continue;
        const tpi_edit zero = {0, 0, TPI_TO_THE_END, input->operand, TPI_EDIT_BITS};
        if (count_failures(experiment, TPI_ORDINARY, &zero) != 0)
            continue;
        const tpi_observation *const seen = experiment->pair->finding.seen[TPI_REFERENCE];
        for (const tpi_item *item = seen->items; item < seen->items + seen->item_count; item++)
            if (tpi_is_compared(item) && tpi_elements(item) &&
                isnormal(tpi_value_of(item->type, tpi_load(item->type, item->data, 0))))
                return true;
        if (seen->result_count &&
            isnormal(tpi_value_of(seen->results[0].site->type, seen->results[0].bits)))
            return true;
    }
    return false;
}

/* For a failure that ordinary values show. It is a fused multiply-add if it passes once the
 * products are exact, and the order of a sum if it passes once all sums are exact. */
static unsigned rounding_cause(tpi_experiment *experiment)
{
    bool reduces = false;
    for (const tpi_item *input = experiment->items;
         input < experiment->items + experiment->item_count; input++) {
        if (!tpi_is_input(input) || !tpi_is_float(input->type))
            continue;
        const bool summed = tpi_elements(input) > experiment->elements;
        const tpi_edit powers = {0, 0, TPI_TO_THE_END, input->operand, TPI_EDIT_POWER};
        reduces = reduces || summed;
        /* Powers of two make products exact, so passing with them points to fused multiply-add.
         * But they can make a sum exact too, so a sum must have a second input to multiply by. */
        const bool has_partner = tpi_best_item(experiment, TPI_SITE_IN, 1);
        if (count_failures(experiment, TPI_ORDINARY, &powers) == 0 &&
            (summed ? has_partner : needs_an_addend(experiment, input)))
            return TPI_CAUSE_FUSED;
    }
    return reduces && count_failures(experiment, TPI_EXACT, NULL) == 0 ? TPI_CAUSE_SUM_ORDER : NONE;
}

static void read_best_case(difference *self)
{
    const tpi_experiment *const experiment = self->experiment;
    self->count = tpi_find_suspects(experiment, self->suspects);
    self->expected = tpi_value_of(experiment->type, experiment->bits[TPI_REFERENCE]);
    self->actual = tpi_value_of(experiment->type, experiment->bits[TPI_TESTED]);
}

tpi_cause tpi_diagnose_values(tpi_experiment *experiment)
{
    if (experiment->is_pointer)
        return (tpi_cause)NONE;
    difference self = {.experiment = experiment};
    read_best_case(&self);
    prefer_nan(&self);
    read_best_case(&self);
    if (is_float_index(&self))
        return TPI_CAUSE_FLOAT_INDEX;
    if (is_tie(experiment))
        return TPI_CAUSE_TIE;
    if (is_wrapped(experiment))
        return TPI_CAUSE_WRAPPED;

    /* Where ordinary floats fail as well, a special value is not the cause. */
    const int ordinary_failures =
        tpi_is_float(experiment->type) ? count_failures(experiment, TPI_ORDINARY, NULL) : 0;
    if (ordinary_failures > 0)
        return (tpi_cause)rounding_cause(experiment);
    /* Nor is it where they all fail in some other way. */
    if (ordinary_failures < 0 && experiment->pair->finding.fault)
        return TPI_CAUSE_COUNT;
    unsigned cause = cause_in_result(&self);
    for (size_t i = 0; i < self.count && cause == NONE; i++)
        cause = is_signedness(&self, &self.suspects[i]) ? TPI_CAUSE_SIGNEDNESS
                                                        : cause_in_input(&self, &self.suspects[i]);
    return cause == NONE && is_overflow(&self) ? TPI_CAUSE_OVERFLOW : (tpi_cause)cause;
}
