/* Turns the options that users wrote into tolerances and domains. */
#include "case/options.h"

#include "base/element.h"

#include <math.h>

enum {
    UNSET = -1
};

#define UNSET_TOLERANCE                                                              \
    .ulp = (double)NAN, .abs = (double)NAN, .rel = (double)NAN, .norm = (double)NAN, \
    .mask = UINT64_MAX, .nan = UNSET, .zero = UNSET

const tp_options_ tp_unset_options_ = {
    .min = (long double)NAN,
    .max = (long double)NAN,
    .multiple_of = 1,
    .align = 1,
    .max_stride = SIZE_MAX,
    .finite = UNSET,
    .compare = true,
    UNSET_TOLERANCE,
};

const ParityTest_options tp_unset_test_options_ = {UNSET_TOLERANCE};

static double or_zero(double value)
{
    return isnan(value) ? 0 : value;
}

/* A declaration's own setting, or else the test's, or else the default of 0. */
static int first_set(int own, int inherited)
{
    return own != UNSET ? own : inherited != UNSET ? inherited : 0;
}

bool tpi_inherits_limits(const tp_options_ *options)
{
    return isnan(options->ulp) && isnan(options->abs) && isnan(options->rel) &&
           isnan(options->norm) && !options->abs_each;
}

/* A mask for the low half of a float would clear its sign and exponent, so it is another type's. */
static uint64_t inherit_mask(uint64_t mask, tp_type type)
{
    const bool is_narrow = mask && !(mask >> (4 * tpi_size_of(type)));
    return tpi_is_float(type) && is_narrow ? UINT64_MAX : mask;
}

const char *tpi_resolve_tolerance(const ParityTest_options *test, const tp_options_ *options,
                                  tp_type type, tp_tolerance *tolerance)
{
    const tp_options_ *const own = options ? options : &tp_unset_options_;
    const bool inherit = tpi_inherits_limits(own);
    const double abs = inherit ? test->abs : own->abs;
    const double norm = inherit ? test->norm : own->norm;
    const bool joins_zeros = !isnan(abs) || !isnan(norm) || own->abs_each;
    const uint64_t mask = own->mask != UINT64_MAX ? own->mask : inherit_mask(test->mask, type);
    const int nan = first_set(own->nan, test->nan);
    const int zero = first_set(own->zero, test->zero);
    *tolerance = (tp_tolerance){
        .ulp = or_zero(!inherit             ? own->ulp
                       : tpi_is_float(type) ? test->ulp
                                            : 0),
        .abs = or_zero(abs),
        .rel = or_zero(inherit ? test->rel : own->rel),
        .mask = mask == UINT64_MAX ? 0 : mask,
        .nan = (tp_nan_policy)nan,
        .zero = zero == TP_ZERO_DEFAULT && joins_zeros ? TP_ZERO_ANY : (tp_zero_policy)zero,
        .norm = or_zero(norm),
        .abs_each = own->abs_each,
    };
    if (tolerance->ulp < 0 || tolerance->abs < 0 || tolerance->rel < 0 || norm < 0)
        return "a tolerance cannot be negative, as tp_dot_error and its kin are for a wrong type";
    if (nan < 0 || nan > TP_NAN_BITS)
        return ".nan is TP_NAN_ANY or TP_NAN_BITS";
    if (zero < 0 || zero > TP_ZERO_ANY)
        return ".zero is TP_ZERO_SIGNED or TP_ZERO_ANY";
    /* A mask that keeps no bit lets anything match, as an infinite tolerance does. */
    if (!(mask & tpi_all_bits(type)))
        *tolerance = (tp_tolerance){.abs = (double)INFINITY};
    return NULL;
}

const char *tpi_resolve_domain(const tp_options_ *options, tp_type type, tpi_domain *domain)
{
    const bool bounded = options && !(isnan(options->min) && isnan(options->max));
    if (!options || (!bounded && options->finite <= 0)) {
        *domain = *tpi_whole_domain(type);
        return NULL;
    }
    if (options->min > options->max)
        return ".min is above .max";
    if (!tpi_make_domain(type, options->min, options->max, options->finite == 0, domain))
        return "its type has no value from .min to .max";
    return NULL;
}
