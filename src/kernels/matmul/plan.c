/* Decides how a valid job runs. */
#include "plan.h"

#include "panels.h"
#include "threads.h"

enum {
    FIRST_LEVEL_BYTES = 32 << 10, /* the usual L1 cache, at its smallest */
    THREAD_THRESHOLD = 1 << 21,
    SHORTEST_EDGE = 16, /* a thinner product waits for memory, so it costs as much as this */

    /* With few panels of A the time goes into fetching B, which is quickest along a few of its
     * rows at a time. */
    STREAMING_PANELS = 1, /* B is read in place */
    STREAMING_DEPTH = 32,
    STREAMING_VECTOR_DEPTH = 16,
    SHALLOW_PANELS = 8,
    SHALLOW_DEPTH = 128,

    PANELS_FOR_OWN_COPY = 17, /* a chunk this tall repays packing B for itself */
};

/* An axis of one element may have any stride. */
static tp_matmul_input normalised(tp_matmul_input matrix, size_t rows, size_t columns)
{
    matrix.row_stride = rows == 1 ? 1 : matrix.row_stride;
    matrix.column_stride = columns == 1 ? 1 : matrix.column_stride;
    return matrix;
}

static inline void describe(tpi_matmul_operand *operand, const tp_matmul_job *job,
                            tp_matmul_side side, const tpi_matmul_code *code, size_t width)
{
    const bool is_a = side == TP_MATMUL_A;
    const tp_matmul_panels *const panels = is_a ? job->packed_a : job->packed_b;
    operand->extent = is_a ? job->m : job->n;
    operand->source =
        normalised(is_a ? tpi_matmul_transposed(job->a) : job->b, job->k, operand->extent);
    operand->width = width;
    operand->count = tpi_size_pieces(operand->extent, width);
    operand->panel_bytes = tpi_matmul_panel_bytes(code, width, job->k);
    operand->access = panels || job->k == 0 ? TPI_READ_PACKED : TPI_PACK_FIRST;
    operand->packed = panels ? panels->words : job->c.data; /* without depth, nothing is read */
}

static void orient(tpi_matmul_plan *plan, const tp_matmul_job *job, tpi_matmul_choice choice)
{
    const bool transposed = choice.transposed;
    plan->code = choice.kernel->code_;
    plan->depth = job->k;
    describe(&plan->a, job, transposed ? TP_MATMUL_B : TP_MATMUL_A, plan->code,
             tpi_matmul_height(choice.kernel));
    describe(&plan->b, job, transposed ? TP_MATMUL_A : TP_MATMUL_B, plan->code,
             tpi_matmul_width(choice.kernel));
    tp_matmul_input c = normalised(tpi_matmul_as_input(job->c), job->m, job->n);
    c = transposed ? tpi_matmul_transposed(c) : c;
    plan->target = (tpi_matmul_target){
        .c = {job->c.data, c.row_stride, c.column_stride},
        .store = job->store,
        .steps = job->steps,
        .step_count = job->step_count,
        .transposed = transposed,
    };
    plan->stores_plain =
        c.column_stride == 1 && job->step_count == 0 && job->store == TP_MATMUL_STORE_SUM;
}

/* Whether the operand lies within a span that the L1 cache holds. */
static bool is_small(const tpi_matmul_plan *plan, const tpi_matmul_operand *operand)
{
    const size_t span = (plan->depth - 1) * tpi_size_of_stride(operand->source.row_stride) +
                        (operand->extent - 1) * tpi_size_of_stride(operand->source.column_stride);
    return span * plan->code->element_size < FIRST_LEVEL_BYTES;
}

/* A copy pays only if it is read often enough, and the original is slower to read. */
static void choose_in_place(tpi_matmul_plan *plan, const tp_matmul_kernel *kernel)
{
    tpi_matmul_operand *const a = &plan->a;
    tpi_matmul_operand *const b = &plan->b;
    plan->is_matvec = tpi_matmul_is_for_vectors(kernel) && a->extent == 1 &&
                      b->access == TPI_PACK_FIRST && b->source.row_stride == 1;
    if (plan->is_matvec)
        b->access = TPI_READ_IN_PLACE;
    if (!(kernel->packings & 1U << TP_MATMUL_IN_PLACE))
        return;
    if (a->access == TPI_PACK_FIRST &&
        (a->source.row_stride == 1 || (!plan->is_matvec && is_small(plan, a))))
        a->access = TPI_READ_IN_PLACE;
    if (b->access == TPI_PACK_FIRST && b->source.column_stride == 1 &&
        (a->count <= STREAMING_PANELS || is_small(plan, b)))
        b->access = TPI_READ_IN_PLACE;
}

static size_t pass_depth(const tpi_matmul_plan *plan, tpi_caches caches)
{
    const tpi_matmul_operand *const b = &plan->b;
    if (b->access != TPI_READ_PACKED && b->source.column_stride == 1 && b->count > 1 &&
        plan->a.count <= SHALLOW_PANELS && !is_small(plan, b)) {
        if (b->access != TPI_READ_IN_PLACE)
            return SHALLOW_DEPTH;
        return plan->a.extent == 1 ? STREAMING_VECTOR_DEPTH : STREAMING_DEPTH;
    }
    const size_t passes = tpi_size_pieces(tpi_size_add(plan->a.panel_bytes, b->panel_bytes),
                                          tpi_block_budget(caches));
    return passes > 1 ? tpi_size_align(tpi_size_pieces(plan->depth, passes), plan->code->lanes)
                      : plan->depth;
}

static void choose_blocks(tpi_matmul_plan *plan, const tp_matmul_tuning *tuning, tpi_caches caches)
{
    const size_t depth = tuning->depth ? tuning->depth : pass_depth(plan, caches);
    plan->pass_depth = plan->is_matvec
                           ? plan->depth
                           : tpi_size_min(tpi_size_align(depth, plan->code->terms), plan->depth);
    const tpi_panel_bytes panel = {
        .a = tpi_matmul_panel_bytes(plan->code, plan->a.width, plan->pass_depth),
        .b = tpi_matmul_panel_bytes(plan->code, plan->b.width, plan->pass_depth),
    };
    const size_t block = tuning->block ? tuning->block : tpi_block_edge(caches, panel);
    const size_t outer_block =
        tuning->outer_block ? tuning->outer_block
                            : tpi_outer_block_edge(caches, panel, plan->a.count, plan->b.count);
    plan->blocking = (tpi_blocking){
        .block = block,
        .outer_block = tpi_size_max(outer_block, block),
        /* The outer loop's panel is the one that stays in the L1 cache. */
        .column_outer =
            tuning->order ? tuning->order == TP_MATMUL_COLUMN_OUTER : panel.b <= FIRST_LEVEL_BYTES,
    };
}

static void choose_threads(tpi_matmul_plan *plan, const tp_matmul_job *job)
{
    const size_t area =
        tpi_size_multiply(tpi_size_max(job->m, SHORTEST_EDGE), tpi_size_max(job->n, SHORTEST_EDGE));
    const size_t work = tpi_size_multiply(area, tpi_size_max(job->k, 1));
    const size_t threshold =
        job->tuning.thread_threshold ? job->tuning.thread_threshold : THREAD_THRESHOLD;
    size_t threads = 1;
    if (work >= threshold)
        threads = tpi_size_min(tpi_matmul_thread_limit(job->threads) - 1, work / threshold) + 1;
    plan->grid = tpi_chunk_grid_for(plan->a.count, plan->b.count, threads);
    plan->threads = tpi_size_min(threads, plan->grid.down * plan->grid.across);
}

/* A block's panels are still in the L2 cache when they are used, but each chunk and each outer
 * block that is below another would pack them again. */
static bool packs_by_block(const tpi_matmul_plan *plan)
{
    return plan->b.access == TPI_PACK_FIRST &&
           plan->grid.chunk_rows <= plan->blocking.outer_block &&
           (plan->grid.down == 1 || plan->grid.chunk_rows >= PANELS_FOR_OWN_COPY);
}

static void plan_fetching(tpi_matmul_plan *plan, tpi_caches caches)
{
    const tpi_matmul_operand *const a = &plan->a;
    plan->a_step = (ptrdiff_t)a->panel_bytes;
    if (a->access == TPI_READ_IN_PLACE && a->count > 1)
        plan->a_step = (ptrdiff_t)(a->width * plan->code->element_size) * a->source.column_stride;
    plan->a_spills = plan->b.count > 1 && a->count > 1 &&
                     tpi_size_multiply(a->count, a->panel_bytes) > caches.second_level / 2;
}

static size_t claim(tpi_matmul_plan *plan, size_t count, size_t bytes)
{
    const size_t offset = plan->memory_bytes;
    plan->memory_bytes =
        tpi_size_add(offset, tpi_size_align(tpi_size_multiply(count, bytes), TPI_MATMUL_ALIGNMENT));
    return offset;
}

static void lay_out_memory(tpi_matmul_plan *plan)
{
    tpi_matmul_operand *const b = &plan->b;
    const size_t padded = tpi_size_align(b->extent, plan->code->lanes);
    size_t own_panels = 0;
    if (b->access == TPI_PACK_BY_BLOCK)
        own_panels = tpi_size_min(plan->blocking.block, plan->grid.chunk_columns);
    else if (b->access == TPI_READ_IN_PLACE && !plan->is_matvec)
        own_panels = padded != b->extent;
    const size_t panel_bytes = tpi_matmul_panel_bytes(plan->code, b->width, plan->pass_depth);
    plan->thread_bytes =
        tpi_size_align(tpi_size_multiply(own_panels, panel_bytes), TPI_MATMUL_ALIGNMENT);

    const bool c_holds_sums = plan->stores_plain && padded == b->extent;
    plan->partial_stride = plan->pass_depth < plan->depth && !c_holds_sums ? padded : 0;

    plan->memory_bytes = 0;
    plan->a.offset =
        claim(plan, plan->a.access == TPI_PACK_FIRST ? plan->a.count : 0, plan->a.panel_bytes);
    b->offset = b->access == TPI_PACK_FIRST ? claim(plan, b->count, b->panel_bytes)
                                            : claim(plan, plan->threads, plan->thread_bytes);
    plan->partial_offset =
        claim(plan, plan->a.extent, tpi_size_multiply(plan->partial_stride, plan->code->word_size));
}

void tpi_matmul_make_plan(tpi_matmul_plan *plan, const tp_matmul_job *job, tpi_matmul_choice choice,
                          tpi_caches caches)
{
    orient(plan, job, choice);
    choose_in_place(plan, choice.kernel);
    choose_blocks(plan, &job->tuning, caches);
    choose_threads(plan, job);
    if (packs_by_block(plan))
        plan->b.access = TPI_PACK_BY_BLOCK;
    plan_fetching(plan, caches);
    lay_out_memory(plan);
}
