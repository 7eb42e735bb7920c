/* A suite that passes. */
#include "kernels.h"

#include <tierparity/criterion.h>

ParityTest(vec, add)
{
    TP_LENGTH(n);
    TP_IN(float, a, n);
    TP_IN(float, b, n);
    TP_OUT(float, sum, n, .may_alias = a);
    vec_add(sum, a, b, n);
}

ParityTest(vec, dot, .tiers = "sse2,avx2,neon")
{
    TP_LENGTH(n);
    TP_IN(float, a, n);
    TP_IN(float, b, n);
    TP_RESULT(vec_dot(a, b, n), .abs = tp_dot_error(a, b, n));
}
