/* The arithmetic of i8 x i8 to i32. Words are unsigned, so that sums wrap. */

typedef int8_t element_i8;
enum {
    terms_i8 = 2,
    HALF_BITS = 16,
};

INLINE VECTOR add_product_i8(bool fused, VECTOR a, VECTOR b, VECTOR sum)
{
    (void)fused;
    return sum + a * b;
}

INLINE VECTOR add_terms_i8(bool fused, VECTOR a, VECTOR b, VECTOR sum)
{
    (void)fused;
    return (VECTOR)ADD_PAIRS(a, b, sum);
}

INLINE MASK less_i8(VECTOR a, VECTOR b)
{
    return (MASK)a < (MASK)b;
}

/* Where a term lies in its word. The two are in memory order, as `dot` widens a row. */
INLINE unsigned shift_of(size_t term)
{
    return (term % terms_i8 == (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)) ? HALF_BITS : 0;
}

/* The last word of an odd depth has one term. */
INLINE uint32_t pack_word_i8(const int8_t *source, ptrdiff_t stride, size_t terms)
{
    const uint32_t second = terms == terms_i8 ? (uint16_t)source[stride] : 0U;
    return (uint32_t)(uint16_t)source[0] << shift_of(0) | second << shift_of(1);
}

INLINE void pack_vector_i8(uint32_t *restrict target, const int8_t *restrict source,
                           ptrdiff_t stride)
{
    uint32_t words[LANES];
    for (size_t lane = 0; lane < LANES; lane++)
        words[lane] = pack_word_i8(source + lane, stride, terms_i8);
    memcpy(target, words, sizeof words);
}

INLINE int64_t clamp(int64_t value, int64_t lowest, int64_t highest)
{
    const int64_t raised = value < lowest ? lowest : value;
    return raised > highest ? highest : raised;
}

/* sum * factor / 2^shift. Adding just under a half rounds every tie down; `up` adds the rest. */
INLINE VECTOR scale(VECTOR sum, VECTOR factor, unsigned shift, tp_matmul_ties ties)
{
    const int64_t rounds = shift != 0;
    const int64_t under_half = ((INT64_C(1) << shift) - 1) >> 1;
    const int64_t by_parity = ties == TP_MATMUL_TIES_EVEN || ties == TP_MATMUL_TIES_ODD;
    const int64_t by_sign = ties == TP_MATMUL_TIES_ZERO || ties == TP_MATMUL_TIES_AWAY;
    const int64_t invert =
        ties == TP_MATMUL_TIES_ODD || ties == TP_MATMUL_TIES_AWAY || ties == TP_MATMUL_TIES_UP;
    int32_t values[LANES];
    int32_t factors[LANES];
    memcpy(values, &sum, sizeof values);
    memcpy(factors, &factor, sizeof factors);
    for (size_t lane = 0; lane < LANES; lane++) {
        const int64_t exact = (int64_t)values[lane] * factors[lane];
        const int64_t up = ((exact >> shift & by_parity) | (exact >> 63 & by_sign)) ^ invert;
        values[lane] =
            (int32_t)clamp((exact + under_half + (up & rounds)) >> shift, INT32_MIN, INT32_MAX);
    }
    memcpy(&sum, values, sizeof values);
    return sum;
}

INLINE void store_saturated(int8_t *target, ptrdiff_t stride, const uint32_t *sums, size_t count)
{
    size_t done = 0;
    for (; stride == 1 && done + LANES <= count; done += LANES) {
        const VECTOR lowest = repeat_i8((uint32_t)INT8_MIN);
        const VECTOR highest = repeat_i8(INT8_MAX);
        VECTOR value = load_i8(sums + done);
        value = choose_i8(less_i8(value, lowest), lowest, value);
        value = choose_i8(less_i8(highest, value), highest, value);
        typedef int8_t bytes __attribute__((vector_size(LANES)));
        const bytes narrow = __builtin_convertvector(value, bytes);
        memcpy(target + done, &narrow, sizeof narrow);
    }
    for (; done < count; done++)
        target[(ptrdiff_t)done * stride] = (int8_t)clamp((int32_t)sums[done], INT8_MIN, INT8_MAX);
}

/* Wrapping sums are the same in any order, so the vectors may run along the row. */
INLINE uint32_t dot(const int8_t *row, const uint32_t *pairs, size_t depth)
{
    typedef int8_t bytes __attribute__((vector_size(LANES * terms_i8)));
    typedef int16_t halves __attribute__((vector_size(sizeof(VECTOR))));
    VECTOR sums = {0};
    size_t done = 0;
    for (; done + sizeof(bytes) <= depth; done += sizeof(bytes)) {
        bytes narrow;
        memcpy(&narrow, row + done, sizeof narrow);
        const VECTOR wide = (VECTOR) __builtin_convertvector(narrow, halves);
        sums = add_terms_i8(false, wide, load_i8(pairs + done / terms_i8), sums);
    }
    uint32_t sum = 0;
    for (size_t lane = 0; lane < LANES; lane++)
        sum += sums[lane];
    for (; done < depth; done++)
        sum += (uint32_t)(row[done] * (int16_t)(pairs[done / terms_i8] >> shift_of(done)));
    return sum;
}

INLINE void matvec_rows_i8(bool fused, uint32_t *sums, const int8_t *rows, ptrdiff_t stride,
                           size_t count, const uint32_t *pairs, size_t depth)
{
    (void)fused;
    for (size_t row = 0; row < count; row++)
        sums[row] = dot(rows + (ptrdiff_t)row * stride, pairs, depth);
}
