/* An FFT, whose tiers order their butterflies differently: an error relative to the largest bin. */
#include <complex.h>
#include <math.h>
#include <tierparity/criterion.h>

/* The library. Lengths are powers of two. */

enum {
    LONGEST = 256
};
static float complex twiddles[LONGEST / 2];

static void fill_twiddles(void)
{
    for (int k = 0; k < LONGEST / 2; k++)
        twiddles[k] = (float complex)cexp(-2 * acos(-1) * I * k / LONGEST);
}

static void decimate_in_time(float complex *out, const float complex *in, size_t n, size_t step)
{
    if (n == 1) {
        out[0] = in[0];
        return;
    }
    decimate_in_time(out, in, n / 2, 2 * step);
    decimate_in_time(out + n / 2, in + step, n / 2, 2 * step);
    for (size_t k = 0; k < n / 2; k++) {
        const float complex odd = out[n / 2 + k] * twiddles[k * (LONGEST / n)];
        out[n / 2 + k] = out[k] - odd;
        out[k] += odd;
    }
}

static void fft_scalar(float complex *out, const float complex *in, size_t n)
{
    decimate_in_time(out, in, n, 1);
}

/* Stockham's order, whose inner loop runs over neighbours and so suits vectors. */
static void fft_vector(float complex *out, const float complex *in, size_t n)
{
    float complex scratch[LONGEST];
    float complex *to = __builtin_ctzl(n) % 2 ? out : scratch;
    for (size_t run = 1; run < n; run *= 2, in = to, to = to == out ? scratch : out)
        for (size_t first = 0; first < n / 2; first += run)
            for (size_t i = first; i < first + run; i++) {
                to[first + i] = in[i] + in[n / 2 + i];
                to[first + run + i] = (in[i] - in[n / 2 + i]) * twiddles[first * (LONGEST / n)];
            }
}

TP_KERNEL(fft, fft_scalar, TP_SSE2(fft_vector), TP_NEON(fft_vector));

/* The test. Every bin has the rounding errors of the largest one, and .abs covers underflow. */
ParityTest(shapes, fft, .tiers = "sse2,neon", .init = fill_twiddles)
{
    TP_CHOICE(size_t, n, 2, 4, 8, 16, 32, 64, 128, LONGEST);
    TP_IN(float complex, in, n, .min = -1e6, .max = 1e6);
    TP_OUT(float complex, out, n, .norm = 2e-6, .abs = 1e-42);
    TP_CALL(fft, out, in, n);
}
