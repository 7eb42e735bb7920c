/* A suite that finds a bug. */
#include "kernels.h"

#include <tierparity/criterion.h>

ParityTest(vec, max)
{
    TP_LENGTH(n);
    TP_IN(float, a, n);
    TP_IN(float, b, n);
    TP_OUT(float, out, n);
    vec_max(out, a, b, n);
}
