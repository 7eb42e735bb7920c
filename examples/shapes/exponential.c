/* An expf against its oracle: TP_EXPECT holds every tier, scalar too, to a bound in ULPs. */
#include <math.h>
#include <string.h>
#include <tierparity/criterion.h>

/* The library, for arguments whose result is a normal number. */

enum {
    LANES = 4
};
typedef float floats __attribute__((vector_size(LANES * sizeof(float))));
typedef uint32_t words __attribute__((vector_size(LANES * sizeof(float))));

static void exp_scalar(float *y, const float *x, size_t n)
{
    for (size_t i = 0; i < n; i++)
        y[i] = expf(x[i]);
}

/* e^x is 2^k e^r, where r = x - k ln 2 is small enough for a short Taylor series. */
static floats exp_lanes(floats x)
{
    const float rounder = 0x1.8p23F;
    const float ln2_high = 0x1.62e4p-1F; /* short, so that k times it is exact */
    const float ln2_low = 0x1.7f7d1cp-20F;
    const float log2_e = 0x1.715476p0F;
    const floats shifted = x * log2_e + rounder;
    const floats k = shifted - rounder;
    const floats r = x - k * ln2_high - k * ln2_low;
    floats series = r / 5040 + 1.0F / 720;
    series = series * r + 1.0F / 120;
    series = series * r + 1.0F / 24;
    series = series * r + 1.0F / 6;
    series = series * r + 1.0F / 2;
    return (floats)((words)(series * r * r + r + 1) + ((words)shifted << 23));
}

static void exp_vector(float *y, const float *x, size_t n)
{
    for (size_t i = 0; i < n; i += LANES) {
        const size_t size = (n - i < LANES ? n - i : LANES) * sizeof *x;
        floats lanes = {0};
        memcpy(&lanes, x + i, size);
        lanes = exp_lanes(lanes);
        memcpy(y + i, &lanes, size);
    }
}

TP_KERNEL(exponential, exp_scalar, TP_SSE2(exp_vector), TP_NEON(exp_vector));

/* The test. The tiers need not agree with each other, only with the oracle. */
ParityTest(shapes, exponential, .tiers = "scalar,sse2,neon")
{
    TP_LENGTH(n, .max = 4096);
    TP_IN(float, x, n, .min = -87, .max = 88);
    TP_OUT(float, y, n, .compare = false);
    TP_CALL(exponential, y, x, n);
    for (size_t i = 0; i < n; i++)
        TP_EXPECT(y[i], exp((double)x[i]), .ulp = 1.5);
}
