/* What each tier's code offers to the frame.
 *
 * Vectors always run along the rows of C, so the frame transposes a product where that suits. A
 * word is an element of the sums, and of packed panels: a float, a double or 32 bits. */
#ifndef TPI_MATMUL_KERNEL_H
#define TPI_MATMUL_KERNEL_H

#include <tierparity/matmul.h>

enum {
    TPI_MATMUL_ALIGNMENT = 64,
    TPI_MATMUL_TILE_BYTES = 8192, /* holds any tile, and a long run of a matrix-vector product */
};

/* The operands of one tile, or of several above one another. Strides count words. */
typedef struct tpi_matmul_tile {
    size_t rows;
    size_t columns; /* rounded up to whole vectors, in `b`, `start` and `sums` */
    size_t depth;   /* in words */
    tp_matmul_input a;
    ptrdiff_t ahead; /* the bytes to the next panel of A, if that is worth fetching early; or 0 */
    const void *b;
    ptrdiff_t b_stride;
    const void *start; /* the sums so far, or null for zeros */
    ptrdiff_t start_stride;
    void *sums;
    ptrdiff_t sums_stride;
} tpi_matmul_tile;

/* Where finished sums go, and the steps on their way. */
typedef struct tpi_matmul_target {
    tp_matmul_output c;
    tp_matmul_store store;
    const tp_matmul_step *steps;
    size_t step_count;
    bool transposed; /* `c` already is; the steps' operands are not */
} tpi_matmul_target;

typedef struct tp_matmul_code_ {
    size_t element_size; /* of A and B */
    size_t word_size;
    size_t terms; /* of a sum, in each packed word */
    size_t lanes; /* words in a vector */

    void (*multiply)(const tpi_matmul_tile *tile);

    /* Applies the steps to the tile's sums, in place, and stores them in C from (row, column). */
    void (*finish)(const tpi_matmul_tile *tile, const tpi_matmul_target *target, size_t row,
                   size_t column);

    /* Cuts a depth x extent matrix into panels of `width` columns, one after the other, each in
     * row-major order. The last is padded with zeros as far as a kernel reads it. */
    void (*pack)(void *panels, size_t width, tp_matmul_input source, size_t depth, size_t extent);

    /* Multiplies `count` dense rows of elements by one of words. */
    void (*matvec)(void *sums, const void *rows, ptrdiff_t stride, size_t count,
                   const void *factors, size_t depth);
} tpi_matmul_code;

typedef enum tpi_matmul_arithmetic {
    TPI_MATMUL_F32_FUSED,
    TPI_MATMUL_F32_UNFUSED,
    TPI_MATMUL_F64_FUSED,
    TPI_MATMUL_F64_UNFUSED,
    TPI_MATMUL_I8,
    TPI_MATMUL_ARITHMETICS
} tpi_matmul_arithmetic;

/* One tier's kernels: `shapes` of them for each arithmetic in turn. */
typedef struct tpi_matmul_family {
    const tp_matmul_kernel *kernels;
    size_t shapes;
} tpi_matmul_family;

extern const tpi_matmul_family tpi_matmul_scalar;
extern const tpi_matmul_family tpi_matmul_sse2;
extern const tpi_matmul_family tpi_matmul_avx2;
extern const tpi_matmul_family tpi_matmul_avx512;
extern const tpi_matmul_family tpi_matmul_neon;

static inline bool tpi_matmul_is_for_vectors(const tp_matmul_kernel *kernel)
{
    return kernel->columns == 1;
}

/* The tile as the code sees it: a matrix-vector kernel's lies on its side. */
static inline size_t tpi_matmul_height(const tp_matmul_kernel *kernel)
{
    return tpi_matmul_is_for_vectors(kernel) ? 1 : kernel->rows;
}

static inline size_t tpi_matmul_width(const tp_matmul_kernel *kernel)
{
    return tpi_matmul_is_for_vectors(kernel) ? kernel->rows : kernel->columns;
}

#endif
