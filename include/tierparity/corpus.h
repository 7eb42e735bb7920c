/* Corpora: the special encodings of each type, and a seeded fill. */
#ifndef TIERPARITY_CORPUS_H
#define TIERPARITY_CORPUS_H

#include "type.h"

/* No type has more specials than this. */
#define TP_MAX_SPECIALS 160

/* Sets `count` to the number of a type's specials, and writes them to `out` as elements of that
 * type. They are distinct, and those that break most code come first. A complex type has each of
 * its component's specials once as a real and once as an imaginary part. Fails with
 * TP_ERROR_ARGUMENT for an unknown type or a null pointer, and with TP_ERROR_SIZE, having set only
 * `count`, if it exceeds `capacity`. `out` may be null if `capacity` is 0. */
TP_API tp_status tp_specials(tp_type type, void *out, size_t capacity, size_t *count);

typedef enum tp_fill_kind {
    /* Uniform in the bounds. Floats without bounds have either sign, and magnitudes from 1/4 to 4.
     * A float bound beyond 2^32 counts as none. */
    TP_FILL_ORDINARY,
    TP_FILL_BITS,     /* every encoding equally likely */
    TP_FILL_SPECIALS, /* specials, the bounds, and powers of two with their neighbours */
} tp_fill_kind;

/* They bound each component. Both ends are included, and rounded inwards. An end that is infinite
 * or NaN is absent. */
typedef struct tp_bounds {
    long double min;
    long double max;
    bool non_finite; /* NaNs and infinities too, unless the fill is ordinary */
} tp_bounds;

/* All zeros is an ordinary fill with seed 0. */
typedef struct tp_fill_options {
    tp_fill_kind kind;
    uint64_t seed;           /* different seeds give independent values */
    size_t first;            /* the position of out[0] in the seed's sequence */
    const tp_bounds *bounds; /* null admits every encoding */
} tp_fill_options;

/* Writes `count` elements. Each depends only on the type, kind, seed, bounds and its position: not
 * on how the sequence is cut into calls, the CPU, the compiler or the floating-point mode. Null
 * options are the default. Fails with TP_ERROR_ARGUMENT for an unknown type or kind, a null array,
 * or bounds that hold no value of the type; and with TP_ERROR_SIZE if the last position is beyond
 * that of any array. */
TP_API tp_status tp_fill(tp_type type, void *out, size_t count, const tp_fill_options *options);

#endif
