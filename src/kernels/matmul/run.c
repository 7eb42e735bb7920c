/* Carries out a job: packs the shared panels, then takes each chunk through its passes. */
#include "run.h"

#include "check.h"
#include "panels.h"
#include "plan.h"
#include "threads.h"

#include <stdlib.h>

typedef struct product {
    tpi_matmul_plan plan;
    char *memory;
} product;

/* One thread's place in one chunk. */
typedef struct worker {
    const tpi_matmul_plan *plan;
    char *memory;
    char *own_panels;
    size_t own_first; /* which panels of B those are, in this pass */
    size_t own_end;
    tpi_tiles chunk;
    size_t first_term;
    size_t terms;
    size_t first_word;
    tpi_matmul_tile tile;
    _Alignas(TPI_MATMUL_ALIGNMENT) char sums[TPI_MATMUL_TILE_BYTES];
} worker;

static void pack(const tpi_matmul_code *code, const tpi_matmul_operand *operand, char *target,
                 size_t first, size_t end, size_t first_term, size_t terms)
{
    const size_t column = first * operand->width;
    code->pack(target, operand->width,
               tpi_matmul_from(operand->source, first_term, column, code->element_size), terms,
               tpi_size_min(end * operand->width, operand->extent) - column);
}

/* Packs one thread's share of each operand that all of them read. */
static void pack_share(const void *context, size_t share, size_t thread)
{
    (void)thread;
    const product *const self = context;
    const tpi_matmul_plan *const plan = &self->plan;
    const tpi_matmul_operand *const operands[] = {&plan->a, &plan->b};
    for (size_t i = 0; i < sizeof operands / sizeof *operands; i++) {
        const tpi_matmul_operand *const operand = operands[i];
        const size_t each = tpi_size_pieces(operand->count, plan->threads);
        const size_t first = share * each;
        if (operand->access != TPI_PACK_FIRST || first >= operand->count)
            continue;
        char *const target = self->memory + operand->offset + first * operand->panel_bytes;
        pack(plan->code, operand, target, first, first + each, 0, plan->depth);
    }
}

/* The part of a fully packed panel that belongs to this pass. */
static const char *packed_panel(const worker *self, const tpi_matmul_operand *operand, size_t index)
{
    const char *const panels =
        operand->access == TPI_READ_PACKED ? operand->packed : self->memory + operand->offset;
    return panels + index * operand->panel_bytes +
           self->first_word * operand->width * self->plan->code->word_size;
}

static tp_matmul_input panel_in_place(const worker *self, const tpi_matmul_operand *operand,
                                      size_t index)
{
    return tpi_matmul_from(operand->source, self->first_term, index * operand->width,
                           self->plan->code->element_size);
}

/* The walk enters a block of columns at its first, and leaves it for good. */
static const char *own_panel(worker *self, size_t index)
{
    const tpi_matmul_plan *const plan = self->plan;
    if (index < self->own_first || index >= self->own_end) {
        self->own_first = index;
        self->own_end = index + tpi_size_min(plan->blocking.block, self->chunk.column_end - index);
        pack(plan->code, &plan->b, self->own_panels, index, self->own_end, self->first_term,
             self->terms);
    }
    return self->own_panels +
           (index - self->own_first) * self->tile.depth * plan->b.width * plan->code->word_size;
}

static inline tp_matmul_input panel_of_a(const worker *self, size_t index)
{
    const tpi_matmul_operand *const a = &self->plan->a;
    if (a->access == TPI_READ_IN_PLACE)
        return tpi_matmul_transposed(panel_in_place(self, a, index));
    return (tp_matmul_input){packed_panel(self, a, index), 1, (ptrdiff_t)a->width};
}

static tp_matmul_input panel_of_b(worker *self, size_t index, bool whole_vectors)
{
    const tpi_matmul_operand *const b = &self->plan->b;
    if (b->access == TPI_READ_IN_PLACE && whole_vectors)
        return panel_in_place(self, b, index);
    const bool shared = b->access == TPI_READ_PACKED || b->access == TPI_PACK_FIRST;
    const char *const words = shared ? packed_panel(self, b, index) : own_panel(self, index);
    return (tp_matmul_input){words, (ptrdiff_t)b->width, 1};
}

/* Where sums wait for the next pass. They are stored whole, so the pause changes no bit. */
static tp_matmul_output partial_sums(const worker *self)
{
    const tpi_matmul_plan *const plan = self->plan;
    if (!plan->partial_stride)
        return plan->target.c;
    return (tp_matmul_output){self->memory + plan->partial_offset, (ptrdiff_t)plan->partial_stride,
                              1};
}

static char *word_at(tp_matmul_output words, size_t row, size_t column, const tpi_matmul_code *code)
{
    const ptrdiff_t offset = (ptrdiff_t)row * words.row_stride + (ptrdiff_t)column;
    return (char *)words.data + offset * (ptrdiff_t)code->word_size;
}

/* Sets up the operands of a tile, apart from its rows. Returns whether it has whole vectors. */
static bool find_operands(worker *self, size_t a_index, size_t b_index)
{
    const tpi_matmul_plan *const plan = self->plan;
    tpi_matmul_tile *const tile = &self->tile;
    tile->columns = tpi_size_min(plan->b.width, plan->b.extent - b_index * plan->b.width);
    const bool whole_vectors = (tile->columns & (plan->code->lanes - 1)) == 0;
    const tp_matmul_input b = panel_of_b(self, b_index, whole_vectors);
    tile->a = panel_of_a(self, a_index);
    tile->b = b.data;
    tile->b_stride = b.row_stride;
    /* A block's first column is the one that brings A into the L2 cache. */
    const bool looks_ahead =
        plan->a_spills && (b_index - self->chunk.column) % plan->blocking.block == 0;
    tile->ahead = looks_ahead ? plan->a_step : 0;
    return whole_vectors;
}

/* Sums go straight to a matrix, or to the worker's own tile to be finished. */
static void run_tiles(void *context, size_t a_index, size_t a_end, size_t b_index)
{
    worker *const self = context;
    const tpi_matmul_plan *const plan = self->plan;
    const tpi_matmul_code *const code = plan->code;
    tpi_matmul_tile *const tile = &self->tile;
    const bool whole_vectors = find_operands(self, a_index, b_index);
    const bool is_last = self->first_term + self->terms == plan->depth;
    const bool needs_finish = is_last && !(plan->stores_plain && whole_vectors);
    const tp_matmul_output partial = partial_sums(self);
    const tp_matmul_output result = is_last ? plan->target.c : partial;
    tile->start_stride = partial.row_stride;
    tile->sums_stride = needs_finish ? (ptrdiff_t)plan->b.width : result.row_stride;

    const size_t column = b_index * plan->b.width;
    const size_t end = tpi_size_min(a_end * plan->a.width, plan->a.extent);
    const bool all_at_once = !needs_finish && plan->a.access == TPI_READ_IN_PLACE;
    for (size_t row = a_index * plan->a.width;; row += tile->rows) {
        tile->rows = all_at_once ? end - row : tpi_size_min(plan->a.width, end - row);
        tile->start = self->first_term ? word_at(partial, row, column, code) : NULL;
        tile->sums = needs_finish ? self->sums : word_at(result, row, column, code);
        code->multiply(tile);
        if (needs_finish)
            code->finish(tile, &plan->target, row, column);
        if (row + tile->rows == end)
            return;
        tile->a.data = (const char *)tile->a.data + plan->a_step;
    }
}

static void walk_chunk(worker *self)
{
    const tpi_matmul_plan *const plan = self->plan;
    do {
        self->terms = tpi_size_min(plan->pass_depth, plan->depth - self->first_term);
        self->tile.depth = tpi_matmul_words(plan->code, self->terms);
        self->own_first = 0;
        self->own_end = 0;
        tpi_walk(self->chunk, plan->blocking, run_tiles, self);
        self->first_term += self->terms;
        self->first_word += self->tile.depth;
    } while (self->first_term < plan->depth);
}

/* The matrix-vector path takes as many tiles at once as there is room for. */
static void matvec_chunk(worker *self)
{
    const tpi_matmul_plan *const plan = self->plan;
    const tpi_matmul_code *const code = plan->code;
    const size_t longest = sizeof self->sums / code->word_size;
    const size_t end = tpi_size_min(self->chunk.column_end * plan->b.width, plan->b.extent);
    for (size_t column = self->chunk.column * plan->b.width; column < end; column += longest) {
        const tpi_matmul_tile run = {
            .rows = 1,
            .columns = tpi_size_min(longest, end - column),
            .sums = self->sums,
        };
        const tp_matmul_input b = tpi_matmul_from(plan->b.source, 0, column, code->element_size);
        code->matvec(run.sums, b.data, b.column_stride, run.columns, panel_of_a(self, 0).data,
                     plan->depth);
        code->finish(&run, &plan->target, 0, column);
    }
}

static void run_chunk(const void *context, size_t index, size_t thread)
{
    const product *const shared = context;
    const tpi_matmul_plan *const plan = &shared->plan;
    worker self; /* an initialiser would clear the sums too */
    self.plan = plan;
    self.memory = shared->memory;
    self.own_panels =
        plan->thread_bytes ? shared->memory + plan->b.offset + thread * plan->thread_bytes : NULL;
    self.chunk = tpi_chunk_at(&plan->grid, index);
    self.first_term = 0;
    self.first_word = 0;
    if (plan->is_matvec)
        matvec_chunk(&self);
    else
        walk_chunk(&self);
}

tp_status tpi_matmul_run(const tp_matmul_job *job, tp_tier ceiling)
{
    tpi_matmul_choice choice;
    tp_status status = tpi_matmul_choose(job, ceiling, &choice);
    if (status == TP_OK)
        status = tpi_matmul_check_matrices(job, choice.kernel);
    if (status != TP_OK || job->m == 0 || job->n == 0)
        return status;

    product self;
    const tpi_matmul_plan *const plan = &self.plan;
    tpi_matmul_make_plan(&self.plan, job, choice, tpi_caches_here());
    tp_matmul_scratch temporary = {0};
    self.memory = NULL;
    if (plan->memory_bytes) {
        self.memory =
            tpi_matmul_reserve(job->scratch ? job->scratch : &temporary, plan->memory_bytes);
        if (!self.memory)
            return TP_ERROR_MEMORY;
    }
    const bool packs = plan->a.access == TPI_PACK_FIRST || plan->b.access == TPI_PACK_FIRST;
    tpi_matmul_run_phases((tpi_matmul_phase){pack_share, packs ? plan->threads : 0},
                          (tpi_matmul_phase){run_chunk, plan->grid.down * plan->grid.across}, &self,
                          plan->threads);
    free(temporary.allocation);
    return TP_OK;
}
