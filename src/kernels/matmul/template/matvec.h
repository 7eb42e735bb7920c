/* Multiplies dense rows by a vector, with one row in each lane so that sums keep their order.
 *
 * Hiding the latency of the additions takes up to 32 rows at once. If their stride is a multiple
 * of a large power of two, they compete for one set of the L1 cache. So the rows form groups, each
 * some way behind the one before. Group 0 leads; when it reaches the end it stores its sums, and
 * joins the back of the queue with new rows. */

#define CHAINS ((size_t)(BLOCKS == 4 ? 2 : 4)) /* vectors of sums; group g is in g % CHAINS */
#define GROUPS_PER_VECTOR (LANES > 8 ? 2 : 1)  /* which take its lanes in turn */
#define GROUPS (CHAINS * GROUPS_PER_VECTOR)
#define GROUP_ROWS ((size_t)LANES / GROUPS_PER_VECTOR)
#define CONFLICT_BYTES 1024
#define LAG_BYTES 448 /* seven cache lines, so that no two groups share a set */

typedef struct TYPED(queue) {
    VECTOR sums[CHAINS];
    const WORD *rows[GROUPS];    /* the next term of the group's first row */
    const WORD *factors[GROUPS]; /* and its factor */
} TYPED(queue);

#if GROUPS_PER_VECTOR == 2

/* A chain's factors for LANES terms. From memory, a pair is repeated without a shuffle. */
typedef struct TYPED(factors) {
    uint64_t pairs[2][LANES / 2];
} TYPED(factors);

INLINE void TYPED(fetch_factors)(TYPED(factors) * factors, const WORD *const *sources, size_t p)
{
    const VECTOR first = TYPED(load)(sources[0] + p);
    const VECTOR second = TYPED(load)(sources[CHAINS] + p);
    const VECTOR low = ZIP(first, second, 0);
    const VECTOR high = ZIP(first, second, 1);
    memcpy(factors->pairs[0], &low, sizeof low);
    memcpy(factors->pairs[1], &high, sizeof high);
    __asm__("" : "+m"(*factors));
}

INLINE VECTOR TYPED(factor_at)(const TYPED(factors) * factors, size_t term)
{
    typedef uint64_t pairs __attribute__((vector_size(sizeof(VECTOR))));
    return (VECTOR)(factors->pairs[term / 2 % 2][term / 4 * 2 + term % 2] + (pairs){0});
}

/* Stores the leading group's sums, and returns the vector with the other group in the lead. */
INLINE VECTOR TYPED(store_leader)(WORD *target, VECTOR sums)
{
    typedef uint64_t pairs __attribute__((vector_size(sizeof(VECTOR))));
    typedef uint32_t singles __attribute__((vector_size(sizeof(VECTOR) / 2)));
    const singles leaders = __builtin_convertvector((pairs)sums, singles);
    memcpy(target, &leaders, sizeof leaders);
    return (VECTOR)((pairs)sums >> 32);
}

#else

typedef const WORD *TYPED(factors);

INLINE void TYPED(fetch_factors)(TYPED(factors) * factors, const WORD *const *sources, size_t p)
{
    *factors = sources[0] + p;
}

INLINE VECTOR TYPED(factor_at)(const TYPED(factors) * factors, size_t term)
{
    return TYPED(repeat)((*factors)[term]);
}

INLINE VECTOR TYPED(store_leader)(WORD *target, VECTOR sums)
{
    TYPED(store)(target, sums);
    return (VECTOR){0};
}

#endif

INLINE void TYPED(gather)(VECTOR *columns, const WORD *const *rows, ptrdiff_t stride, size_t p)
{
    UNROLL
    for (size_t i = 0; i < BLOCK_LANES; i++) {
        const WORD *row = rows[i % GROUPS_PER_VECTOR * CHAINS] + p;
        PIN_ADDRESS(row);
        TYPED(gather_blocks)
        (columns + i, row + (ptrdiff_t)(i / GROUPS_PER_VECTOR) * stride,
         BLOCK_LANES / GROUPS_PER_VECTOR * stride);
    }
}

INLINE void TYPED(add_block)(bool fused, VECTOR *sums, VECTOR *columns,
                             const TYPED(factors) * factors, size_t first)
{
    TYPED(transpose_blocks)(columns + first);
    UNROLL
    for (size_t i = 0; i < BLOCK_LANES; i++)
        *sums = TYPED(add_product)(fused, columns[first + i], TYPED(factor_at)(factors, first + i),
                                   *sums);
}

/* Adds COLUMNS_AT_ONCE terms to two neighbouring chains, which take turns. */
INLINE void TYPED(add_columns)(bool fused, TYPED(queue) * queue, size_t chain, ptrdiff_t stride,
                               size_t p)
{
    enum {
        TURNS = 2 * COLUMNS_AT_ONCE / BLOCK_LANES
    };
    VECTOR columns[2][COLUMNS_AT_ONCE];
    TYPED(factors) factors[2];
    UNROLL
    for (size_t i = 0; i < 2; i++)
        TYPED(fetch_factors)(&factors[i], queue->factors + chain + i, p);
    UNROLL
    for (size_t turn = 0; turn < TURNS; turn++) {
        const size_t i = turn % 2;
        const size_t first = turn / 2 * BLOCK_LANES;
        if (first == 0)
            TYPED(gather)(columns[i], queue->rows + chain + i, stride, p);
        TYPED(add_block)(fused, &queue->sums[chain + i], columns[i], &factors[i], first);
    }
}

INLINE void TYPED(advance)(bool fused, TYPED(queue) * queue, ptrdiff_t stride, size_t length)
{
    for (size_t p = 0; p < length; p += COLUMNS_AT_ONCE) {
        UNROLL
        for (size_t pair = 0; pair < CHAINS / 2; pair++)
            TYPED(add_columns)(fused, queue, 2 * pair, stride, p);
    }
}

/* The queue has advanced by `length`. Its leader leaves, and a group with no terms yet joins. */
INLINE void TYPED(rotate)(TYPED(queue) * queue, size_t length, WORD *target, const WORD *rows,
                          const WORD *factors)
{
    const VECTOR rest = TYPED(store_leader)(target, queue->sums[0]);
    UNROLL
    for (size_t i = 0; i < CHAINS; i++)
        queue->sums[i] = i + 1 < CHAINS ? queue->sums[i + 1] : rest;
    UNROLL
    for (size_t i = 0; i < GROUPS; i++) {
        queue->rows[i] = i + 1 < GROUPS ? queue->rows[i + 1] + length : rows;
        queue->factors[i] = i + 1 < GROUPS ? queue->factors[i + 1] + length : factors;
    }
}

/* Adds terms one at a time to a few sums. */
INLINE void TYPED(add_singly)(bool fused, WORD *sums, const WORD *rows, ptrdiff_t stride,
                              size_t count, const WORD *factors, size_t depth)
{
    for (size_t i = 0; depth && i < count; i++) {
        VECTOR sum = TYPED(repeat)(sums[i]);
        for (size_t p = 0; p < depth; p++) {
            const VECTOR term = TYPED(repeat)(rows[(ptrdiff_t)i * stride + (ptrdiff_t)p]);
            sum = TYPED(add_product)(fused, term, TYPED(repeat)(factors[p]), sum);
        }
        sums[i] = sum[0];
    }
}

/* Groups idle while the queue fills and drains, which pays only for many conflicting rows. */
INLINE size_t TYPED(lag)(ptrdiff_t stride, size_t count, size_t body)
{
    if (stride % (CONFLICT_BYTES / WORD_BYTES) != 0 || count <= 2 * GROUPS * GROUP_ROWS)
        return 0;
    return tpi_size_min(LAG_BYTES / WORD_BYTES, body / COLUMNS_AT_ONCE / GROUPS * COLUMNS_AT_ONCE);
}

/* The last group overlaps the one before it, and a group without work repeats the last group. */
INLINE size_t TYPED(first_row)(size_t group, size_t count)
{
    return tpi_size_min(group * GROUP_ROWS, count - GROUP_ROWS);
}

INLINE void TYPED(matvec_rows)(bool fused, WORD *sums, const WORD *rows, ptrdiff_t stride,
                               size_t count, const WORD *factors, size_t depth)
{
    if (count < GROUP_ROWS) {
        memset(sums, 0, count * sizeof *sums);
        TYPED(add_singly)(fused, sums, rows, stride, count, factors, depth);
        return;
    }
    const size_t body = depth - depth % COLUMNS_AT_ONCE;
    const size_t lag = TYPED(lag)(stride, count, body);
    const size_t turns = tpi_size_pieces(count, GROUP_ROWS) + GROUPS;
    TYPED(queue) queue;
    UNROLL
    for (size_t i = 0; i < GROUPS; i++) {
        queue.sums[i % CHAINS] = (VECTOR){0};
        queue.rows[i] = rows;
        queue.factors[i] = factors;
    }
    /* In each turn one group joins. Any GROUPS turns in a row advance by `body`. */
    for (size_t turn = 0; turn < turns; turn++) {
        const size_t length = turn % GROUPS ? lag : turn ? body - (GROUPS - 1) * lag : 0;
        TYPED(advance)(fused, &queue, stride, length);
        const WORD *const tail = queue.rows[0] + length;
        WORD *const done = sums + TYPED(first_row)(turn < GROUPS ? 0 : turn - GROUPS, count);
        TYPED(rotate)
        (&queue, length, done, rows + (ptrdiff_t)TYPED(first_row)(turn, count) * stride, factors);
        if (turn >= GROUPS)
            TYPED(add_singly)(fused, done, tail, stride, GROUP_ROWS, factors + body, depth - body);
    }
}
