/* Operations on a vector of VECTOR_BYTES, whose lanes are `size` bytes wide. The size is a constant
 * once a caller is inlined, so each becomes an instruction or two. A test gives all ones in the
 * lanes where it holds. */
#ifndef TPI_COMPARE_VECTOR_LANES_H
#define TPI_COMPARE_VECTOR_LANES_H

#include "base/element.h"

#ifdef __SSE2__
#include <immintrin.h>
#elif defined __ARM_NEON
#include <arm_neon.h>
#endif

/* With no optimiser to fold the sizes, forced inlining would only multiply the code. */
#ifdef __OPTIMIZE__
#define INLINE PATH_TARGET __attribute__((always_inline)) static inline
#else
#define INLINE PATH_TARGET static inline
#endif
#define OUTLINE PATH_TARGET __attribute__((noinline)) static
#define UNROLLED _Pragma("GCC unroll 8")

#define VECTOR_OF(lane) lane __attribute__((vector_size(VECTOR_BYTES)))
typedef VECTOR_OF(uint8_t) lanes_u8;
typedef VECTOR_OF(uint16_t) lanes_u16;
typedef VECTOR_OF(uint32_t) lanes_u32;
typedef VECTOR_OF(uint64_t) lanes_u64;
typedef VECTOR_OF(int8_t) lanes_i8;
typedef VECTOR_OF(int16_t) lanes_i16;
typedef VECTOR_OF(int32_t) lanes_i32;
typedef VECTOR_OF(int64_t) lanes_i64;
typedef VECTOR_OF(float) lanes_f32;
typedef VECTOR_OF(double) lanes_f64;
typedef lanes_u64 vector;

#define AS_LANES(lanes, a, operator, b) ((vector)((lanes)(a) operator(lanes)(b)))
#define INTEGERS(kind, size, a, operator, b)                    \
    ((size) == 1   ? AS_LANES(lanes_##kind##8, a, operator, b)  \
     : (size) == 2 ? AS_LANES(lanes_##kind##16, a, operator, b) \
     : (size) == 4 ? AS_LANES(lanes_##kind##32, a, operator, b) \
                   : AS_LANES(lanes_##kind##64, a, operator, b))
#define REALS(size, a, operator, b) \
    ((size) == 4 ? AS_LANES(lanes_f32, a, operator, b) : AS_LANES(lanes_f64, a, operator, b))

#if defined __SSE2__ && VECTOR_BYTES == 16
#define IS_SSE2 1
#define X86(operation, ...) _mm_##operation(__VA_ARGS__)
typedef __m128i native;
#elif VECTOR_BYTES == 32
#define IS_SSE2 0
#define X86(operation, ...) _mm256_##operation(__VA_ARGS__)
typedef __m256i native;
#elif VECTOR_BYTES == 64
#define IS_SSE2 0
#define X86(operation, ...) _mm512_##operation(__VA_ARGS__)
typedef __m512i native;
#else
#define IS_SSE2 0
#endif

INLINE vector splat(size_t size, uint64_t bits)
{
    if (size == 1)
        return (vector)((lanes_u8){0} + (uint8_t)bits);
    if (size == 2)
        return (vector)((lanes_u16){0} + (uint16_t)bits);
    return size == 4 ? (vector)((lanes_u32){0} + (uint32_t)bits) : (vector){0} + bits;
}

INLINE vector all_if(bool condition)
{
    return splat(8, -(uint64_t)condition);
}

INLINE vector choose(vector test, vector yes, vector no)
{
    return (test & yes) | (~test & no);
}

INLINE vector plus(size_t size, vector a, vector b)
{
    return INTEGERS(u, size, a, +, b);
}

INLINE vector minus(size_t size, vector a, vector b)
{
    return INTEGERS(u, size, a, -, b);
}

/* SSE2 compares no 64-bit lanes, and compilers fall back to scalar code for it. */
INLINE vector is_negative(size_t size, vector a)
{
    if (IS_SSE2 && size == 8)
        return (vector)((lanes_i64)a >> 63);
    return INTEGERS(i, size, a, <, (vector){0});
}

INLINE vector is_equal(size_t size, vector a, vector b)
{
    if (IS_SSE2 && size == 8)
        return is_negative(size, ~(a ^ b) & ((a ^ b) - 1));
    return INTEGERS(u, size, a, ==, b);
}

/* a > b, unsigned. */
INLINE vector is_above(size_t size, vector a, vector b)
{
    if (IS_SSE2 && size == 8)
        return is_negative(size, choose(a ^ b, a, b - a));
    return INTEGERS(u, size, a, >, b);
}

/* The same, and cheaper, where no top bit is set. */
INLINE vector is_larger(size_t size, vector a, vector b)
{
    if (IS_SSE2 && size == 8)
        return is_negative(size, b - a);
    return INTEGERS(i, size, a, >, b);
}

/* Unsigned. */
INLINE vector maximum(size_t size, vector a, vector b)
{
#ifdef __SSE2__
    if (size == 1)
        return (vector)X86(max_epu8, (native)a, (native)b);
#if IS_SSE2
    if (size == 2)
        return plus(size, (vector)X86(subs_epu16, (native)a, (native)b), b);
#else
    if (size == 2)
        return (vector)X86(max_epu16, (native)a, (native)b);
    if (size == 4)
        return (vector)X86(max_epu32, (native)a, (native)b);
#endif
#if VECTOR_BYTES == 64
    return (vector)X86(max_epu64, (native)a, (native)b);
#endif
#elif defined __ARM_NEON
    if (size == 1)
        return (vector)vmaxq_u8((uint8x16_t)a, (uint8x16_t)b);
    if (size == 2)
        return (vector)vmaxq_u16((uint16x8_t)a, (uint16x8_t)b);
    if (size == 4)
        return (vector)vmaxq_u32((uint32x4_t)a, (uint32x4_t)b);
#endif
    return choose(is_above(size, a, b), a, b);
}

/* Of signed lanes; the result is unsigned. */
INLINE vector absolute(size_t size, vector a)
{
#if VECTOR_BYTES > 16
    if (size == 2)
        return (vector)X86(abs_epi16, (native)a);
    if (size == 4)
        return (vector)X86(abs_epi32, (native)a);
#endif
#if VECTOR_BYTES == 64
    if (size == 8)
        return (vector)X86(abs_epi64, (native)a);
#endif
    const vector negative = is_negative(size, a);
    return minus(size, a ^ negative, negative);
}

/* These two are for doubles that are not NaN. */
INLINE lanes_f64 larger_real(lanes_f64 a, lanes_f64 b)
{
#ifdef __SSE2__
    return X86(max_pd, a, b);
#elif defined __ARM_NEON
    return vmaxq_f64(a, b);
#else
    return (lanes_f64)choose((vector)(a > b), (vector)a, (vector)b);
#endif
}

INLINE lanes_f64 smaller_real(lanes_f64 a, lanes_f64 b)
{
#ifdef __SSE2__
    return X86(min_pd, a, b);
#elif defined __ARM_NEON
    return vminq_f64(a, b);
#else
    return (lanes_f64)choose((vector)(a < b), (vector)a, (vector)b);
#endif
}

/* Half a vector of floats, as doubles. */
INLINE lanes_f64 load_widened(const void *floats)
{
#if VECTOR_BYTES == 64
    return _mm512_cvtps_pd(_mm256_castsi256_ps(_mm256_loadu_si256(floats)));
#elif VECTOR_BYTES == 32
    return _mm256_cvtps_pd(_mm_castsi128_ps(_mm_loadu_si128(floats)));
#elif IS_SSE2
    return _mm_cvtps_pd(_mm_castsi128_ps(_mm_loadu_si64(floats)));
#elif defined __ARM_NEON
    return vcvt_f64_f32(vreinterpret_f32_u8(vld1_u8(floats)));
#else
    float pair[2];
    memcpy(pair, floats, sizeof pair);
    return (lanes_f64){(double)pair[0], (double)pair[1]};
#endif
}

/* A test as an integer, with FLAGS_PER_BYTE bits for each byte, the lowest first. */
#ifdef __ARM_NEON
#define FLAGS_PER_BYTE 4
#else
#define FLAGS_PER_BYTE 1
#endif
INLINE uint64_t flags_of(vector test)
{
#if VECTOR_BYTES == 64
    return _mm512_movepi8_mask((native)test);
#elif defined __SSE2__
    return (uint32_t)X86(movemask_epi8, (native)test);
#elif defined __ARM_NEON
    return vget_lane_u64(vreinterpret_u64_u8(vshrn_n_u16((uint16x8_t)test, 4)), 0);
#else
    /* Byte k keeps only bit k, and the product adds all eight up in the top byte. */
    const vector flags = (test & UINT64_C(0x8040201008040201)) * UINT64_C(0x0101010101010101) >> 56;
    return flags[0] | flags[1] << 8;
#endif
}

INLINE bool any_bit(vector a)
{
#if VECTOR_BYTES == 64
    return _mm512_test_epi32_mask((native)a, (native)a);
#elif VECTOR_BYTES == 32
    return !_mm256_testz_si256((native)a, (native)a);
#elif IS_SSE2
    return flags_of(is_equal(1, a, (vector){0})) != 0xffff;
#elif defined __ARM_NEON
    return ((vector)vpmaxq_u32((uint32x4_t)a, (uint32x4_t)a))[0];
#else
    return a[0] | a[1];
#endif
}

INLINE size_t count_lanes(size_t size, uint64_t flags)
{
    return (size_t)__builtin_popcountll(flags) / (size * FLAGS_PER_BYTE);
}

/* Takes the lowest lane out of flags that are not 0, and returns its index. */
INLINE size_t pop_lane(size_t size, uint64_t *flags)
{
    const size_t bit = (size_t)__builtin_ctzll(*flags);
    *flags ^= ((UINT64_C(1) << (size * FLAGS_PER_BYTE)) - 1) << bit;
    return bit / (size * FLAGS_PER_BYTE);
}

/* Unsigned. */
INLINE uint64_t largest_lane(size_t size, vector a)
{
    UNROLLED
    for (size_t bytes = 4; bytes >= size; bytes /= 2)
        a = maximum(size, a, a << (8 * bytes));
    uint64_t largest = 0;
    UNROLLED
    for (size_t word = 0; word < VECTOR_BYTES / 8; word++)
        largest = a[word] > largest ? a[word] : largest;
    return largest >> (64 - 8 * size);
}

#endif
