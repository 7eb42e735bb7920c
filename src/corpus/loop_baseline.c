/* The loops for any CPU of its architecture: in SSE2, NEON, or plain C. */
#define VECTOR_BYTES 16
#define TARGET
#define LOOP_SET tpi_loops_baseline
#include "corpus/loop_vector.h"

#ifdef __SSE2__
#include <emmintrin.h>

INLINE u64s multiply_halves(u64s a, u64s b)
{
    return (u64s)_mm_mul_epu32((__m128i)a, (__m128i)b);
}

INLINE u16s multiply_high(u16s a, u16s b)
{
    return (u16s)_mm_mulhi_epu16((__m128i)a, (__m128i)b);
}

INLINE u32s narrow_16(u32s vector)
{
    const __m128i extended = (__m128i)((i32s)(vector << 16) >> 16);
    return (u32s)_mm_packs_epi32(extended, extended);
}

INLINE u32s narrow_8(u32s vector)
{
    const __m128i halves = _mm_packs_epi32((__m128i)(vector & UINT8_MAX), _mm_setzero_si128());
    return (u32s)_mm_packus_epi16(halves, halves);
}
#elif defined __ARM_NEON
#include <arm_neon.h>

INLINE u64s multiply_halves(u64s a, u64s b)
{
    return (u64s)vmull_u32(vmovn_u64((uint64x2_t)a), vmovn_u64((uint64x2_t)b));
}

INLINE u16s multiply_high(u16s a, u16s b)
{
    const uint32x4_t front = vmull_u16(vget_low_u16((uint16x8_t)a), vget_low_u16((uint16x8_t)b));
    const uint32x4_t back = vmull_high_u16((uint16x8_t)a, (uint16x8_t)b);
    return (u16s)vuzp2q_u16((uint16x8_t)front, (uint16x8_t)back);
}

INLINE u32s narrow_16(u32s vector)
{
    return (u32s)vuzp1q_u16((uint16x8_t)vector, (uint16x8_t)vector);
}

INLINE u32s narrow_8(u32s vector)
{
    const uint8x16_t halves = (uint8x16_t)narrow_16(vector);
    return (u32s)vuzp1q_u8(halves, halves);
}
#else
INLINE u64s multiply_halves(u64s a, u64s b)
{
    return (a & UINT32_MAX) * (b & UINT32_MAX);
}

INLINE u16s multiply_high(u16s a, u16s b)
{
    for (size_t lane = 0; lane < sizeof a / sizeof a[0]; lane++)
        a[lane] = (uint16_t)((uint32_t)a[lane] * b[lane] >> 16);
    return a;
}

INLINE u32s narrow_16(u32s vector)
{
    return (u32s)(u16s){(uint16_t)vector[0], (uint16_t)vector[1], (uint16_t)vector[2],
                        (uint16_t)vector[3]};
}

INLINE u32s narrow_8(u32s vector)
{
    return (u32s)(u8s){(uint8_t)vector[0], (uint8_t)vector[1], (uint8_t)vector[2],
                       (uint8_t)vector[3]};
}
#endif

INLINE u32s gather_32(const uint64_t *table, u32s index)
{
    return (u32s){(uint32_t)table[index[0]], (uint32_t)table[index[1]], (uint32_t)table[index[2]],
                  (uint32_t)table[index[3]]};
}

INLINE u64s gather_64(const uint64_t *table, u64s index)
{
    return (u64s){table[index[0]], table[index[1]]};
}

typedef const uint64_t *alphabet;
#define load_alphabet_32(letters) (letters)
#define load_alphabet_64(letters) (letters)
#define pick_32(letters, index) gather_32(*(letters), index)
#define pick_64(letters, index) gather_64(*(letters), index)
#define store_part store_piecewise
#define leave_vectors() (void)0

#include "corpus/loop_set.h"
