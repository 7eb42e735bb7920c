/* Patterns: the ways in which a case fills its inputs.
 *
 * An element is a pure function of the recipe, the domain, the operand, the count and its index. It
 * is the same on every tier, compiler, architecture and floating-point mode, and always within the
 * domain. Records and replay tokens depend on that: a change here needs a new generator version.
 * A new pattern needs none, if it goes at the end of the list. */
#ifndef TPI_CORPUS_PATTERN_H
#define TPI_CORPUS_PATTERN_H

#include "corpus/domain.h"

enum {
    TPI_GENERATOR_VERSION = 1,
    /* A prime that no domain's number of specials exceeds. Rarer values that do not fit, and every
     * power of two with its neighbours, are left to the patterns that pick at random. */
    TPI_SPECIAL_PERIOD = 97,
    /* TPI_SPECIALS has this many densities: all elements, then one in 4, 16, 64 and 256. */
    TPI_SPECIAL_DENSITIES = 5,
};

typedef enum tpi_pattern {
    /* tpi_domain_plain everywhere. */
    TPI_PLAIN,
    /* Floats with full significands, uniform in the bounds, or of either sign and near 1 where the
     * bounds are absent or vast. Integers uniform in the bounds. */
    TPI_ORDINARY,
    /* Magnitudes spread evenly over many powers of two, short of overflow in a product. */
    TPI_WIDE,
    /* Every encoding equally likely. */
    TPI_BITS,
    /* Values with few significant bits: whole numbers, halves, short decimals, small integers. */
    TPI_ROUND,
    /* Specials picked at random; `phase` picks how thinly they lie among ordinary values. */
    TPI_SPECIALS,
    /* Special number index + phase, modulo TPI_SPECIAL_PERIOD. */
    TPI_WALK,
    /* Any TPI_SPECIAL_PERIOD^2 consecutive values of index + phase give any two operands every
     * ordered pair of specials. */
    TPI_PAIRS,
    /* One special throughout, picked by the seed. */
    TPI_CONSTANT,
    /* The greatest value throughout, or the least where bit `operand` % 8 of `phase` is set. */
    TPI_EXTREME,
    /* The least and the greatest value, at random or alternating in blocks. */
    TPI_EXTREMES_MIXED,
    /* Two to four values, so that ties abound. */
    TPI_ALPHABET,
    /* Runs of one value, each from one element to several vectors long. */
    TPI_RUNS,
    /* Rising for an even phase and falling for an odd one. */
    TPI_SORTED,
    /* Large terms that cancel, near and far apart, among small ones. */
    TPI_CANCELLING,
    /* Every order of summing the elements, or the products of two operands, is exact. No element
     * is 0 where the count allows; else the first and last 256 (64 for bf16) and a scattering
     * between are not. */
    TPI_EXACT,
    /* The domain's value number (index + phase) / divisor, modulo its size. The finite values come
     * first, in rising order. */
    TPI_EXHAUSTIVE,
    /* The value of TPI_EXTREME, or at times either end, less a little noise or less one bit. */
    TPI_NEAR_EXTREME,
    /* One ordinary value, which all operands share, plus noise of one to six bits. */
    TPI_NEAR_CONSTANT,
    /* The least and the greatest value, by the signs of a filter's taps, or of a basis function of
     * a cosine or Walsh-Hadamard transform. Rows and columns each have such signs. */
    TPI_SIGNS,
    TPI_PATTERN_COUNT
} tpi_pattern;

typedef struct tpi_recipe {
    tpi_pattern pattern;
    uint64_t seed;
    uint64_t phase;
    uint64_t divisor; /* TPI_EXHAUSTIVE only */
    size_t width;     /* of a plane, for TPI_SIGNS; 0 for an array */
    uint32_t operand; /* operands with different numbers get independent values */
    /* No subnormals, and no magnitudes whose products are: they stall some CPUs. TPI_EXHAUSTIVE,
     * and a domain that has nothing greater, ignore this. */
    bool avoid_subnormals;
} tpi_recipe;

/* Writes elements `first` to `first + length` of an input of `count` elements to `out`. */
void tpi_generate(const tpi_recipe *recipe, const tpi_domain *domain, size_t count, size_t first,
                  size_t length, void *out);

/* Extends the first `period` bytes of `out` to `size` bytes. */
void tpi_repeat(unsigned char *out, size_t period, size_t size);

/* The domain's special number `index`, modulo how many it has. Its own bounds are among them. */
uint64_t tpi_special(const tpi_domain *domain, uint64_t index);

#endif
