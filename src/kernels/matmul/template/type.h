/* One tier's code for one type. It takes TYPE, WORD, WORD_BYTES and, for floats alone, FMA. */

#define TYPED(name) JOIN(name, TYPE)
#define VECTOR TYPED(vector)
#define MASK TYPED(mask)
#define LANES (VECTOR_BYTES ? VECTOR_BYTES / WORD_BYTES : 1)

enum {
    TYPED(lanes) = LANES
};
typedef WORD VECTOR __attribute__((vector_size(LANES * WORD_BYTES)));
typedef __typeof__((VECTOR){0} < (VECTOR){0}) MASK;

INLINE VECTOR TYPED(load)(const WORD *source)
{
    VECTOR value;
    memcpy(&value, source, sizeof value);
    return value;
}

INLINE void TYPED(store)(WORD *target, VECTOR value)
{
    memcpy(target, &value, sizeof value);
}

INLINE VECTOR TYPED(repeat)(WORD value)
{
    /* Unlike adding zero, this keeps the sign of a zero. */
    return value - (VECTOR){0};
}

INLINE VECTOR TYPED(choose)(MASK mask, VECTOR where_set, VECTOR elsewhere)
{
    return (VECTOR)((mask & (MASK)where_set) | (~mask & (MASK)elsewhere));
}

#ifdef FMA
#include "float.h"
#else
#include "integer.h"
#endif

#include "finish.h"
#include "multiply.h"
#include "pack.h"

/* The form is a constant in each function, so that no inner loop tests it. */
#define DEFINE_CODE(name, fused)                                                                 \
    TARGET static void JOIN(multiply, name)(const tpi_matmul_tile *tile)                         \
    {                                                                                            \
        TYPED(multiply_tile)(fused, tile);                                                       \
    }                                                                                            \
    TARGET static void JOIN(finish, name)(                                                       \
        const tpi_matmul_tile *tile, const tpi_matmul_target *target, size_t row, size_t column) \
    {                                                                                            \
        TYPED(finish_tile)(fused, tile, target, row, column);                                    \
    }                                                                                            \
    TARGET static void JOIN(matvec, name)(void *sums, const void *rows, ptrdiff_t stride,        \
                                          size_t count, const void *factors, size_t depth)       \
    {                                                                                            \
        TYPED(matvec_rows)(fused, sums, rows, stride, count, factors, depth);                    \
    }                                                                                            \
    static const tpi_matmul_code JOIN(code, name) = {                                            \
        .element_size = sizeof(TYPED(element)),                                                  \
        .word_size = WORD_BYTES,                                                                 \
        .terms = TYPED(terms),                                                                   \
        .lanes = LANES,                                                                          \
        .multiply = JOIN(multiply, name),                                                        \
        .finish = JOIN(finish, name),                                                            \
        .pack = TYPED(pack),                                                                     \
        .matvec = JOIN(matvec, name),                                                            \
    }

#ifdef FMA
DEFINE_CODE(JOIN(TYPE, fused), true);
DEFINE_CODE(JOIN(TYPE, unfused), false);
#else
DEFINE_CODE(TYPE, false);
#endif

#undef TYPE
#undef WORD
#undef WORD_BYTES
#undef FMA
