/* The values that an input may take. */
#ifndef TPI_CORPUS_DOMAIN_H
#define TPI_CORPUS_DOMAIN_H

#include <tierparity/type.h>

typedef struct tpi_domain {
    tp_type type;
    bool bounded;    /* false: every finite value of the type */
    bool non_finite; /* NaNs and infinities too */
    uint64_t low;    /* the bits of the least and the greatest finite value */
    uint64_t high;
} tpi_domain;

/* Every value of a type. */
const tpi_domain *tpi_whole_domain(tp_type type);

/* The values from `min` to `max`, rounded inwards; a NaN bound is absent. A float bound of 0 admits
 * the zero of its own sign, and a range that spans 0 admits both. False if no value is left. */
bool tpi_make_domain(tp_type type, long double min, long double max, bool non_finite,
                     tpi_domain *domain);

/* Narrows a domain of TP_U8 to what a bool may hold. False if no value is left. */
static inline bool tpi_keep_truth_values(tpi_domain *domain)
{
    domain->bounded = true;
    domain->high = domain->high > 0;
    return domain->low <= domain->high;
}

/* `bits` if the domain holds it, else the nearest value that it does hold. */
uint64_t tpi_domain_clamp(const tpi_domain *domain, uint64_t bits);

/* Replaces each of `length` values by the domain's nearest to its opposite. Integers wrap. */
void tpi_domain_negate(const tpi_domain *domain, size_t length, void *out);

/* The value nearest to 1: what the shrinker leaves where the value does not matter. */
uint64_t tpi_domain_plain(const tpi_domain *domain);

/* How many values the domain holds; UINT64_MAX stands for 2^64 too. */
uint64_t tpi_domain_size(const tpi_domain *domain);

#endif
