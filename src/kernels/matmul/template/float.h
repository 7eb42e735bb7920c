/* The arithmetic of float and double. */

typedef WORD TYPED(element);
enum {
    TYPED(terms) = 1
};

INLINE VECTOR TYPED(add_product)(bool fused, VECTOR a, VECTOR b, VECTOR sum)
{
    if (fused)
        return FMA(a, b, sum);
#if VECTOR_BYTES
    VECTOR product = a * b;
#else
    WORD product = a[0] * b[0];
#endif
    TPI_PIN(product);
    return sum + product;
}

INLINE VECTOR TYPED(add_terms)(bool fused, VECTOR a, VECTOR b, VECTOR sum)
{
    return TYPED(add_product)(fused, a, b, sum);
}

INLINE MASK TYPED(less)(VECTOR a, VECTOR b)
{
    return a < b;
}

INLINE WORD TYPED(pack_word)(const WORD *source, ptrdiff_t stride, size_t terms)
{
    (void)stride;
    (void)terms;
    return *source;
}

INLINE void TYPED(pack_vector)(WORD *target, const WORD *source, ptrdiff_t stride)
{
    (void)stride;
    TYPED(store)(target, TYPED(load)(source));
}

#include "transpose.h"

#include "matvec.h"
