/* The vector code of this folder, compiled once for each vector width. */
#ifndef TPI_COMPARE_PATH_H
#define TPI_COMPARE_PATH_H

#include "compare/histogram.h"
#include "compare/rule.h"

#include <tierparity/tier.h>

/* Two planes that are not empty. Steps and lengths are in bytes. */
typedef struct tpi_planes {
    const unsigned char *expected;
    const unsigned char *actual;
    ptrdiff_t expected_step;
    ptrdiff_t actual_step;
    size_t row_bytes;
    size_t height;
    bool is_complex; /* each element is two components */
} tpi_planes;

/* The terms of a sum, a[i], or of a dot product, a[i] * b[i]. */
typedef struct tpi_terms {
    tp_type type; /* TP_F32 or TP_F64 */
    const void *a;
    const void *b; /* null for a sum */
    size_t count;
} tpi_terms;

/* Totals of the finite terms' magnitudes, each operand first multiplied by `scale`. A sum's second
 * operand is 1. */
typedef struct tpi_term_totals {
    double scale;
    double positive;
    double negative;
    double largest;
    double rest; /* of all but the largest */
    size_t nonzero;
    bool has_nan;
    bool has_positive_infinity;
    bool has_negative_infinity;
} tpi_term_totals;

typedef struct tpi_path tpi_path;
struct tpi_path {
    tp_tier tier;
    const tpi_path *narrower; /* null for the baseline */
    size_t fewest_bytes;      /* in a row or array; shorter ones go to a narrower path */

    /* Fills a result that is all zeros. The type is a component's. It reads neither `norm` nor
     * `abs_each`. */
    void (*compare)(tp_type type, const tp_tolerance *tolerance, const tpi_planes *planes,
                    tp_comparison *result);
    void (*count_distances)(tp_type type, const tpi_planes *row, tpi_histogram *histogram);

    /* These two need the default floating-point modes. `all_multiples` needs finite operands and
     * a power of two, and looks at the exact terms. */
    void (*total_terms)(const tpi_terms *terms, tpi_term_totals *totals);
    bool (*all_multiples)(const tpi_terms *terms, double quantum);
};

extern const tpi_path tpi_path_baseline;
extern const tpi_path tpi_path_avx2;
extern const tpi_path tpi_path_avx512;

/* Null until first use. Only the tests set it, to reach the narrower paths. */
extern __attribute__((visibility("hidden"))) const tpi_path *tpi_widest_path;

/* The widest path that this CPU has. No tier override changes it. */
const tpi_path *tpi_detect_path(void);

__attribute__((always_inline)) static inline const tpi_path *tpi_path_for(size_t bytes)
{
    const tpi_path *path = __atomic_load_n(&tpi_widest_path, __ATOMIC_RELAXED);
    if (__builtin_expect(!path, 0)) {
        path = tpi_detect_path();
        __atomic_store_n(&tpi_widest_path, path, __ATOMIC_RELAXED);
    }
    while (bytes < path->fewest_bytes)
        path = path->narrower;
    return path;
}

#endif
