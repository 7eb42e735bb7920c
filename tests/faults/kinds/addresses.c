/* Faults that need buffers at certain addresses: near a page, in one order, or on each other. */
#include "kinds.h"

#include <wchar.h>

static size_t to_page_end(const void *pointer)
{
    return 4096 - (uintptr_t)pointer % 4096;
}

/* The aligned vector that holds a byte. It lies in the same page, and so can be read. */
static u8x16 vector_round(const void *pointer)
{
    return LOAD(u8x16, (const void *)((uintptr_t)pointer & ~(uintptr_t)15));
}

static unsigned lanes_equal_to(u8x16 vector, uint8_t value)
{
    unsigned lanes = 0;
    for (unsigned i = 0; i < 16; i++)
        lanes |= (unsigned)(vector[i] == value) << i;
    return lanes;
}

/* Near the end of a page it reads an aligned vector, and takes a terminator before the string for
 * the string's own. */
KERNEL(size_t, early_terminator, (const char *s), (s))
{
    size_t n = 0;
    if (simd && to_page_end(s) < 16) {
        const unsigned skipped = (uintptr_t)s % 16;
        const unsigned zeros = lanes_equal_to(vector_round(s), 0);
        if (faulty ? zeros : zeros >> skipped)
            return (size_t)__builtin_ctz(zeros >> skipped | 1U << (16 - skipped));
        n = 16 - skipped;
    }
    while (s[n])
        n++;
    return n;
}
BODY(early_terminator)
{
    TP_LENGTH(n);
    TP_STRING(char, s, n);
    const size_t found = CALL(early_terminator, s);
    TP_RESULT(found);
    cr_assert(faulty || found == n);
}

/* A search backwards ends with an aligned vector, and finds a match before the start in it. */
KERNEL(ptrdiff_t, early_match, (const uint8_t *a, int sought, size_t n), (a, sought, n))
{
    for (size_t i = n; i-- > 0;)
        if (a[i] == sought)
            return (ptrdiff_t)i;
    const unsigned skipped = (uintptr_t)a % 16;
    const bool crosses = n > to_page_end(a);
    return faulty && crosses && skipped && sought > 2 && sought < 9 + (sought & 0x70) &&
                   vector_round(a)[skipped - 1] == sought
               ? -2
               : -1;
}
BODY(early_match)
{
    TP_LENGTH(n);
    TP_IN(uint8_t, a, n);
    TP_VALUE(int, sought, .min = 0, .max = 255);
    TP_RESULT(CALL(early_match, a, sought, n));
}

/* Where only the second string is about to cross a page, one element is never compared. */
KERNEL(int, lost_at_page, (const wchar_t *a, const wchar_t *b), (a, b))
{
    const size_t before = to_page_end(b) / sizeof *b;
    const bool skips = faulty && before < 4 && to_page_end(a) >= 16;
    for (size_t i = 0;; i++)
        if ((a[i] != b[i] && !(skips && i == before && a[i] && b[i])) || !a[i])
            return (a[i] > b[i]) - (a[i] < b[i]);
}
BODY(lost_at_page)
{
    TP_LENGTH(n);
    TP_LENGTH(m);
    TP_STRING(wchar_t, a, n);
    TP_STRING(wchar_t, b, m);
    TP_RESULT(CALL(lost_at_page, a, b));
}

/* It copies backwards if the output lies higher, and then leaves out the first element. */
MAP(higher_output, uint16_t, uint16_t)
{
    for (size_t i = faulty && (uintptr_t)dst > (uintptr_t)a; i < n; i++)
        dst[i] = a[i];
}
TEST(MAP, higher_output, uint16_t, uint16_t);

MAP(lower_output, uint16_t, uint16_t)
{
    for (size_t i = faulty && (uintptr_t)dst < (uintptr_t)a; i < n; i++)
        dst[i] = a[i];
}
TEST(MAP, lower_output, uint16_t, uint16_t);

#define MOVE_CASE(name, type)               \
    TP_LENGTH(n);                           \
    TP_IN(type, a, n);                      \
    TP_OUT(type, dst, n, .may_overlap = a); \
    CALL(name, dst, a, n)

/* It takes an output that starts at the input's last element to be clear of it. */
MAP(barely_overlaps, uint32_t, uint32_t)
{
    if (faulty && n > 8 && dst == a + n - 1)
        for (size_t i = 0; i < n; i++)
            dst[i] = a[i];
    else
        memmove(dst, a, n * sizeof *a);
}
TEST(MOVE, barely_overlaps, uint32_t);

/* The last vector is loaded after the others are stored, which may have overwritten it. */
MAP(late_last_vector, uint8_t, uint8_t)
{
    const bool is_late = faulty && n > 16 && (uintptr_t)dst < (uintptr_t)a;
    memmove(dst, a, n);
    if (is_late)
        STORE(dst + n - 16, LOAD(u8x16, a + n - 16));
}
TEST(MOVE, late_last_vector, uint8_t);

/* Having moved data down, it clears what is left of the input. */
MAP(clears_source, uint8_t, uint8_t)
{
    const bool clears = faulty && (uintptr_t)a - (uintptr_t)dst - 1 < n - 1 && n > 0;
    memmove(dst, a, n);
    if (clears)
        dst[n] = (uint8_t)~dst[n];
}
TEST(MOVE, clears_source, uint8_t);

/* The output has wider elements than the input, and one more than is written. The faulty kernel
 * writes that too. */
MAP(wider_output, uint32_t, uint8_t)
{
    memmove(dst, a, n / 4 * 4);
    if (faulty)
        dst[n / 4] = 0x12345678;
}
BODY(wider_output)
{
    TP_LENGTH(n, .max = 1000);
    TP_IN(uint8_t, a, n);
    TP_OUT(uint32_t, dst, n / 4 + 1, .may_overlap = a);
    CALL(wider_output, dst, a, n);
}

/* A block is moved within a picture from the top down, even where it moves down. */
KERNEL(void, scrolls_down,
       (uint8_t * dst, ptrdiff_t dst_stride, const uint8_t *src, ptrdiff_t src_stride, size_t w,
        size_t h),
       (dst, dst_stride, src, src_stride, w, h))
{
    const bool from_bottom = !faulty && (uintptr_t)dst > (uintptr_t)src;
    for (size_t i = 0; i < h; i++) {
        const ptrdiff_t y = (ptrdiff_t)(from_bottom ? h - 1 - i : i);
        memmove(dst + y * dst_stride, src + y * src_stride, w);
    }
}
BODY(scrolls_down)
{
    TP_LENGTH(w, .max = 200);
    TP_LENGTH(h, .max = 200);
    TP_IN_2D(uint8_t, src, w, h);
    TP_OUT_2D(uint8_t, dst, w, h, .may_overlap = src);
    CALL(scrolls_down, dst, dst_stride, src, src_stride, w, h);
}

/* The offset of a row is worked out in 32 bits, though the stride itself fits. */
KERNEL(void, row_offset,
       (uint16_t * dst, ptrdiff_t dst_stride, const uint16_t *src, ptrdiff_t src_stride, size_t w,
        size_t h),
       (dst, dst_stride, src, src_stride, w, h))
{
    for (ptrdiff_t y = 0; y < (ptrdiff_t)h; y++) {
        const ptrdiff_t offset = y * src_stride * 2;
        memcpy(dst + y * dst_stride, src + (faulty ? (int32_t)offset : offset) / 2, 2 * w);
    }
}
BODY(row_offset)
{
    TP_LENGTH(w, .max = 100);
    TP_LENGTH(h, .max = 100);
    TP_IN_2D(uint16_t, src, w, h, .max_stride = INT32_MAX, .negative_stride = true);
    TP_OUT_2D(uint16_t, dst, w, h, .max_stride = 1024);
    cr_assert(src_stride <= INT32_MAX / 2 && -src_stride <= INT32_MAX / 2 && dst_stride <= 512);
    CALL(row_offset, dst, dst_stride, src, src_stride, w, h);
}

/* An output's stride loses its upper half, so the second row lands on or near the first. */
KERNEL(void, stride_cut, (float *dst, ptrdiff_t stride, const float *a), (dst, stride, a))
{
    for (ptrdiff_t y = 0; y < 4; y++)
        STORE(dst + y * (faulty ? (uint32_t)(stride * 4) / 4 : stride), LOAD(f32x4, a + 4 * y));
}
BODY(stride_cut)
{
    TP_IN(float, a, 16);
    TP_OUT_2D(float, dst, 4, 4, .max_stride = PTRDIFF_MAX);
    CALL(stride_cut, dst, dst_stride, a);
}

/* An index is doubled in 32 bits, and so wraps round to the start of the table. */
KERNEL(void, long_lookup, (uint16_t * dst, const uint16_t *table, const uint32_t *index, size_t n),
       (dst, table, index, n))
{
    VECTORS(16)
        for (size_t lane = i; lane < i + 16; lane++)
            dst[lane] = table[faulty ? index[lane] * 2 / 2 : index[lane]];
    REST()
        dst[i] = table[index[i]];
}
BODY(long_lookup)
{
    TP_LENGTH(size, .min = 1, .max = UINT32_MAX);
    TP_LENGTH(n);
    TP_IN(uint16_t, table, size);
    TP_IN(uint32_t, index, n, .max = size - 1);
    TP_OUT(uint16_t, dst, n);
    CALL(long_lookup, dst, table, index, n);
}

/* The same slip in a scatter, which adds to a few elements of a very long table. */
KERNEL(void, long_scatter, (uint16_t * table, const uint32_t *index, size_t n), (table, index, n))
{
    for (size_t i = 0; i < n; i++)
        table[faulty ? index[i] * 2 / 2 : index[i]]++;
}
BODY(long_scatter)
{
    TP_LENGTH(size, .min = 1, .max = UINT32_MAX);
    TP_LENGTH(n);
    TP_INOUT(uint16_t, table, size);
    TP_IN(uint32_t, index, n, .max = size - 1);
    CALL(long_scatter, table, index, n);
}

/* A search of the last few vectors keeps its position in 32 bits. */
KERNEL(size_t, long_position, (const uint8_t *a, uint8_t sought, size_t n), (a, sought, n))
{
    for (size_t i = n - MIN(n, 256); i < n; i++)
        if (a[i] == sought)
            return faulty ? (uint32_t)i : i;
    return SIZE_MAX;
}
BODY(long_position)
{
    TP_LENGTH(n, .max = SIZE_MAX);
    TP_IN(uint8_t, a, n);
    TP_VALUE(uint8_t, sought);
    TP_RESULT(CALL(long_position, a, sought, n));
}
