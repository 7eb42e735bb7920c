/* Bounds how far two orders of summation can differ.
 *
 * An order is any binary tree over the terms, in which each product is rounded or is fused into its
 * addition. Every bound below is on the distance from one order to the exact sum. What underflow or
 * flushing takes from an operation counts as one more term, added without rounding. */
#include "compare/summation.h"

#include "compare/magnitude.h"
#include "fpenv/control.h"

#include <float.h>
#include <math.h>

typedef struct arithmetic {
    double epsilon; /* the step from 1 to the next number */
    double largest;
    double smallest; /* that survives: subnormal, or normal if the thread flushes */
    bool flushes;
    bool to_nearest;
} arithmetic;

/* The totals as upper bounds, and what follows from them, all in the totals' scale. */
typedef struct estimate {
    double slack;     /* a factor above 1 that covers this file's own rounding */
    double unit;      /* the relative error of one operation */
    size_t roundings; /* the most that one term goes through */
    double growth;    /* the error of any order, relative to the sum of magnitudes */
    double underflow; /* all that underflow can add or take */
    double largest_finite;
    double lead;       /* the largest term, rounded or not */
    double lead_error; /* of rounding it */
    double rest;       /* any order's sum of the other terms' magnitudes */
} estimate;

static arithmetic arithmetic_of(tp_type type, uint32_t modes)
{
    const bool flushes = modes & TPI_FP_FLUSH_BITS;
    const bool to_nearest = !(modes & TPI_FP_ROUNDING_BITS);
    const uint64_t normal = UINT64_C(1) << tpi_formats[type].fraction_bits;
    return (arithmetic){1 / (double)normal, tpi_real_of(type, tpi_infinity_bits(type) - 1),
                        tpi_real_of(type, flushes ? normal : 1), flushes, to_nearest};
}

/* These two are for numbers that are not NaN, and unlike fmin and fmax are inlined. */
static double least(double a, double b)
{
    return a < b ? a : b;
}

static double most(double a, double b)
{
    return a > b ? a : b;
}

/* The largest power of two not above `value`; 0 for a subnormal. */
static double binade_of(double value)
{
    const uint64_t bits = tpi_double_bits(value) & tpi_infinity_bits(TP_F64);
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* (1 + rate)^count - 1, with no 1 in the arithmetic to swallow a small rate. */
static double compound(double rate, size_t count)
{
    double total = 0;
    for (; count; count /= 2) {
        if (count & 1)
            total += rate + total * rate;
        rate = least(rate * (2 + rate), DBL_MAX);
    }
    return total;
}

static double scaled(const tpi_term_totals *totals, double value)
{
    return value * totals->scale * totals->scale;
}

static double unscaled(const tpi_term_totals *totals, double value)
{
    return totals->scale == 1 ? value : value / totals->scale / totals->scale;
}

/* Every partial sum lies between the totals of the two signs. If those are few enough multiples of
 * a power of two that divides every term, nothing is ever rounded. */
static bool is_exact(const tpi_path *path, const tpi_terms *terms, const tpi_term_totals *totals,
                     const arithmetic *machine)
{
    const double reach = unscaled(totals, most(totals->positive, totals->negative));
    if (reach > machine->largest)
        return false;
    /* A total of floats is exact in a double, so it may even equal the next power of two. */
    const bool fills_binade = terms->type == TP_F32 && reach == binade_of(reach);
    const double quantum = binade_of(reach) * machine->epsilon / (fills_binade ? 2 : 1);
    return path->all_multiples(terms, most(quantum, machine->smallest));
}

static estimate estimate_of(const tpi_terms *terms, const tpi_term_totals *totals,
                            const arithmetic *machine)
{
    /* More than a term of doubles can lose when its operands are scaled. */
    const double scaling_loss = 0x1p-600;
    const double own_roundings = 256;
    const double count = (double)totals->nonzero;
    estimate e = {
        .slack = 1 + (count + own_roundings) * DBL_EPSILON,
        .unit = machine->to_nearest ? machine->epsilon / 2 : machine->epsilon,
        .roundings = terms->b ? totals->nonzero : totals->nonzero - 1,
        .largest_finite = scaled(totals, machine->largest),
    };
    /* To nearest, an addition's error is no more than its smaller operand, which keeps the growth
     * linear at any length (Jeannerod and Rump, 2013). A directed mode truly compounds. */
    e.growth = e.slack *
               (machine->to_nearest ? (double)e.roundings * e.unit : compound(e.unit, e.roundings));
    /* Without flushing, only a multiplication loses anything. Twice the loss also covers the
     * products that went into the totals. */
    if (totals->scale != 1)
        e.underflow = count * scaling_loss;
    else if (machine->flushes || terms->b)
        e.underflow = 2 * count * machine->smallest;

    e.lead_error = terms->b ? e.unit * totals->largest * e.slack : 0;
    e.lead = totals->largest + 2 * e.lead_error;
    if (terms->type == TP_F32 && totals->largest <= e.largest_finite)
        e.lead = least(e.lead, e.largest_finite);
    e.rest = (totals->rest + e.underflow) * (1 + e.growth) * e.slack;
    return e;
}

/* The most that any order's partial sums reach in the direction, up or down, whose terms add up to
 * `total`. */
static double reach_of(const estimate *e, double total)
{
    return (total + e->underflow) * (1 + e->growth) * e->slack;
}

static bool may_overflow(const estimate *e, const arithmetic *machine, double total)
{
    if (reach_of(e, total) <= e->largest_finite)
        return false;
    /* To nearest, each addition moves the largest term by at most twice what is added. */
    const double half_step = binade_of(e->largest_finite) * e->unit;
    return !machine->to_nearest || !(2 * e->rest < e->largest_finite - e->lead + half_step);
}

/* Whether every order overflows in the direction whose terms add up to `total`. */
static bool must_overflow(const estimate *e, const arithmetic *machine, double total,
                          double opposite)
{
    const double drift = (1 + compound(e->unit, e->roundings + 1)) * e->slack * e->slack;
    const double lowest = total / drift - (opposite + 2 * e->underflow) * drift;
    return machine->to_nearest && !may_overflow(e, machine, opposite) &&
           lowest > e->largest_finite * e->slack;
}

/* The least of four bounds, where no order overflows. */
static double finite_bound(const tpi_terms *terms, const tpi_term_totals *totals,
                           const arithmetic *machine, const estimate *e)
{
    const double total = totals->positive + totals->negative + e->underflow;
    double error = e->growth * total + e->underflow;

    /* No addition is off by more than a rounding at the furthest reach. */
    const double reach = reach_of(e, most(totals->positive, totals->negative));
    const double additions = (double)(totals->nonzero - 1);
    const double products = terms->b ? total : 0;
    const double binade = binade_of(least(reach, e->largest_finite));
    error = least(error, e->unit * (additions * binade + products) + e->underflow);

    /* To nearest, the additions to the largest term are off by no more than what they add. */
    if (machine->to_nearest)
        error = least(error, e->lead_error + e->rest * (1 + e->growth) + 2 * e->underflow);

    /* Every order's partial sums stay between the upward and the downward reach. */
    const double span = reach_of(e, totals->positive) + reach_of(e, totals->negative);
    /* The arithmetic above may itself underflow. */
    return least(2 * error, span) * e->slack +
           (error < DBL_MIN / DBL_EPSILON ? 4 * DBL_TRUE_MIN : 0);
}

/* Floats overflow in every order, so only a wider accumulator gives numbers to tell apart. */
static double bound_in_wider_type(const tpi_terms *terms, const tpi_term_totals *totals,
                                  const arithmetic *machine, estimate e)
{
    e.largest_finite = DBL_MAX;
    return unscaled(totals, finite_bound(terms, totals, machine, &e));
}

static double bound_of_sum(const tpi_path *path, const tpi_terms *terms,
                           const tpi_term_totals *totals, const arithmetic *machine)
{
    const bool rises = totals->has_positive_infinity;
    const bool falls = totals->has_negative_infinity;
    if (!totals->nonzero || totals->has_nan || (rises && falls))
        return 0;
    if (!rises && !falls && is_exact(path, terms, totals, machine))
        return 0;

    const estimate e = estimate_of(terms, totals, machine);
    const bool may_rise = may_overflow(&e, machine, totals->positive);
    const bool may_fall = may_overflow(&e, machine, totals->negative);
    if (rises || falls)
        return (rises ? may_fall : may_rise) ? HUGE_VAL : 0;
    if (!may_rise && !may_fall)
        return unscaled(totals, finite_bound(terms, totals, machine, &e));
    if (!must_overflow(&e, machine, totals->positive, totals->negative) &&
        !must_overflow(&e, machine, totals->negative, totals->positive))
        return HUGE_VAL;
    return terms->type == TP_F32 ? bound_in_wider_type(terms, totals, machine, e) : 0;
}

/* Two sums that are up to `bound` apart may round to different values of a narrower type. */
static double after_rounding(double bound, const tpi_term_totals *totals, const arithmetic *narrow)
{
    const double own_error =
        (totals->positive + totals->negative) * (double)totals->nonzero * DBL_EPSILON;
    const double reach =
        unscaled(totals, fabs(totals->positive - totals->negative) + own_error) + bound;
    if (!(reach < narrow->largest))
        return HUGE_VAL;
    return (bound + most(binade_of(reach) * narrow->epsilon, narrow->smallest) *
                        (narrow->flushes ? 2 : 1)) *
           (1 + 2 * DBL_EPSILON);
}

/* Not inlined, and the result goes through memory, so no arithmetic leaves the default modes. */
__attribute__((noinline)) void tpi_bound_sum(const tpi_terms *terms, const tpi_summation *how,
                                             double *bound)
{
    const arithmetic machine = arithmetic_of(how->accumulator, how->modes);
    const tpi_path *const path = tpi_path_for(terms->count * tpi_size_of(terms->type));
    tpi_term_totals totals;
    path->total_terms(terms, &totals);
    *bound = bound_of_sum(path, terms, &totals, &machine);
    if (how->result != how->accumulator && *bound > 0) {
        const arithmetic narrow = arithmetic_of(how->result, how->modes);
        *bound = after_rounding(*bound, &totals, &narrow);
    }
}

static double order_error(tp_type type, const void *a, const void *b, bool is_dot, size_t count)
{
    if (count && (!a || (is_dot && !b) || count > PTRDIFF_MAX / tpi_size_of(type)))
        return (double)NAN;
    const tpi_summation how = {type, type, tpi_fp_enter_default()};
    double result;
    tpi_bound_sum(&(tpi_terms){type, a, b, count}, &how, &result);
    tpi_fp_leave_default(how.modes);
    return result;
}

double tp_sum_error_f32(const float *a, size_t count)
{
    return order_error(TP_F32, a, NULL, false, count);
}

double tp_sum_error_f64(const double *a, size_t count)
{
    return order_error(TP_F64, a, NULL, false, count);
}

double tp_dot_error_f32(const float *a, const float *b, size_t count)
{
    return order_error(TP_F32, a, b, true, count);
}

double tp_dot_error_f64(const double *a, const double *b, size_t count)
{
    return order_error(TP_F64, a, b, true, count);
}
