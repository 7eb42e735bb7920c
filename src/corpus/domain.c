/* The values that an input may take. */
#include "corpus/domain.h"

#include "corpus/rank.h"

#include <float.h>

#define SIGN_OF(type) (UINT64_C(1) << (8 * sizeof(type) - 1))
#define GREATEST(type, is_signed, fraction)                       \
    ((fraction) ? SIGN_OF(type) - (UINT64_C(1) << (fraction)) - 1 \
                : SIGN_OF(type) * ((is_signed) ? 1 : 2) - 1)
#define LEAST(type, is_signed, fraction) \
    (SIGN_OF(type) * (is_signed) + ((fraction) ? GREATEST(type, is_signed, fraction) : 0))
#define WHOLE_DOMAIN(id, name, type, is_signed, fraction)          \
    {id, false, (fraction) != 0, LEAST(type, is_signed, fraction), \
     GREATEST(type, is_signed, fraction)},

static const tpi_domain whole_domains[TP_TYPE_COUNT] = {TP_TYPES(WHOLE_DOMAIN)};

const tpi_domain *tpi_whole_domain(tp_type type)
{
    return &whole_domains[type];
}

typedef struct bound {
    bool absent;
    bool negative;
    bool inexact; /* the true size is a little greater, in bits that no type has */
    tpi_scaled size;
} bound;

/* Takes a long double apart. An infinity comes out as a number beyond every type. */
static inline bound bound_of(const long double *value)
{
    enum {
        EXPONENT_FIELD = 0x7fff,
        BIAS = 0x3fff + 63,
    };
    const unsigned char *const bytes = (const unsigned char *)value;
    uint16_t head;
    uint64_t significand;
#if LDBL_MANT_DIG == 64 /* x87 extended precision */
    memcpy(&significand, bytes, sizeof significand);
    memcpy(&head, bytes + 8, sizeof head);
    const bool inexact = false;
#elif LDBL_MANT_DIG == 113 /* IEEE binary128 */
    const bool inexact = tpi_load(TP_U64, bytes, 0) << 15;
    memcpy(&significand, bytes + 6, sizeof significand);
    memcpy(&head, bytes + 14, sizeof head);
    significand = significand >> 1 | (uint64_t)((head & EXPONENT_FIELD) != 0) << 63;
#else
#error "long double has an unknown format"
#endif
    const int field = head & EXPONENT_FIELD;
    return (bound){field == EXPONENT_FIELD && (significand << 1 || inexact),
                   head > EXPONENT_FIELD,
                   inexact,
                   {significand, field - BIAS}};
}

/* Moves `rank`, an end of the type's finite values, in to a bound. False if that passes them all.
 */
static inline bool narrow(tp_type type, bound limit, bool is_max, uint64_t *rank)
{
    if (limit.absent)
        return true;
    const tpi_order order = tpi_order_of(type);
    const tpi_domain *const whole = &whole_domains[type];
    const uint64_t end = tpi_rank_of(order, limit.negative ? whole->low : whole->high);
    const uint64_t farthest = tpi_rank_magnitude(order, end);
    const bool away_from_zero = is_max == limit.negative;
    const tpi_rounding rounding = away_from_zero && !limit.inexact ? TPI_UP : TPI_DOWN;
    const bool is_float = tpi_is_float(type);
    const uint64_t magnitude =
        is_float ? tpi_encode(type, limit.size, rounding) : tpi_whole_number(limit.size, rounding);
    const uint64_t step = away_from_zero && limit.inexact;
    *rank = tpi_signed_rank(order, limit.negative, tpi_min(magnitude + step, farthest));
    const bool beyond = magnitude > farthest || step > farthest - magnitude ||
                        (!is_float && limit.size.exponent > 0);
    return !(away_from_zero && beyond);
}

__attribute__((always_inline)) static inline bool make_domain(tp_type type, bound min, bound max,
                                                              bool non_finite, tpi_domain *domain)
{
    const tpi_order order = tpi_order_of(type);
    const tpi_domain *const whole = &whole_domains[type];
    uint64_t low = tpi_rank_of(order, whole->low);
    uint64_t high = tpi_rank_of(order, whole->high);
    /* From +0 to -0 is no contradiction: it is what -x to x gives when x is -0. */
    if (!min.size.significand && !max.size.significand && max.negative && !min.negative) {
        min.negative = true;
        max.negative = false;
    }
    if (!narrow(type, min, false, &low) || !narrow(type, max, true, &high) || low > high)
        return false;
    low = tpi_bits_of(order, low);
    high = tpi_bits_of(order, high);
    *domain = (tpi_domain){type, low != whole->low || high != whole->high,
                           non_finite && tpi_is_float(type), low, high};
    return true;
}

bool tpi_make_domain(tp_type type, long double min, long double max, bool non_finite,
                     tpi_domain *domain)
{
    /* With a constant type, all that its format implies is worked out by the compiler. */
#define MAKE_DOMAIN(id, name, type, is_signed, fraction) \
    case id:                                             \
        return make_domain(id, bound_of(&min), bound_of(&max), non_finite, domain);
    switch (type) {
        TP_TYPES(MAKE_DOMAIN)
    default:
        return false;
    }
}

uint64_t tpi_domain_clamp(const tpi_domain *domain, uint64_t bits)
{
    const tp_type type = domain->type;
    const tpi_order order = tpi_order_of(type);
    bits &= tpi_all_bits(type);
    if (domain->non_finite && tpi_is_float(type) &&
        tpi_magnitude_bits(type, bits) >= tpi_infinity_bits(type))
        return bits;
    return tpi_bits_of(order, tpi_clamp(tpi_rank_of(order, bits), tpi_rank_of(order, domain->low),
                                        tpi_rank_of(order, domain->high)));
}

uint64_t tpi_domain_plain(const tpi_domain *domain)
{
    const tp_type type = domain->type;
    return tpi_domain_clamp(domain, tpi_is_float(type) ? tpi_power_of_two(type, 0) : 1);
}

uint64_t tpi_domain_size(const tpi_domain *domain)
{
    const tp_type type = domain->type;
    const tpi_order order = tpi_order_of(type);
    uint64_t last = tpi_rank_of(order, domain->high) - tpi_rank_of(order, domain->low);
    if (domain->non_finite && tpi_is_float(type))
        last += tpi_binades(type, 2);
    return last + (last != UINT64_MAX);
}
