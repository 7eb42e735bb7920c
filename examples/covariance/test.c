/* One covariance sum, vectorised in two ways. The first test fails on purpose, and the harness
 * shows the smallest block on which the usual kernel differs. The exact kernel passes.
 *
 *     cc -O2 -ffp-contract=off test.c inexact.c $(pkg-config --cflags --libs tierparity) && ./a.out
 */
#include "inexact.h"

#include <tierparity/covariance.h>
#include <tierparity/criterion.h>

ParityTest(covariance, inexact, .tiers = "avx2,neon")
{
    TP_LENGTH(width, .min = 1, .max = 256);
    TP_LENGTH(height, .min = 1, .max = 64);
    TP_IN_2D(float, plane, width + 1, height, .min = 0, .max = 255);
    TP_VALUE(double, mean, .min = 0, .max = 255);
    TP_RESULT(inexact_sum(plane, mean, plane + 1, mean, width, height, plane_stride));
}

ParityTest(covariance, exact)
{
    TP_LENGTH(width, .min = 1, .max = 256);
    TP_LENGTH(height, .min = 1, .max = 64);
    TP_IN_2D(float, plane, width + TP_COVARIANCE_GRID - 1, height, .min = 0, .max = 255);
    TP_IN(double, means, TP_COVARIANCE_GRID, .min = 0, .max = 255);
    TP_OUT(double, sums, TP_COVARIANCE_GRID);
    const tp_covariance_shape shape = {width, height, plane_stride};
    cr_assert_eq(tp_covariance_row(sums, TP_COVARIANCE_GRID, plane, means[0], plane, means, shape),
                 TP_OK);
}
