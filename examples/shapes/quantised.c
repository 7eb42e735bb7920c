/* A quantised dot product: arrays of structs, built with TP_DERIVED from declared values. */
#include <math.h>
#include <string.h>
#include <tierparity/criterion.h>

/* The library. */

enum {
    BLOCK = 32,
    LANES = 8,
    MOST_BLOCKS = 32,
};

typedef struct block {
    tp_f16 scale; /* or _Float16, where the compiler has it */
    int8_t weights[BLOCK];
} block;

static float scale_of(const block *self)
{
    const int exponent = self->scale.bits >> 10 & 31;
    const int fraction = self->scale.bits & 1023;
    const float size =
        exponent ? ldexpf((float)(1024 + fraction), exponent - 25) : (float)fraction * 0x1p-24F;
    return self->scale.bits >> 15 ? -size : size;
}

static void dequantise(float *values, const block *blocks, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const float scale = scale_of(&blocks[i]);
        for (size_t k = 0; k < BLOCK; k++)
            values[i * BLOCK + k] = scale * (float)blocks[i].weights[k];
    }
}

static float dot_scalar(const block *a, const block *b, size_t count)
{
    float total = 0;
    for (size_t i = 0; i < count; i++) {
        int32_t sum = 0;
        for (size_t k = 0; k < BLOCK; k++)
            sum += a[i].weights[k] * b[i].weights[k];
        total += (float)sum * (scale_of(&a[i]) * scale_of(&b[i]));
    }
    return total;
}

typedef int8_t narrow __attribute__((vector_size(LANES)));
typedef int16_t wide __attribute__((vector_size(2 * LANES)));
typedef float floats __attribute__((vector_size(4 * LANES)));

static wide load(const int8_t *from)
{
    narrow weights;
    memcpy(&weights, from, sizeof weights);
    return __builtin_convertvector(weights, wide);
}

/* Two products fit 16 bits, because a quantiser never gives -128. Each lane has a sum of its own.
 */
static float dot_vector(const block *a, const block *b, size_t count)
{
    floats sums = {0};
    for (size_t i = 0; i < count; i++) {
        const float scale = scale_of(&a[i]) * scale_of(&b[i]);
        for (size_t k = 0; k < BLOCK; k += (size_t)2 * LANES) {
            const wide pairs = load(a[i].weights + k) * load(b[i].weights + k) +
                               load(a[i].weights + k + LANES) * load(b[i].weights + k + LANES);
            sums += __builtin_convertvector(pairs, floats) * scale;
        }
    }
    float total = 0;
    for (int lane = 0; lane < LANES; lane++)
        total += sums[lane];
    return total;
}

TP_KERNEL(dot, dot_scalar, TP_SSE2(dot_vector), TP_NEON(dot_vector));

/* The test. Values from TP_IN bring their specials and patterns into the structs. */

static const block *make_blocks(size_t count)
{
    TP_IN(tp_f16, scales, count, .finite = true);
    TP_IN(int8_t, weights, count * BLOCK, .min = -127);
    TP_DERIVED(block, blocks, count);
    for (size_t i = 0; i < count; i++) {
        blocks[i].scale = scales[i];
        memcpy(blocks[i].weights, weights + i * BLOCK, BLOCK);
    }
    tp_seal(blocks);
    return blocks;
}

ParityTest(shapes, quantised_dot, .tiers = "sse2,neon")
{
    TP_LENGTH(count, .max = MOST_BLOCKS);
    const block *const a = make_blocks(count);
    const block *const b = make_blocks(count);
    float x[MOST_BLOCKS * BLOCK];
    float y[MOST_BLOCKS * BLOCK];
    dequantise(x, a, count);
    dequantise(y, b, count);
    TP_RESULT(TP_CALL(dot, a, b, count), .abs = tp_dot_error(x, y, count * BLOCK));
}
