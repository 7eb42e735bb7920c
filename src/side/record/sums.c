/* Sums over short stretches of values, which show a gross error under a tolerance.
 *
 * Stored are the type, the count, the three numbers of a `scale`, and then each stretch's sums. */
#include "side/record/sums.h"

#include "base/arithmetic.h"
#include "compare/magnitude.h"
#include "compare/wide.h"
#include "side/record/digest.h"

#include <float.h>
#include <math.h>

__extension__ typedef __int128 wide;

enum {
    /* A stretch has this many sums, which take its values in turn. Two values that have changed
     * places then show, if they are a power of two apart as the lanes of vectors are. */
    INTERLEAVED = 3,
    /* A sum has from 4 to 128 terms: so few that all their tolerances together come to about an
     * eighth of a usual value, or less. */
    LEAST_TERM_BITS = 2,
    MOST_TERM_BITS = 7,
    MARGIN_BITS = 3,
    /* Of the width of the bounds of a sum, so many bits are stored. */
    KEPT_BITS = 2,
    /* No position is beyond 2^65, so a sum that loses this many bits fits 64. */
    WIDE_SHIFT = 10,
    MOST_SHIFT = 64,
    FRACTION_BITS = DBL_MANT_DIG - 1,
    GREATEST_KNEE = 2040,
};

/* A scale is never finer than this part of a value. */
static const double least_part = 0x1p-40;

typedef struct scale {
    /* A double's exponent field. A float's position is linear below that double, where .abs
     * matters, and logarithmic above. */
    uint64_t knee;
    uint64_t term_bits;
    uint64_t shift; /* the low bits of a sum that are not stored */
} scale;

/* Series */

tpi_series tpi_series_of_output(const tpi_item *const runs[TPI_ROLE_COUNT])
{
    const tpi_item *const item = runs[TPI_REFERENCE];
    return (tpi_series){item->type, tpi_elements(item), .runs = runs,
                        .limits = tpi_limits_of(runs)};
}

tpi_series tpi_series_of_results(const tpi_observation *seen, tp_type type, tpi_bytes *list)
{
    list->size = 0;
    for (size_t i = 0; i < seen->result_count; i++) {
        const tpi_result *const result = &seen->results[i];
        if (result->site->type == type && tpi_is_tolerant(&result->tolerance))
            tpi_put_bytes(list, &result, sizeof(const tpi_result *));
    }
    return (tpi_series){type, list->failed ? 0 : list->size / sizeof(const tpi_result *),
                        .results = (const tpi_result *const *)list->bytes};
}

static const tp_tolerance *tolerance_at(const tpi_series *series, size_t index)
{
    return series->runs ? &series->limits : &series->results[index]->tolerance;
}

static tpi_canonical value_at(const tpi_series *series, size_t index)
{
    const tp_tolerance *const tolerance = tolerance_at(series, index);
    if (!series->runs)
        return tpi_canonical_of(series->type, tolerance, series->results[index]->bits);
    const tpi_item *const item = series->runs[TPI_REFERENCE];
    const size_t row = item->height == 1 ? 0 : index / item->width;
    const size_t column = index - row * item->width;
    if (tpi_is_untouched(series->runs, row, column))
        return (tpi_canonical){.category = TPI_UNTOUCHED};
    return tpi_canonical_of(item->type, tolerance,
                            tpi_load(item->type, tpi_row_of(item, row), column));
}

/* Positions */

static wide position_of_real(const scale *self, double value)
{
    const uint64_t knee_bits = self->knee << FRACTION_BITS;
    const wide distance = tpi_double_bits(fabs(value) + tpi_real_of(TP_F64, knee_bits)) - knee_bits;
    return value < 0 ? -distance : distance;
}

/* A NaN and an untouched element match only their like, so each is far from every number. */
static wide position_of(const scale *self, tp_type type, tpi_canonical value)
{
    const wide range = tpi_is_float(type) ? (wide)1 << 63 : 2 * (wide)tpi_sign_bit(type);
    if (value.category == TPI_UNTOUCHED || value.category == TPI_NOT_A_NUMBER)
        return value.category == TPI_UNTOUCHED ? -2 * range : 2 * range;
    if (value.category == TPI_INFINITE)
        return value.bits & tpi_sign_bit(type) ? -range : range;
    if (tpi_is_float(type))
        return position_of_real(self, tpi_real_of(type, value.bits));
    const bool is_negative = tpi_formats[type].is_signed && (value.bits & tpi_sign_bit(type));
    return is_negative ? value.bits - range : value.bits;
}

/* Two values that match are at most `absolute` plus `relative` times the larger one apart. */
typedef struct allowance {
    double absolute;
    double relative;
} allowance;

/* A limit that is a part of a magnitude of this build, as a bound on the same part of the record's.
 */
static double widened(double limit, double part)
{
    return part < 1 ? limit / (1 - part) / (1 - part) : HUGE_VAL;
}

static double finite_part_at(const tpi_series *series, size_t index)
{
    const tpi_canonical value = value_at(series, index);
    return value.category == TPI_FINITE ? tpi_real_of(series->type, value.bits) : 0;
}

/* What one component of an output may be off by, however small it is itself. */
static double absolute_limit_at(const tpi_series *series, size_t index)
{
    const tpi_item *const item = series->runs[TPI_REFERENCE];
    const tp_tolerance limits = tpi_limits_from(item, &series->limits, index);
    double limit = widened(limits.abs, item->tolerance.norm);
    if (limits.abs_each)
        limit = fmax(limit, *limits.abs_each);
    if (!tpi_is_complex_site(item->site) || limits.rel == 0)
        return limit;
    const double modulus =
        tpi_modulus(finite_part_at(series, index), finite_part_at(series, index ^ 1));
    return fmax(limit, widened(limits.rel * modulus, limits.rel));
}

static allowance allowance_at(const tpi_series *series, size_t index)
{
    const tp_type type = series->type;
    const tp_tolerance *const tolerance = tolerance_at(series, index);
    const double abs = series->runs ? absolute_limit_at(series, index) : tolerance->abs;
    if (!tpi_is_float(type))
        return (allowance){fmax(abs, tolerance->ulp), tolerance->rel};
    const double steps = floor(tolerance->ulp);
    return (allowance){
        fmax(abs, steps * tpi_real_of(type, 1)),
        fmax(tolerance->rel, steps / (double)(UINT64_C(1) << tpi_formats[type].fraction_bits))};
}

/* How far the record's value can be from the reference's. The tolerance counts twice, since what
 * must match both is a tier. The last factor outweighs every rounding here. */
static double radius_of(allowance allowed, double magnitude)
{
    if (allowed.relative >= 1)
        return HUGE_VAL;
    const double factor = (1 + 0x1p-20) / (1 - allowed.relative);
    const double once = (allowed.absolute + allowed.relative * magnitude) * factor;
    const double twice =
        once + (allowed.absolute + allowed.relative * magnitude + allowed.relative * once) * factor;
    return isnan(twice) ? HUGE_VAL : twice;
}

typedef struct bounds {
    wide low;
    wide high;
} bounds;

/* Of the positions of all recorded values that could match this one. */
static bounds bounds_of(const scale *self, tp_type type, allowance allowed, tpi_canonical value)
{
    const double anywhere = 0x1p67;
    if (isinf(allowed.absolute))
        return (bounds){-(wide)anywhere, (wide)anywhere};
    const wide position = position_of(self, type, value);
    if (value.category != TPI_FINITE)
        return (bounds){position, position};

    if (!tpi_is_float(type)) {
        const wide radius = (wide)fmin(radius_of(allowed, fabs((double)position)), anywhere);
        return (bounds){position - radius, position + radius};
    }
    const double real = tpi_real_of(type, value.bits);
    /* A product that underflows is rounded by more than that factor. */
    const double radius = radius_of(allowed, fabs(real)) + 4 * DBL_TRUE_MIN;
    return (bounds){position_of_real(self, real - radius), position_of_real(self, real + radius)};
}

/* Writing */

static uint64_t choose_knee(const tpi_series *series)
{
    const bool is_uniform = series->runs && !series->limits.abs_each &&
                            !tpi_is_complex_site(series->runs[TPI_REFERENCE]->site);
    double knee = 0;
    for (size_t i = 0;
         tpi_is_float(series->type) && i < tpi_min(is_uniform ? 1 : SIZE_MAX, series->count); i++) {
        const allowance allowed = allowance_at(series, i);
        if (isfinite(allowed.absolute))
            knee = fmax(knee, allowed.absolute / fmax(allowed.relative, least_part));
    }
    return tpi_min(tpi_double_bits(knee) >> FRACTION_BITS, GREATEST_KNEE);
}

static uint64_t bit_length_of(wide number)
{
    return (uint64_t)tpi_bit_length(number > UINT64_MAX ? UINT64_MAX : (uint64_t)number);
}

/* It goes by averages of logarithms, which a few huge values do not upset. */
static scale choose_scale(const tpi_series *series)
{
    const tp_type type = series->type;
    scale self = {.knee = choose_knee(series), .term_bits = LEAST_TERM_BITS};
    uint64_t count = 0;
    uint64_t term_bits = 0;
    uint64_t radius_bits = 0;
    for (size_t i = 0; i < series->count; i++) {
        const tpi_canonical value = value_at(series, i);
        if (value.category != TPI_FINITE || !tpi_magnitude_bits(type, value.bits))
            continue;
        const wide position = position_of(&self, type, value);
        const bounds range = bounds_of(&self, type, allowance_at(series, i), value);
        const uint64_t radius = bit_length_of((range.high - range.low) / 2);
        /* Above the knee, to double a value adds the same to its position, whatever it was. */
        const uint64_t size = tpi_min(bit_length_of(position < 0 ? -position : position),
                                      tpi_is_float(type) ? FRACTION_BITS + 1 : UINT64_MAX);
        term_bits +=
            tpi_clamp(tpi_excess(size, radius + MARGIN_BITS), LEAST_TERM_BITS, MOST_TERM_BITS);
        radius_bits += radius;
        count++;
    }
    if (count) {
        self.term_bits = (term_bits + count - 1) / count;
        self.shift = tpi_excess(radius_bits / count + self.term_bits, KEPT_BITS);
    }
    const bool is_wide = tpi_is_float(type) || tpi_size_of(type) == sizeof(uint64_t);
    self.shift = tpi_clamp(self.shift, is_wide ? WIDE_SHIFT : 0, MOST_SHIFT);
    return self;
}

static size_t end_of_stretch(const scale *self, const tpi_series *series, size_t first)
{
    return tpi_min(first + ((size_t)INTERLEAVED << self->term_bits), series->count);
}

void tpi_put_sums(tpi_bytes *out, const tpi_series *series)
{
    const scale self = choose_scale(series);
    const uint64_t head[] = {series->type, series->count, self.knee, self.term_bits, self.shift};
    for (size_t i = 0; i < TPI_COUNT_OF(head); i++)
        tpi_put_number(out, head[i]);
    for (size_t i = 0; i < series->count;) {
        wide sums[INTERLEAVED] = {0};
        for (const size_t end = end_of_stretch(&self, series, i); i < end; i++)
            sums[i % INTERLEAVED] += position_of(&self, series->type, value_at(series, i));
        /* The sign goes in the lowest bit. */
        for (size_t k = 0; k < INTERLEAVED; k++) {
            const wide sum = sums[k] >> self.shift;
            tpi_put_number(out, (uint64_t)(sum < 0 ? -2 * sum - 1 : 2 * sum));
        }
    }
}

/* Reading */

tpi_agreement tpi_compare_sums(tpi_cursor *in, const tpi_series *series)
{
    if (tpi_take_number(in) != series->type || tpi_take_number(in) != series->count)
        return TPI_SUMS_UNFIT;
    scale self;
    self.knee = tpi_take_number(in);
    self.term_bits = tpi_take_number(in);
    self.shift = tpi_take_number(in);
    in->failed |=
        self.knee > GREATEST_KNEE || self.term_bits > MOST_TERM_BITS || self.shift > MOST_SHIFT;
    bool agree = true;
    for (size_t i = 0; i < series->count && !in->failed;) {
        bounds sums[INTERLEAVED] = {{0}};
        for (const size_t end = end_of_stretch(&self, series, i); i < end; i++) {
            const bounds term =
                bounds_of(&self, series->type, allowance_at(series, i), value_at(series, i));
            sums[i % INTERLEAVED].low += term.low;
            sums[i % INTERLEAVED].high += term.high;
        }
        for (size_t k = 0; k < INTERLEAVED; k++) {
            const wide number = tpi_take_number(in);
            const wide sum = number % 2 ? -(number + 1) / 2 : number / 2;
            agree &= sum >= sums[k].low >> self.shift && sum <= sums[k].high >> self.shift;
        }
    }
    return in->failed ? TPI_SUMS_UNFIT : agree ? TPI_SUMS_AGREE : TPI_SUMS_DIFFER;
}
