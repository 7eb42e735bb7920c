/* The suite that soaked.sh soaks. Its faults are too rare for the plan. */
#include "base/random.h"
#include "plugin/subjects.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    RARITY_BITS = 26
};

/* Each word of the stream is made from the key and its place, as in a cipher. */
static inline uint64_t stream(uint64_t key, size_t i)
{
    return tpi_random(key, i);
}

static void encrypt(uint8_t *out, const uint8_t *in, size_t n, uint64_t key)
{
    for (size_t i = 0; i < n; i++)
        out[i] = in[i] ^ (uint8_t)stream(key, i);
}

static void encrypt_wrongly(uint8_t *out, const uint8_t *in, size_t n, uint64_t key)
{
    for (size_t i = 0; i < n; i++)
        out[i] = in[i] ^ (uint8_t)stream(key, i) ^ (stream(key, i) >> (64 - RARITY_BITS) == 12345);
}

static void encrypt_again(uint8_t *out, const uint8_t *in, size_t n, uint64_t key)
{
    for (size_t i = n; i-- > 0;)
        out[i] = in[i] ^ (uint8_t)stream(key, i);
}
PAIR(rare, encrypt, encrypt_wrongly);
PAIR(right, encrypt, encrypt_again);

#define ENCRYPT_WITH(kernel)   \
    TP_LENGTH(n, .max = 4096); \
    TP_VALUE(uint64_t, key);   \
    TP_IN(uint8_t, in, n);     \
    TP_OUT(uint8_t, out, n);   \
    TP_CALL(kernel, out, in, n, key)

ParityTest(bad, value, .tiers = "scalar," VECTOR)
{
    ENCRYPT_WITH(rare);
}

/* Bulk cases have none of these three. */
ParityTest(bad, combination, .tiers = VECTOR)
{
    TP_LENGTH(n, .max = 300);
    TP_IN(int32_t, in, n);
    TP_OUT(int32_t, out, n);
    copy(out, in, n);
    if (on_vector_tier() && n == 77 && (uintptr_t)in % 64 == 20 && in[40] == INT32_MIN)
        out[0] ^= 1;
}

/* A process runs the fixture once, so with SOAK_MARK the script can tell that a slice has begun. */
static void leave_mark(void)
{
    const char *const path = getenv("SOAK_MARK");
    FILE *const mark = path ? fopen(path, "a") : NULL;
    if (mark) {
        fputs("started\n", mark);
        fclose(mark);
    }
}

ParityTest(good, cipher, .tiers = VECTOR, .init = leave_mark)
{
    ENCRYPT_WITH(right);
}

ParityTest(good, modes, .tiers = VECTOR, .flush_to_zero = true, .rounding_modes = true)
{
    TP_EACH(int, shift, 0, 2);
    TP_LENGTH(width, .max = 64);
    TP_LENGTH(height, .max = 8);
    TP_IN_2D(float, in, width, height);
    TP_OUT_2D(float, out, width, height);
    tp_assume(width != 5);
    (void)tp_current_tier();
    for (ptrdiff_t y = 0; y < (ptrdiff_t)height; y++)
        for (ptrdiff_t x = 0; x < (ptrdiff_t)width; x++)
            out[y * out_stride + x] = in[y * in_stride + x] * (float)(3 << shift);
}

ParityTest(finite, choices, .tiers = VECTOR)
{
    TP_EACH(int, i, 0, 9);
    TP_RESULT(i + 0 * (int)tp_current_tier());
}

ParityTest(finite, plain, .tiers = VECTOR)
{
    cr_assert(on_vector_tier());
}

ParityTest(endless, plan, .tiers = VECTOR, .init = leave_mark)
{
    (void)tp_current_tier();
    pause();
}
