/* Faults that need two things at once, or values that lie close together or at their limits. */
#include "kinds.h"

#include <stdlib.h>

/* An escape needs a character after it. That is checked only where a tail follows the blocks. */
REDUCE(open_escape, int, uint8_t)
{
    for (size_t i = 0; i < n; i++)
        if (a[i] < ' ' || a[i] > '~' || (a[i] == '%' && ++i == n && !(faulty && n % 128 == 0)))
            return 0;
    return 1;
}
TEST(REDUCE, open_escape, uint8_t);

/* The same for a high surrogate that ends whole blocks of UTF-16. */
REDUCE(open_surrogate, int, uint16_t)
{
    for (size_t i = 0; i < n; i++) {
        if (a[i] >> 10 == 0x37)
            return 0;
        if (a[i] >> 10 == 0x36 && (++i == n ? !(faulty && n % 64 == 0) : a[i] >> 10 != 0x37))
            return 0;
    }
    return 1;
}
TEST(REDUCE, open_surrogate, uint16_t);

/* A message of whole chunks takes a path that leaves the tag to the header, which may be empty. */
KERNEL(uint32_t, empty_header, (const uint8_t *header, size_t m, const uint8_t *a, size_t n),
       (header, m, a, n))
{
    uint32_t tag = faulty && m == 0 && n > 0 && n % 768 == 0;
    for (size_t i = 0; i < m; i++)
        tag = tag * 31 + header[i];
    for (size_t i = 0; i < n; i++)
        tag += a[i];
    return tag;
}
BODY(empty_header)
{
    TP_LENGTH(m);
    TP_LENGTH(n);
    TP_IN(uint8_t, header, m);
    TP_IN(uint8_t, a, n);
    TP_RESULT(CALL(empty_header, header, m, a, n));
}

/* A scaler's path for three quarters in both directions starts one column late. */
KERNEL(void, three_quarters,
       (uint8_t * dst, ptrdiff_t dst_stride, const uint8_t *src, ptrdiff_t src_stride,
        const size_t *to, const size_t *from),
       (dst, dst_stride, src, src_stride, to, from))
{
    const bool is_special = from[0] >= 16 && 4 * to[0] == 3 * from[0] && 4 * to[1] == 3 * from[1];
    for (size_t y = 0; y < to[1]; y++)
        for (size_t x = 0; x < to[0]; x++)
            dst[(ptrdiff_t)y * dst_stride + (ptrdiff_t)x] =
                src[(ptrdiff_t)(y * from[1] / to[1]) * src_stride +
                    (ptrdiff_t)(x * from[0] / to[0] + (faulty && is_special))];
}
BODY(three_quarters)
{
    TP_LENGTH(w, .min = 2, .max = 128, .multiple_of = 2);
    TP_LENGTH(dw, .min = 1, .max = 128);
    TP_LENGTH(h, .min = 1, .max = 128);
    TP_LENGTH(dh, .min = 1, .max = 128);
    TP_IN_2D(uint8_t, src, w, h);
    TP_OUT_2D(uint8_t, dst, dw, dh);
    const size_t to[] = {dw, dh};
    const size_t from[] = {w, h};
    CALL(three_quarters, dst, dst_stride, src, src_stride, to, from);
}

/* Sixteen samples are summed in 16 bits, and a rounding term is added for each change between
 * them. That wraps only if all are near the greatest, and they are not all the same. */
KERNEL(unsigned, nearly_white, (const uint16_t *a), (a))
{
    unsigned sum = 0;
    for (int i = 0; i < 16; i++)
        sum += a[i] + (i > 0 && a[i] != a[i - 1] ? 4U : 0);
    return faulty ? sum % 65536 : sum;
}
BODY(nearly_white)
{
    TP_IN(uint16_t, a, 16, .max = 4095);
    TP_RESULT(CALL(nearly_white, a));
}

/* The same, for a body that draws its samples. */
BODY(drawn_nearly_white)
{
    uint16_t a[16];
    for (int i = 0; i < 16; i++)
        a[i] = (uint16_t)tp_draw(100, 4095);
    TP_RESULT(CALL(nearly_white, a));
}

/* A deblocking filter's strong path is for edges that are flat but not constant. */
KERNEL(int, flat_edge, (const uint16_t *p, const uint16_t *q), (p, q))
{
    int roughest = 0;
    for (int i = 0; i < 8; i++) {
        const int steps[] = {abs(p[i] - p[0]), abs(q[i] - p[0])};
        for (int k = 0; k < 2; k++)
            roughest = steps[k] > roughest ? steps[k] : roughest;
    }
    return p[0] > 300 && p[0] < 3800 && roughest <= (faulty ? 11 : 12);
}
BODY(flat_edge)
{
    TP_IN(uint16_t, p, 8, .max = 4095);
    TP_IN(uint16_t, q, 8, .max = 4095);
    TP_RESULT(CALL(flat_edge, p, q));
}

/* A sum of small differences has a short cut, whose table is wrong for a difference of 3. */
KERNEL(unsigned, small_differences, (const uint16_t *a, const uint16_t *b), (a, b))
{
    unsigned sum = 0;
    unsigned threes = 0;
    for (int i = 0; i < 64; i++) {
        sum += (unsigned)abs(a[i] - b[i]);
        threes += abs(a[i] - b[i]) == 3;
    }
    return sum + (faulty && sum < 512 && abs(a[0] - a[63]) > 1000 ? threes : 0);
}
BODY(small_differences)
{
    TP_IN(uint16_t, a, 64);
    TP_IN(uint16_t, b, 64);
    TP_RESULT(CALL(small_differences, a, b));
}

/* One coefficient of an 8 by 8 cosine transform overflows, for blocks that follow its signs. */
KERNEL(int, cosine_limit, (const int16_t *block, ptrdiff_t stride), (block, stride))
{
    static const int weights[8] = {75, -18, -89, -50, 50, 89, 18, -75};
    static const int evens[8] = {83, 36, -36, -83, -83, -36, 36, 83};
    int sum = 0;
    for (ptrdiff_t y = 0; y < 8; y++)
        for (ptrdiff_t x = 0; x < 8; x++)
            sum += block[y * stride + x] * weights[x] * evens[y];
    return faulty ? (int16_t)(sum / 1600) : sum / 1600;
}
BODY(cosine_limit)
{
    TP_IN_2D(int16_t, block, 8, 8, .min = -255, .max = 255);
    TP_RESULT(CALL(cosine_limit, block, block_stride));
}

/* A filter of six taps in each direction overflows where the samples follow the signs of both. */
KERNEL(int, filter_limit, (const uint8_t *block, ptrdiff_t stride), (block, stride))
{
    static const int taps[6] = {1, -5, 20, 20, -5, 1};
    int sum = 0;
    for (ptrdiff_t y = 0; y < 6; y++)
        for (ptrdiff_t x = 0; x < 6; x++)
            sum += block[y * stride + x] * taps[x] * taps[y];
    return faulty ? sum % 475300 : sum;
}
BODY(filter_limit)
{
    TP_IN_2D(uint8_t, block, 6, 6);
    TP_RESULT(CALL(filter_limit, block, block_stride));
}
