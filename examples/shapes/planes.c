/* A filter over three planes with one stride, whose vector tier needs padding. */
#include <string.h>
#include <tierparity/criterion.h>

/* The library. Each output pixel is the mean of two pixels of the frame and two of the one before.
 */

enum {
    LANES = 8
};

static void blend_scalar(uint8_t *dst, const uint8_t *now, const uint8_t *before, ptrdiff_t stride,
                         size_t w, size_t h)
{
    for (ptrdiff_t row = 0; h-- > 0; row += stride)
        for (ptrdiff_t i = row; i < row + (ptrdiff_t)w; i++)
            dst[i] = (uint8_t)((now[i] + now[i + 1] + before[i] + before[i + 1] + 2) / 4);
}

typedef uint8_t pixels __attribute__((vector_size(LANES)));
typedef uint16_t sums __attribute__((vector_size(2 * LANES)));

static sums load(const uint8_t *from)
{
    pixels row;
    memcpy(&row, from, sizeof row);
    return __builtin_convertvector(row, sums);
}

/* It loads whole vectors, but stores only the row's own pixels. */
static void blend_vector(uint8_t *dst, const uint8_t *now, const uint8_t *before, ptrdiff_t stride,
                         size_t w, size_t h)
{
    for (ptrdiff_t row = 0; h-- > 0; row += stride)
        for (size_t x = 0; x < w; x += LANES) {
            const ptrdiff_t i = row + (ptrdiff_t)x;
            const sums sum =
                load(now + i) + load(now + i + 1) + load(before + i) + load(before + i + 1);
            const pixels mean = __builtin_convertvector((sum + 2) / 4, pixels);
            memcpy(dst + i, &mean, w - x < LANES ? w - x : LANES);
        }
}

TP_KERNEL(blend, blend_scalar, TP_SSE2(blend_vector), TP_NEON(blend_vector));

/* The test. Only the tier that needs padding gets it, so an over-read by any other still shows. */
#define PADDING (tp_current_tier() == TP_TIER_SCALAR ? 0 : LANES - 1)

ParityTest(shapes, three_planes, .tiers = "sse2,neon")
{
    TP_LENGTH(w, .max = 128);
    TP_LENGTH(h, .max = 16);
    TP_OUT_2D(uint8_t, dst, w, h, .negative_stride = true);
    TP_IN_2D(uint8_t, now, w + 1, h, .stride_of = dst, .padding = PADDING);
    TP_IN_2D(uint8_t, before, w + 1, h, .stride_of = dst, .padding = PADDING);
    TP_CALL(blend, dst, now, before, dst_stride, w, h);
}
